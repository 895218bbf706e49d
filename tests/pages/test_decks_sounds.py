"""Spoken cards and sounds. A test has no voice and no microphone, so those two are stand-ins."""

import base64
import io
import json
import wave
from array import array
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.pages.decks_support import (
    cards_by_text,
    expect_notice,
    expect_rows,
    open_editor,
    take_away,
    upload,
)
from tests.pages.support import HELD_TIMERS, assert_accessible, press, reload

VOICES = """
window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
// As on Safari, what is spoken straight after a cancel is dropped.
let cancelled = false;
Object.defineProperty(speechSynthesis, "speaking", { get: () => heard.length > 0 });
speechSynthesis.cancel = () => { cancelled = true; setTimeout(() => (cancelled = false), 20); };
speechSynthesis.speak = ({ text, voice }) => cancelled || heard.push([text, voice.name]);
speechSynthesis.getVoices = () => [
  { name: "online", lang: "en-GB", localService: false, default: true },
  { name: "eSpeak English", lang: "en-GB", localService: true, default: true },
  { name: "english", lang: "eng-US-f000", localService: true, default: false },
  { name: "french", lang: "fra-FRA-default", localService: true, default: false },
];"""
# A tone in place of a voice. The browser's own recorder and player do the rest.
MICROPHONE = """
window.answer = "NotAllowedError";
navigator.mediaDevices.getUserMedia = async () => {
  if (answer) throw new DOMException("", answer);
  window.studio = new AudioContext();
  const [tone, microphone] = [studio.createOscillator(), studio.createMediaStreamDestination()];
  tone.connect(microphone);
  tone.start();
  return (window.stream = microphone.stream);
};
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = async function () {
  await play.call(this);
  window.played = this.src;
};"""


def sound(seconds):
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(100, 140)) * 200 * seconds)
    return content.getvalue()


def turn(page, text):
    card = page.locator("#tapis img").nth([text in str(f) for f in cards_by_text(page)].index(True))
    card.click()
    expect(card).to_have_attribute("data-etat", "1")
    return unquote(card.get_attribute("src"))


def test_cards_are_spoken_and_one_side_may_be_only_heard(visit):
    page = open_editor(visit("memory.html", before=VOICES + HELD_TIMERS))
    page.fill("#deck-text", "chien;dog\nlune;moon")
    page.click("#deck-speech summary")
    page.select_option("[name=language-1]", "fr-FR")
    page.select_option("[name=language-2]", "ja")
    expect(page.locator("#deck-voices")).to_contain_text("japonais")
    page.select_option("[name=heard]", "1")
    press(page, "deck-play")
    expect_notice(page, "japonais")
    assert "dog" in turn(page, "dog")  # With no voice, the text shows.
    open_editor(page)
    page.select_option("[name=language-2]", "en-GB")
    page.select_option("[name=heard]", "1")
    assert_accessible(page)
    press(page, "deck-listen")
    assert page.evaluate("heard.splice(0)") == [["chien", "french"], ["dog", "english"]]
    press(page, "deck-play")
    expect(page.locator("#decks")).to_be_hidden()
    reload(page)
    assert "lune" in turn(page, "lune") and "dog" not in turn(page, "dog")
    page.wait_for_function("heard.length == 2")
    assert page.evaluate("heard") == [["lune", "french"], ["dog", "english"]]


def test_sounds_are_recorded_or_opened_kept_saved_and_played(visit):
    page = open_editor(visit("memory.html", before=MICROPHONE + HELD_TIMERS))
    upload(page, "#deck-sounds", {"la.wav": sound(1), "long.wav": sound(16), "no.mp3": b"ID3no"})
    expect_notice(page, "no.mp3")
    expect_notice(page, "plus de 15 s")
    page.locator("#deck-gallery [name='1']").fill("A")
    press(page, "deck-sound")
    press(page, "deck-record")
    expect(page.locator("#deck-sound-status")).to_contain_text("Le micro a été refusé")
    assert_accessible(page)
    page.evaluate("answer = null")
    page.press("[data-action=deck-record]", "Enter")
    page.wait_for_function("window.studio?.currentTime > 0.5")
    page.keyboard.press("Enter")
    expect_rows(page, [["la", "A"], ["audio", "audio"]])
    assert page.evaluate("stream.active") is False
    assert_accessible(page)
    name, content = take_away(page, "deck-save")
    kinds = [url.partition(";")[0] for url in json.loads(content)["sounds"].values()]
    assert kinds == ["data:audio/wav"] * 2
    recorded = base64.b64decode([*json.loads(content)["sounds"].values()][1].split(",")[1])
    with wave.open(io.BytesIO(recorded)) as file:
        assert file.getnchannels() == 1 and max(array("h", file.readframes(-1))) > 20_000
    press(page, "deck-delete")
    upload(page, "#deck-file", {name: content})
    expect_rows(page, [["la", "A"], ["audio", "audio"]])
    press(page, "deck-play")
    expect(page.locator("#tapis img")).to_have_count(4)
    reload(page)
    for text, url in zip(("'la'", "'audio'"), json.loads(content)["sounds"].values(), strict=True):
        turn(page, text)
        page.wait_for_function("url => window.played === url", arg=url)

"""Says a deck's cards: a recorded sound, or a text in one of the browser's own voices."""

import asyncio
from contextlib import suppress
from functools import cache

from pyodide.ffi import JsException
from pyscript import window

from tapis.memory.deck import Deck, Face
from tapis.memory.decks.voices import Voice, best_voice
from tapis.memory.game import Game
from tapis.texts import Text
from tapis.web import messages
from tapis.web.decks import picture_store
from tapis.web.dom import Element
from tapis.web.events import next_event, run

VOICES_PATIENCE_S = 1.5

NO_VOICE = Text(
    "Cet appareil n'a pas de voix pour cette langue : {language}. Ces cartes sont donc écrites, "
    "et non dites.",
    "This device has no voice for {language}, so those cards are written and not spoken.",
)
NOT_PLAYED = Text(
    "Ce navigateur n'a pas pu jouer ce son.", "This browser could not play that sound."
)

_voices: dict[str, Element] = {}  # By language. None where there is no voice.


async def prepare(deck: Deck) -> None:
    """Fetch a deck's sounds and choose its voices. A notice names a language that has none."""
    await picture_store.find_pictures(deck.sounds)
    for language in filter(None, deck.languages):
        is_news = language not in _voices or _voices[language]
        if not await find_voice(language) and is_news:
            messages.notify(NO_VOICE.filled(language=language_name(language)))


async def find_voice(language: str) -> bool:
    synthesis, voices = getattr(window, "speechSynthesis", None), []
    if synthesis:
        if not _voices and not synthesis.getVoices().length:  # A browser lists them when asked.
            with suppress(TimeoutError):
                await asyncio.wait_for(next_event(synthesis, "voiceschanged"), VOICES_PATIENCE_S)
        voices = [v for v in synthesis.getVoices() if v.localService or window.navigator.onLine]
    best = best_voice([Voice(v.lang, v.localService, v.default) for v in voices], language)
    _voices[language] = None if best is None else voices[best]
    return best is not None


@cache
def language_name(language: str) -> Text:
    def name(written_in: str) -> str:
        try:
            return str(_names(written_in).of(language))
        except JsException:
            return language

    return Text(name("fr"), name("en"))


def is_audible(deck: Deck, face: Face, side: int) -> bool:
    if face.media:
        return bool(picture_store.seen(face.sound))
    return bool(_voices.get(deck.languages[side]))


def say(deck: Deck, face: Face, side: int, at_once: bool = True) -> None:
    if not is_audible(deck, face, side):
        return
    if at_once:
        hush()
    if face.sound:
        run(lambda: play(face.sound))
        return
    words = window.SpeechSynthesisUtterance.new(face.text)
    words.lang = deck.languages[side]
    with suppress(JsException):  # The language alone still lets the browser choose.
        words.voice = _voices[deck.languages[side]]
    window.speechSynthesis.speak(words)


def say_card(game: Game, card: int) -> None:
    if game.deck and game.matching:
        motif = game.rules.motifs_cartes[card]
        say(game.deck, game.matching.faces[motif - 1], game.matching.sides[motif - 1])


def hush() -> None:
    _player().pause()
    if any(_voices.values()):
        window.speechSynthesis.cancel()


async def play(sound: str) -> None:
    _player().src = picture_store.seen(sound)
    try:
        await _player().play()
    except JsException as error:
        if getattr(error, "name", "") != "AbortError":  # The next card has cut it short.
            messages.notify(NOT_PLAYED)


@cache
def _player() -> Element:
    return window.Audio.new()


@cache
def _names(written_in: str) -> Element:
    return window.Intl.DisplayNames.new(written_in, type="language")

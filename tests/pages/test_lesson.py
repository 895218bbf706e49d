"""The lesson's page, a pupil's result, and the teacher's table."""

import json
import re

from playwright.sync_api import expect

from tapis.decks.deck import Deck
from tapis.decks.drafts import Draft
from tapis.decks.library import VERSION, write_library
from tapis.decks.link import write_fragment
from tapis.lessons.words import Words
from tests.lessons.support import deck_of, numbered
from tests.pages.decks_support import ROWS, download, open_editor, photo, upload
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    SCREENS,
    assert_accessible,
    assert_fits,
    press,
    reload,
    ring,
    say_who,
    sign,
    stored,
    wait_for_state,
)

PAIRS = [("chien", "dog"), ("<chat> & co", "cat"), ("oiseau", "bird"), ("poisson", "fish")]
DECK = deck_of(PAIRS, "Les animaux")
FRAGMENT = write_fragment(DECK)
ABOVE_A_KEYBOARD = {"width": 360, "height": 320}
TOMORROW = "{ const now = Date.now; Date.now = () => now() + 86_400_000; }"
VOICES = """window.said = [];
  const voice = { lang: "en-GB", localService: true, default: true };
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => [voice], speak: (words) => said.push(words.text), cancel() {} } });"""


def card(page, text, deck=DECK):
    """Found in the save, since a card that is face down gives nothing away."""
    game = stored(page, f"memory.lesson.{Words(deck).tag:08x}")["game"]
    faces = [face for pair in game["deck"]["pairs"] for face in pair]
    return page.locator("#tapis img").nth(game["cards"].index(faces.index(text) + 1))


def play(page, *pairs, deck=DECK):
    for pair in pairs:
        expect(page.locator("#tapis:not([aria-busy])")).to_be_visible()
        for text in pair:
            card(page, text, deck).press("Enter")
        ring(page)


def fits_and_is_accessible(page, selector):
    for screen in [*SCREENS, PHONE]:
        page.set_viewport_size(screen)
        assert_fits(page, selector)
    assert_accessible(page)


def test_a_lesson_from_its_link_to_the_teachers_table(visitor):
    page = visitor.open(
        f"lesson.html{FRAGMENT}",
        before=HELD_TIMERS,
        permissions=["clipboard-read", "clipboard-write"],
    )
    expect(page.locator("#words span")).to_have_text([text for pair in PAIRS for text in pair])
    fits_and_is_accessible(page, "#sheet, [data-action=start]")
    press(page, "start")
    expect(page.locator("#tapis img[data-etat='1']")).to_have_count(8)
    card(page, "chien").press("Enter")
    expect(card(page, "chien")).to_have_attribute("aria-pressed", "true")
    fits_and_is_accessible(page, "#tapis img, #steps")
    card(page, "cat").click()
    expect(page.locator("#said")).to_contain_text("Vous reverrez")
    play(page, *PAIRS[:3])
    reload(page)
    expect(page.locator("#count")).to_contain_text("1 sur 4")
    play(page, PAIRS[3], *PAIRS)

    expect(page.locator("#tapis img[data-etat='0']")).to_have_count(8)
    assert "chien" not in page.inner_html("#tapis")
    play(page, ("oiseau", "fish"), *PAIRS)
    expect(page.locator("#message")).to_have_attribute("data-outcome", "win")
    expect(page.locator("#words span")).to_have_count(4)
    expect(page.locator("#words")).to_contain_text("<chat> & co")
    press(page, "again")
    page.locator("[data-action=undo]").press("Enter")
    page.locator("[data-action=send-result]").press("Enter")
    sign(page, "<i>Léa</i>")
    assert_accessible(page)
    page.locator("[data-action=copy-result-link]").press("Enter")
    expect(page.locator("#send-result > [role=status]")).to_contain_text("copié")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith(page.text_content("#result-code"))

    draft = Draft("Semaine 1", "\n".join(map(";".join, PAIRS)))
    library = json.dumps({"version": VERSION, **write_library({"k": draft})})
    page.evaluate("text => localStorage['tapis-vert.memory.library'] = text", library)
    page.goto(link)
    wait_for_state(page)
    expect(page.locator("#receipt")).to_contain_text("Ce lien est pour votre professeur")
    assert not any("marks" in key for key in page.evaluate("Object.keys(localStorage)"))
    page = visitor.open("lesson.html?results=1")
    page.fill("#codes", link)
    expect(page.locator("#missed tbody th")).to_have_text(["chien / dog", "<chat> & co / cat"])
    expect(page.locator("#pupils tbody tr > *")).to_have_text(["<i>Léa</i>", "10", "1", ""])
    page = visitor.open(f"lesson.html{FRAGMENT}")
    expect(page.locator("#who h2")).to_have_text("C’est toi, <i>Léa</i> ?")


def test_an_illustrated_assignment_is_written_then_revised(visitor):
    page = open_editor(visitor.open("memory.html", viewport=PHONE))
    page.fill("#deck-text", "school;l’école\nheart;le cœur\nmine;la mienne")
    press(page, "deck-illustrate")
    expect(page.locator("#illustrated i")).to_have_text(["🏫", "", ""])
    page.click("#illustrated [value=heart]")
    page.fill("#emoji-search", "red heart")
    page.locator("#emoji-found button").first.click()
    page.click("#illustrated [value=mine]")
    upload(page, "#word-photo", {"mine.jpg": photo("red")})
    expect(page.locator("#illustrated img[src]")).to_have_count(1)
    assert_accessible(page)
    press(page, "keep-pictures")
    expect(page.locator(ROWS)).to_have_count(3)
    press(page, "deck-link")
    press(page, "deck-give-again")
    page.wait_for_url(re.compile("teacher.html"))
    wait_for_state(page)
    page.wait_for_selector("#word-assignment[open]")
    for step in ("list", "match", "memory"):
        page.uncheck(f"#word-assignment [name={step}]")
    press(page, "words-give")
    expect(page.locator("#share")).to_contain_text("n’emporte pas les photos")
    name, content = download(page, "assignment-save")
    page = open_editor(visitor.open("memory.html"))
    with page.expect_navigation(url=re.compile(r"lesson.html\?lesson=a")):
        upload(page, "#deck-file", {name: content})
    wait_for_state(page)
    say_who(page, "Léa")
    expect(page.locator("#answer")).to_be_focused()

    answers = {"school": "l'École", "heart": "le coeur.", "mine": "la mienne"}
    main, first, pictures = page.locator("main"), page.text_content("#prompt span"), {}
    page.keyboard.type(answers[first].replace("l", "m", 1))
    page.keyboard.press("Enter")
    expect(main).to_have_attribute("data-verdict", "almost")
    assert page.locator("#correction [data-differs]").all_text_contents()[0] == "m"
    page.set_viewport_size(ABOVE_A_KEYBOARD)
    assert_fits(page, "#prompt, #correction, #answer, #letters, #said")
    assert_accessible(page)
    page.click("#letters >> text=œ")
    expect(page.locator("#answer:focus")).to_have_value("œ")
    page.keyboard.press("Backspace")
    page.keyboard.type(answers[first])
    page.keyboard.press("Enter")
    for _ in answers:
        asked = page.text_content("#prompt span")
        pictures[asked] = page.text_content("#prompt i")[:1] or page.is_visible("#prompt img")
        page.keyboard.type(answers[asked])
        page.keyboard.press("Enter")
    assert (pictures, asked) == ({"school": "🏫", "heart": "❤", "mine": True}, first)
    expect(page.locator("#score[data-right='2'][data-asked='3']")).to_be_visible()
    page.set_viewport_size(PHONE)
    press(page, "practise")
    expect(page.locator("#prompt span")).to_have_text(first)
    page.wait_for_function("Object.keys(localStorage).some(key => key.includes('recalls'))")

    page = visitor.open("lesson.html?revise=1", before=TOMORROW)
    expect(page.locator("#prompt span")).to_have_text(first)
    page.fill("#answer", answers[first])
    page.keyboard.press("Enter")
    expect(page.locator("#next-revision")).to_contain_text("Prochains mots")


def test_a_side_that_is_only_heard_is_spoken_in_the_list_and_on_the_cards(visit):
    """Up to the browser's own call: the test's machine has no voice."""
    pairs = (*numbered(59).pairs, *deck_of([("anticonstitutionnellement", "word59")]).pairs)
    deck = Deck("", pairs, ("", "en-GB"), 1)
    page = visit(f"lesson.html{write_fragment(deck)}", before=VOICES)
    expect(page.locator("#words li")).to_have_count(50)
    press(page, "more")
    assert "word" not in page.inner_text("#words")
    assert "anti\xadcons\xadti\xadtu\xadtion\xadnel\xadle\xadment" in page.text_content("#words")
    page.locator("#words button:visible").last.click()
    press(page, "start")
    expect(page.locator("#tapis:not([aria-busy]) img")).to_have_count(12)
    card(page, "word2", deck).press("Enter")
    assert page.evaluate("said") == ["word59", "word2"]


def test_a_cut_link_and_a_deck_that_is_gone_say_so(visit):
    page = visit(f"lesson.html{FRAGMENT[:-20]}")
    expect(page.locator("#notices")).to_contain_text("coupé")
    expect(page.locator("#no-deck")).to_be_visible()
    assert_accessible(page)
    page = visit("lesson.html?deck=gone")
    expect(page.locator("#notices")).to_contain_text("pas dans ce navigateur")

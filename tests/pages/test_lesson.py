"""The lesson's page, a pupil's result, and the teacher's table."""

import json

from playwright.sync_api import expect

from tapis.memory.decks.drafts import Draft
from tapis.memory.decks.library import VERSION, write_library
from tapis.memory.decks.link import write_fragment
from tapis.memory.lesson.codes import find_results
from tapis.memory.lesson.words import Words
from tests.pages.decks_support import ROWS, cards_by_text, download, open_editor, photo, upload
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    SCREENS,
    assert_accessible,
    assert_fits,
    press,
    reload,
    ring,
    stored,
    wait_for_state,
)
from tests.rules.test_lesson import deck_of, numbered, sent

PAIRS = [("chien", "dog"), ("<chat> & co", "cat"), ("oiseau", "bird"), ("poisson", "fish")]
DECK = deck_of(PAIRS, "Les animaux")
FRAGMENT = write_fragment(DECK)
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
    page.fill("#result-name", "<i>Léa</i>")
    assert_accessible(page)
    page.locator("[data-action=copy-result-link]").press("Enter")
    expect(page.locator("#send-result > [role=status]")).to_contain_text("copié")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith(page.text_content("#result-code"))

    draft = Draft("Semaine 1", "\n".join(map(";".join, PAIRS)))
    library = json.dumps({"version": VERSION, **write_library({"k": draft})})
    page.evaluate("text => localStorage['tapis-vert.memory.library'] = text", library)
    teacher = visitor.open(link.removeprefix(visitor.url))
    expect(teacher.locator("#pupils tbody tr > *")).to_have_text(["<i>Léa</i>", "Leçon", "4", "2"])
    expect(teacher.locator("#missed tbody th")).to_have_text(["chien / dog", "<chat> & co / cat"])


def test_the_teacher_pastes_codes_amid_text_and_saves_a_csv(visit):
    page = visit(f"lesson.html?results=1{FRAGMENT}")
    page.fill("#codes", "bonjour")
    expect(page.locator("#codes-status")).to_contain_text("Aucun code")
    zoe, ali = sent(DECK, "Zoé", 0, 2), sent(DECK, "Ali", 2)
    page.fill("#codes", f"Voici {zoe}, et {ali}.\n{ali[:-5]} {sent(numbered(3), 'Eva', 1)}")
    expect(page.locator("#codes-status")).to_contain_text("Dont 1 pour une autre liste")
    expect(page.locator("#codes-status")).to_contain_text("code coupé")
    expect(page.locator("#pupils tbody th")).to_have_text(["Ali", "Zoé"])
    expect(page.locator("#missed tbody td")).to_have_text(["2 sur 2", "1 sur 2"])
    fits_and_is_accessible(page, "#results")
    name, content = download(page, "save-results")
    assert name.endswith("animaux.csv")
    assert content.decode("utf-8-sig").splitlines()[1] == '"Ali";"Leçon";"4";"1";"1";"0"'
    press(page, "erase-results")
    expect(page.locator("#report")).to_be_hidden()
    page.keyboard.press("Enter")
    reload(page)
    expect(page.locator("#pupils tbody tr")).to_have_count(2)
    page.select_option("#list-choice select", index=1)
    expect(page.locator("#list-unknown")).to_be_visible()


def test_a_side_that_is_only_heard_is_spoken_in_the_list_and_on_the_cards(visit):
    """Up to the browser's own call: the test's machine has no voice."""
    deck = numbered(60)._replace(languages=("", "en-GB"), heard=1)
    page = visit(f"lesson.html{write_fragment(deck)}", before=VOICES)
    expect(page.locator("#words li")).to_have_count(50)
    press(page, "more")
    assert "word" not in page.inner_text("#words")
    page.locator("#words button:visible").last.click()
    press(page, "start")
    expect(page.locator("#tapis:not([aria-busy]) img")).to_have_count(12)
    card(page, "word2", deck).press("Enter")
    assert page.evaluate("said") == ["word59", "word2"]


def test_the_editor_leads_to_a_lesson_on_a_deck_with_pictures(visit):
    page = open_editor(visit("memory.html"))
    upload(page, "#deck-pictures", {f"{name}.jpg": photo(name) for name in ("red", "blue")})
    expect(page.locator(ROWS)).to_have_count(2)
    with page.expect_navigation():
        page.dispatch_event("[data-action=deck-lesson]", "click")
    wait_for_state(page)
    assert "lesson.html?deck=" in page.url
    expect(page.locator("#words img:visible")).to_have_count(4)
    assert_accessible(page)
    press(page, "start")
    expect(page.locator("#tapis img[src^='data:image/']")).to_have_count(4)


def test_a_cut_link_and_a_deck_that_is_gone_say_so(visit):
    for address, words in ((FRAGMENT[:-20], "coupé"), ("?deck=gone", "pas dans ce navigateur")):
        page = visit(f"lesson.html{address}")
        expect(page.locator("#notices")).to_contain_text(words)
        expect(page.locator("#no-deck")).to_be_visible()
    assert_accessible(page)


def test_a_plain_game_ends_with_a_result_that_is_copied_without_the_clipboard_api(visit):
    no_clipboard = """delete Navigator.prototype.clipboard;
      navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"));
      addEventListener("copy", () => (window.copied = String(getSelection())));"""
    page = visit(f"memory.html?pairs=3{FRAGMENT}", before=no_clipboard)
    cards = cards_by_text(page)
    dealt = [pair for pair in PAIRS if pair[0] in cards]
    wrong = (dealt[0][0], dealt[1][1])
    for pair in (wrong, (wrong[1], wrong[0]), *dealt):
        for text in pair:
            page.locator("#tapis img").nth(cards.index(text)).press("Enter")
    press(page, "send-result")
    page.fill("#result-name", "Ali")
    press(page, "share-result")  # A frame refuses it, so the result is copied.
    expect(page.locator("#send-result > [role=status]")).to_contain_text("copié")
    (result,) = find_results(page.evaluate("copied")).results
    assert (result.name, result.list_tag, result.pairs) == ("Ali", Words(DECK).tag, 3)
    assert {Words(DECK).pairs[tag][0].text for tag in result.missed} == {p[0] for p in dealt[:2]}

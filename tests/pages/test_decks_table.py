"""A deck between the editor and the table: double taps, what is said, the end and the reset."""

from itertools import combinations, product

from playwright.sync_api import expect

from tapis.decks.link import write_fragment
from tapis.lessons.codes import find_results
from tapis.lessons.words import Words
from tests.lessons.support import deck_of
from tests.pages.decks_support import (
    SAMPLES,
    cards_by_text,
    expect_notice,
    expect_rows,
    hand_over,
    open_editor,
    photo,
    upload,
)
from tests.pages.memory_player import expect_outcome, pairs, saved_game, states, turn
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    assert_accessible,
    open_settings,
    press,
    ring,
    shared_link,
    sign,
    wait_for_state,
)

WORDS = [
    ("boulangerie", "bakery"),
    ("mercredi", "Wednesday"),
    ("anticonstitutionnellement", "unconstitutionally"),
    ("fromage", "cheese"),
]
FRAGMENT = write_fragment(deck_of(WORDS))
HYPHENATED = "anti|cons|ti|tu|tion|nel|le|ment".replace("|", "\N{SOFT HYPHEN}")
NO_CLIPBOARD = """delete Navigator.prototype.clipboard;
  navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"));
  addEventListener("copy", () => (window.copied = String(getSelection())));"""
# The first tap on a button, then the second on what the closing dialog has uncovered.
DOUBLE_TAP = """async ([button, uncovered]) => {
  const taps = [0, 1].map(() => new MouseEvent("click", {bubbles: true, detail: 1}));
  tapGap = 1000;
  const dialog = document.querySelector("dialog[open]");
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  document.querySelector(button).dispatchEvent(taps[0]);
  await closed;
  tapGap = 400;
  const before = localStorage["tapis-vert.memory.games"];
  document.querySelector(uncovered).dispatchEvent(taps[1]);
  return localStorage["tapis-vert.memory.games"] === before;
}"""


def win(page, outcome="win"):
    cards = cards_by_text(page)
    turn(page, *(cards.index(text) for pair in WORDS for text in pair))
    ring(page)
    expect_outcome(page, outcome)


def test_words_stay_readable_at_the_end_and_in_a_challenge(visit):
    page = visit(
        f"memory.html?pairs=4{FRAGMENT}", before=HELD_TIMERS + NO_CLIPBOARD, viewport=PHONE
    )
    win(page)
    spots = page.eval_on_selector_all(
        "#fan img",
        "all => all.map(c => [c.offsetLeft, c.offsetTop, c.offsetWidth, c.offsetHeight])",
    )
    assert len(spots) == 4
    for (x, y, width, height), (other_x, other_y, _, _) in combinations(spots, 2):
        assert abs(x - other_x) >= width or abs(y - other_y) >= height
    page.click("#ending summary")
    press(page, "challenge")
    expect(page.locator("#share")).to_contain_text("4 coups à battre")
    link = shared_link(page)
    page.evaluate("localStorage.clear()")  # Someone else opens it.
    page.goto(link)
    wait_for_state(page)
    win(page, "tie")
    page.click("#ending summary")
    names = page.locator("#duel-pairs li span:visible").all_text_contents()
    assert names == ["boulangerie", "mercredi", HYPHENATED, "fromage"]
    assert_accessible(page)

    press(page, "send-result")
    sign(page, "Zoé")
    press(page, "share-result")  # A frame refuses it, so the result is copied.
    expect(page.locator("#send-result > [role=status]")).to_contain_text("copié")
    (result,) = find_results(page.evaluate("copied")).results
    assert (result.name, result.list_tag, result.pairs) == ("Zoé", Words(deck_of(WORDS)).tag, 4)
    press(page, "sign-other")
    page.fill("#signing input", "Tom")
    page.keyboard.press("Enter")
    expect(page.locator(".signature b")).to_have_text("Signé : Tom")
    (toms,) = find_results(page.text_content("#result-code")).results
    assert (toms.name, toms.player == result.player) == ("Tom", False)


def test_a_double_tap_on_play_does_not_reach_the_table(visit):
    page = visit("memory.html", before=HELD_TIMERS)
    open_settings(page, "options")
    page.check("[name=preview]")
    page.keyboard.press("Escape")
    for button, uncovered in product(
        ["start", "deck-play"], ["#tapis img", "main", "[data-action=again]"]
    ):
        if button == "start":
            open_settings(page)
        else:
            open_editor(page).fill("#deck-text", "chien;dog\nchat;cat")

        assert page.evaluate(DOUBLE_TAP, [f"[data-action={button}]", uncovered]), uncovered
        assert set(states(page)) == {1}, uncovered
        assert saved_game(page)["turned"] == []


def test_a_refused_file_stops_no_other_and_no_picture_gives_its_name_away(visit):
    page = open_editor(visit("memory.html", before=HELD_TIMERS))
    files = [("notes.pdf", "", b"%PDF-1.7\n"), ("words.csv", "", b"chien;dog\nchat;cat")]
    hand_over(page, "drop", files)
    expect_rows(page, [("chien", "dog"), ("chat", "cat")])
    expect_notice(page, "notes.pdf")
    hand_over(page, "drop", [("more.csv", "", b"un;one\ndeux;two")])
    expect_rows(page, [("un", "one"), ("deux", "two")])
    expect(page.locator("#notices")).to_be_empty()

    press(page, "deck-new")
    upload(page, "#deck-pictures", {"IMG_2034.jpg": photo("red"), "plage.jpg": photo("blue")})
    expect(page.locator("#deck-gallery li")).to_have_count(2)
    page.press("[data-action=deck-play]", "Enter")
    expect(page.locator("#tapis img")).to_have_count(4)
    expect(page.locator("#tapis img:focus")).to_have_count(1)
    turn(page, *pairs(page)[0])
    expect(page.locator("#said")).to_have_text("Une paire !")

    # Version 1 did not note whether a name was typed or was the file's.
    open_editor(page)
    page.set_input_files("#deck-file", SAMPLES / "version-1.memory.json")
    expect_rows(page, [["bleu", "blue"], ["carré rouge", "red"]])
    press(page, "deck-play")
    expect(page.locator("#decks")).to_be_hidden()
    cards = [face["name"] if "picture" in face else face for face in cards_by_text(page)]
    turn(page, cards.index("carré rouge"), cards.index("red"))
    expect(page.locator("#said")).to_have_text("Une paire : red !")

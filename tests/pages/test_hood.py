import inspect
from textwrap import dedent

from playwright.sync_api import expect

from tapis.blackjack.casino import CasinoRound
from tapis.blackjack.classic import Classic
from tapis.memory.rules import Memory
from tests.pages.blackjack_support import HELD_BANK
from tests.pages.memory_player import expect_outcome, states, turn
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    SCREENS,
    assert_accessible,
    assert_fits,
    open_settings,
    press,
    reload,
    ring,
    stored,
)


def open_hood(page):
    assert page.locator("#hood").count() == 0
    press(page, "hood")
    expect(page.locator("#hood")).to_be_visible()


def values(page, name, only=""):
    return " ".join(page.locator(f"[data-variable={name}] > span{only} b").all_inner_texts())


def assert_quotes(page, *functions):
    lines = page.locator("#hood-source code")
    source = "".join(dedent(inspect.getsource(function)) for function in functions)
    assert lines.all_text_contents() == source.splitlines()
    assert lines.first.get_attribute("data-line") == str(functions[0].__code__.co_firstlineno)


def assert_fits_and_is_accessible(page):
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert_fits(page, "#hood, .stage img, .actions button, .rail > *")
        assert page.evaluate("(h => h.scrollWidth <= h.clientWidth)(document.querySelector('h1'))")
    assert_accessible(page)


def test_memory_shows_its_variables_and_the_lines_that_ran(visit):
    page = visit("memory.html?deal=a&pairs=3&theme=cards", before=HELD_TIMERS)
    open_hood(page)
    turn(page, 2, 3)
    assert values(page, "motifs_cartes") == "? ? 3 3 ? ?"
    assert values(page, "etats_cartes") == "0 0 1 1 0 0"
    assert values(page, "cartes_retournees") == "2 3"
    assert values(page, "cartes_retournees", "[data-changed]") == "3"
    assert values(page, "nb_paires_trouvees", "[data-changed]") == "1"
    assert_quotes(page, Memory.turn_card)
    expect(page.locator("#hood-source [data-ran]").last).to_have_text("return Result.PAIR")
    expect(page.locator("#hood-source [data-ran]").last).to_be_in_viewport(ratio=1)
    ring(page)
    assert_quotes(page, Memory.turn_card, Memory.end_pause)
    expect(page.locator("#hood-call")).to_have_text("turn_card(3) → Result.PAIR, puis end_pause()")
    assert values(page, "etats_cartes", "[data-changed]") == "-1 -1"
    turn(page, 2)
    expect(page.locator("#hood-call")).to_have_text("turn_card(2) → Result.NOTHING")
    assert_fits_and_is_accessible(page)

    page.check("#hood-peek")
    assert values(page, "motifs_cartes") == "1 2 3 3 1 2"
    page.check("#hood [value=code]")
    expect(page.locator("#hood-source [data-ran]").last).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("[data-action=hood]")).to_be_focused()
    reload(page)
    assert page.locator("#hood").count() == 0
    turn(page, 0, 4, 1, 5)
    ring(page)
    expect_outcome(page)
    assert stored(page, "memory.records") is None


def test_the_hood_moves_no_card_survives_a_reload_and_agrees_with_the_preview(visit):
    page = visit("memory.html?deal=a&pairs=12", before=HELD_TIMERS, viewport=PHONE)
    rows = page.locator("#tapis tr")
    open_hood(page)
    expect(rows).to_have_count(6)
    open_settings(page, "options")
    page.check("[name=preview]")
    reload(page)
    expect(page.locator("#hood")).to_be_visible()
    expect(rows).to_have_count(6)
    assert (values(page, "etats_cartes").split(), states(page)) == (["0"] * 24, [1] * 24)
    assert "?" not in values(page, "motifs_cartes")
    turn(page, 0)
    assert (set(values(page, "motifs_cartes").split()), states(page)) == ({"?"}, [0] * 24)
    expect(page.locator("#hood-caption")).to_contain_text("pas été appelées")
    turn(page, 1, 2, 3)
    expect(page.locator("#hood-call")).to_contain_text("FIRST, en appelant end_pause()")


def test_blackjack_shows_each_visible_card_and_no_other(visit):
    def rows():
        return [row.split("\t")[1:] for row in page.locator("#hood tbody tr").all_inner_texts()]

    page = visit("blackjack.html?cards=26,1,20")
    open_hood(page)
    press(page, "hit")
    assert rows() == [["26", "0", "10"], ["20", "7", "7"], ["", "", "17"], ["1"] * 3, ["", "", "1"]]
    assert_quotes(page, Classic.carte)
    assert_fits_and_is_accessible(page)

    page = visit("blackjack.html?rules=vegas&lang=en&cards=1,9,7,5,10", before=HELD_BANK)
    open_hood(page)
    press(page, "stand")
    assert rows()[2:] == [["", "", "18 (an ace counts 11)"], ["9"] * 3, ["", "", "9"]]
    assert_quotes(page, CasinoRound._apply)
    assert_fits_and_is_accessible(page)

    page = visit("blackjack.html?rules=vegas&coach=1&cards=8,6,21,5")
    open_hood(page)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        for button in page.locator("#controls button:visible").all():
            expect(button).to_be_in_viewport(ratio=0.99)

"""The coach, the chart, the statistics and the drill, in the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.pages.blackjack_support import QUICK_BANK, cards, ending, legal, play, saved_table
from tests.pages.support import (
    PHONE,
    assert_accessible,
    assert_fits,
    assert_readable,
    press,
    reload,
    stored,
    wait_for_state,
)
from tests.reference.blackjack_figures import CASINO, CLASSIC, TABLES

DRILLED = "localStorage['tapis-vert.blackjack.practice.france']"
OPTIONS = "tapis-vert.blackjack.options"
WATCH_FIGURES = """() => {
  window.shown = [];
  new MutationObserver(() => {
    const figure = document.querySelector("[data-action=stand]").dataset.ev;
    if (figure) shown.push([document.querySelector("#player").dataset.total, Number(figure)]);
  }).observe(document.querySelector("main"), { attributes: true, subtree: true });
}"""


def figures(page):
    page.wait_for_selector("[data-ev]")
    pairs = "all => all.map(button => [button.dataset.action, Number(button.dataset.ev)])"
    return dict(page.eval_on_selector_all("[data-ev]", pairs))


def test_the_coach_in_the_classic_game(visit):
    page = visit("blackjack.html?cards=3,1,10,13", before=QUICK_BANK)
    expect(page.locator("#coach")).to_be_hidden()
    press(page, "coach")
    expect(page.locator("#coach")).to_be_visible()
    play(page, "hit")
    row = next(row for row in CLASSIC["rows"] if (row["player"], row["bank"]) == ([3, 10], 1))
    assert figures(page) == pytest.approx({"hit": row["ev_hit"], "stand": row["ev_stay"]}, abs=1e-9)
    expect(page.locator("#verdict")).to_have_text("Bien joué : il fallait tirer.")
    expect(page.locator("#bust b")).to_have_text("39 %")
    expect(page.locator("#ends dd").last).to_have_text("3")
    assert_accessible(page)

    press(page, "strategy")
    expect(page.locator("#edge")).to_contain_text("la banque gagne")
    expect(page.locator("#edge")).to_contain_text("10,84 %")
    expect(page.locator("#strategy tr:has([aria-current]) th")).to_have_text("13")
    press(page, "close")
    reload(page)
    assert figures(page)["hit"] == pytest.approx(row["ev_hit"], abs=1e-9)
    press(page, "coach")
    expect(page.locator("[data-ev]")).to_have_count(0)


def test_the_coach_at_a_casino_table_never_shows_a_stale_answer(visit):
    page = visit(
        "blackjack.html?rules=vegas&coach=1&lang=en&cards=1,1,14,9,5,10,2", before=QUICK_BANK
    )
    assert figures(page) == pytest.approx({"insure": 1.5 * 96 / 309 - 0.5, "decline": 0})
    expect(page.locator("#advice")).to_have_text("Decline: too few tens are left.")
    play(page, "decline")
    key = "6d_s17_peek_ls", [1, 1], 1
    row = next(row for row in CASINO["rows"] if (row["rules"], row["hand"], row["upcard"]) == key)
    assert figures(page) == pytest.approx({move: row[move] for move in legal(page)}, abs=1e-9)
    assert page.evaluate(BRASS) == ["split"]

    page.evaluate(WATCH_FIGURES)
    page.evaluate("for (const _ of 'ab') document.querySelector('[data-action=hit]').click()")
    stand = figures(page)["stand"]
    assert {tuple(each) for each in page.evaluate("shown")} == {("17", stand)}
    play(page, "hit")
    expect(page.locator("#verdict")).to_contain_text("Better to stand. Cost:")
    play(page, "stand")
    expect(page.locator("#recap [data-made]")).to_contain_text("stand+0.276")


BRASS = """() => [...document.querySelectorAll("#controls > button:not([hidden])")]
  .filter(button => getComputedStyle(button).backgroundImage.includes("gradient"))
  .map(button => button.dataset.action)"""


def test_the_coach_fits_small_screens_with_its_figures_folded_or_not(visit):
    options = '{"version":1,"rules":"?rules=vegas","coach":true,"hi_lo":true,"shortcuts":true}'
    table = saved_table("vegas", [2, 10, 3, 9, 6, 4], 1000)
    page = visit("blackjack.html", before=f"localStorage['{OPTIONS}'] = '{options}';{table}")
    play(page, "deal hit")
    figures(page)
    expect(page.locator("[data-action=hit] small")).to_be_hidden()
    for _ in range(2):
        for width, height in [(320, 568), (568, 320), (844, 390), (390, 844), (1366, 768)]:
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page, "#controls button, #coach, #count")
            assert_readable(page)
        assert_accessible(page)
        press(page, "coach-details")
    press(page, "coach-details")
    expect(page.locator("#meaning")).to_contain_text("vous gagnez en moyenne")
    expect(page.locator("[data-action=hit] small")).to_be_visible()
    page.set_viewport_size(PHONE)
    top = page.locator("#coach .fold").bounding_box()["y"]
    for box in (card.bounding_box() for card in page.locator(".cards img").all()):
        assert box["height"] > 60 and box["y"] + box["height"] < top
    play(page, "stand")
    expect(page.locator("#recap [data-made]")).to_have_attribute("data-made", "wrong")


def test_the_chart_of_any_rules_with_a_cells_details_and_on_paper(visit):
    page = visit("blackjack.html?rules=vegas&decks=1&double=9&cards=8,6,21,9")
    play(page, "settings strategy")
    edge = float(page.get_attribute("#strategy[data-ready]", "data-edge"))
    assert edge == pytest.approx(TABLES["edges"][1]["edge"], abs=1e-9)
    expect(page.locator("#edge")).to_contain_text("gagne en moyenne 0,059 %")
    expect(page.locator("#chart-rules")).to_contain_text("double de 9 à 11")
    expect(page.locator("#strategy [aria-current]")).to_have_attribute("data-move", "P")

    page.click("[data-row='hard 13'][data-up='2']")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#cell-name")).to_have_text("12 dur contre 2 : tirer")
    index = page.get_attribute("#cell-details[data-indices]", "data-indices")
    assert float(index) == pytest.approx(4.8, abs=0.1)  # With six decks, 3.4.
    expect(page.locator("#cell-moves dt")).to_have_text(["tirer", "rester", "abandonner"])
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    page.click("[data-row='hard 5'][data-up='10']")
    expect(page.locator("#cell-details")).to_have_attribute("data-indices", "")

    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    press(page, "print-chart")
    assert page.evaluate("printed")
    inch = dict.fromkeys(("top", "right", "bottom", "left"), "1in")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=inch))) == 1


def test_a_mistake_on_four_cards_is_judged_at_once_and_drilled_as_it_was(visit):
    table = saved_table("france", [2, 6, 3, 5, 10, 11], 1000)
    page = visit("blackjack.html?rules=france", before=QUICK_BANK + table)
    play(page, "deal hit hit hit")
    page.wait_for_function(
        "() => localStorage['tapis-vert.blackjack.journal.france'].includes('costs')"
    )
    play(page, "settings statistics")
    expect(page.locator("#mistakes dt")).to_contain_text(["20 dur en 4 cartes contre 6"])
    press(page, "drill")
    page.wait_for_selector("[data-practice=drill]")
    while len(cards(page, "player")) < 4:
        dealt = page.evaluate(DRILLED)
        page.dispatch_event("#coach [data-action=drill]", "click")
        page.wait_for_function(f"dealt => {DRILLED} !== dealt", arg=dealt)
    reload(page)
    assert cards(page, "player") == [2, 3, 5, 10]


def test_statistics_lead_to_the_drill_and_to_replays(visit):
    # A twenty that stands and wins, then a twenty that hits and busts.
    top = [10, 9, 11, 23, 12, 6, 13, 24]
    page = visit(
        "blackjack.html?rules=france", before=QUICK_BANK + saved_table("france", top, 1000)
    )
    play(page, "settings statistics")
    expect(page.locator("#no-rounds")).to_be_visible()
    play(page, "close bet-100 deal stand again hit")
    assert ending(page) == ("loss", "-1")
    play(page, "settings statistics")
    expect(page.locator("#accuracy")).to_have_text("50 % (1 sur 2)")
    expect(page.locator("#mistakes dt")).to_have_text(["Paire de 10 contre 6"])
    parts = page.locator("#part-edge, #part-play, #part-luck, #part-all").all_text_contents()
    edge, mistakes, luck, result = (float(p.replace("−", "-").replace(",", ".")) for p in parts)
    assert (edge, result, luck) == (-1.0, 0, pytest.approx(-edge - mistakes, abs=0.11))
    assert mistakes == pytest.approx(-155, abs=2)
    page.click("#statistics summary")
    assert_accessible(page)
    replay = page.get_attribute("#rounds a", "href")
    before = [stored(page, f"blackjack.{name}.france") for name in ("table", "journal")]

    press(page, "drill")
    expect(page.locator("#advice")).to_have_text("Exercice : que feriez-vous ?")
    expect(page.locator("[data-action=hit]")).to_be_focused()
    hand = cards(page, "player")
    reload(page)
    expect(page.locator("#advice")).to_have_text("Exercice : que feriez-vous ?")
    assert (cards(page, "player"), page.locator("[data-ev]").count()) == (hand, 0)
    play(page, "stand")
    expect(page.locator("#verdict")).to_contain_text("fallait")
    play(page, "again")
    expect(page.locator("#verdict")).to_be_empty()
    play(page, "leave")
    expect(page.locator("#chips")).to_have_text("1 000")

    page.goto(replay)
    wait_for_state(page)
    play(page, "hit")
    assert (cards(page, "player"), ending(page)) == ([12, 13, 24], ("loss", "-1"))
    assert [stored(page, f"blackjack.{name}.france") for name in ("table", "journal")] == before

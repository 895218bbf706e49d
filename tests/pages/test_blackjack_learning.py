"""The coach, the chart, the statistics and the drill, in the page."""

import pytest
from playwright.sync_api import expect

from tests.pages.blackjack_support import QUICK_BANK, cards, ending, legal, play, saved_table
from tests.pages.support import assert_accessible, press, reload, stored, wait_for_state
from tests.reference.blackjack_figures import CASINO, CLASSIC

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
    expect(page.locator("[data-best]")).to_have_attribute("data-action", "split")

    page.evaluate(WATCH_FIGURES)
    page.evaluate("for (const _ of 'ab') document.querySelector('[data-action=hit]').click()")
    stand = figures(page)["stand"]
    assert {tuple(each) for each in page.evaluate("shown")} == {("17", stand)}
    play(page, "hit")
    expect(page.locator("#verdict")).to_contain_text("Better to stand. Cost:")
    play(page, "stand")
    expect(page.locator("#recap [data-made]")).to_contain_text("stand+0.276")


def test_a_chart_for_other_rules_is_computed_once(visit):
    page = visit("blackjack.html?rules=vegas&decks=1&surrender=0&cards=8,6,21,9")
    press(page, "settings")
    press(page, "strategy")
    page.wait_for_function("() => document.querySelector('#strategy progress')?.value > 0")
    expect(page.locator("#strategy progress")).to_be_visible()
    page.wait_for_selector("#strategy[data-ready]", timeout=120_000)
    expect(page.locator("#edge")).to_contain_text("gagne en moyenne 0,182 %")
    expect(page.locator("#strategy [aria-current]")).to_have_attribute("data-move", "P")
    assert_accessible(page)
    chart = stored(page, "blackjack.chart.vegas,decks=1,surrender=0")
    assert chart["edge"] == pytest.approx(
        CASINO["rule_sets"]["1d_s17_peek"]["overall_ev"], abs=1e-9
    )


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

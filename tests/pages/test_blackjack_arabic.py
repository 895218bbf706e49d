"""From right to left, every figure on Blackjack's page keeps its order on screen."""

import re

from playwright.sync_api import expect

from tests.blackjack.shoes import by_the_chart, opened, play_shoe
from tests.pages.blackjack_support import QUICK_BANK, TIMID_PLAYER, ending, play, saved_table
from tests.pages.support import PHONE, TALL_PHONE, open_settings
from tests.visits import Browser

# Each figure in view that has a sign or several parts, and what it reads as from left to right.
FIGURES = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  for (let node; (node = walker.nextNode()); ) {
    const holder = node.parentElement;
    if (!holder.checkVisibility() || holder.closest(".unseen, svg")) continue;
    for (const { 0: figure, index } of node.data.matchAll(/[-+−±>]?\\d+([.,:/–-]\\d+)*\\+?/g)) {
      const placed = [...figure].map((sign, n) => {
        const range = new Range();
        range.setStart(node, index + n), range.setEnd(node, index + n + 1);
        return [range.getBoundingClientRect().x, sign];
      });
      const seen = placed.sort(([a], [b]) => a - b).map(([, sign]) => sign).join("");
      if (/\\D/.test(figure)) found.push([figure, seen, node.data]);
    }
  }
  return found;
}"""
PLACE = """(element, words) => {
  const range = new Range(), at = element.textContent.indexOf(words);
  range.setStart(element.firstChild, at), range.setEnd(element.firstChild, at + words.length);
  return range.getBoundingClientRect().x;
}"""


def assert_in_order(page, *patterns):
    figures = page.evaluate(FIGURES)
    assert [(seen, line) for figure, seen, line in figures if seen != figure] == []
    assert [p for p in patterns if not any(re.fullmatch(p, each[0]) for each in figures)] == []


def places(page, selector):
    return [each.bounding_box()["x"] for each in page.locator(selector).all()]


def test_a_casino_table_its_coach_and_its_dialogs(visit):
    top = [1, 6, 5, 10, 12, 8, 19, 21, 23, 9, 11, 3]  # A soft 16, then a pair of eights.
    script = QUICK_BANK + saved_table("vegas", top, 1000)
    page = visit("blackjack.html?rules=vegas&coach=1&lang=ar", before=script)
    open_settings(page)
    page.click("#new-table summary")
    assert_in_order(page, r"0\.33")
    page.check("[name=tab][value=options]")
    page.check("[name=hi_lo]")
    assert_in_order(page, r"\+1", "−1")
    play(page, "close bet-10 bet-5 deal coach-details")
    page.wait_for_selector("[data-action=double][data-ev]")
    assert_in_order(page, "6/16", r"−0\.\d+", r"\+0\.\d+")
    totals = places(page, "#ends > div")
    assert totals == sorted(totals)
    play(page, "stand")
    ending(page)
    expect(page.locator("#said")).to_contain_text("ربحت 15")
    play(page, "again split stand stand")
    ending(page)
    assert_in_order(page, r"\+15|−15")
    expect(page.locator("#player .total")).to_have_text(["17", "18"])
    first, second = places(page, "#player .hand")
    said = [page.eval_on_selector("#said", PLACE, total) for total in ("17", "18")]
    assert (first > second, said[0] > said[1]) == (True, True)

    play(page, "statistics")
    page.wait_for_selector("#statistics[data-ready]")
    page.click("#statistics summary")
    assert_in_order(page, r"−\d+\.\d", "±1|[+−]15")
    play(page, "close strategy")
    page.wait_for_selector("#strategy[open]")
    assert_in_order(page)
    play(page, "close help")
    page.wait_for_selector("#help[open]")
    assert_in_order(page, r"−0\.25")


def test_a_duels_result_and_a_match(visit):
    play_shoe(friend := opened(Browser()), by_the_chart)
    page = visit(f"blackjack.html{friend.challenge()}&lang=ar", before=QUICK_BANK, viewport=PHONE)
    page.wait_for_function(TIMID_PLAYER, polling=10)
    page.click("#shoe-result summary")
    assert_in_order(page, r"\d+/\d+", r"−\d+\.\d\d")

    page = visit("blackjack.html?rules=france&lang=ar&cards=10,11,7,12", before=QUICK_BANK)
    page.set_viewport_size(TALL_PHONE)
    assert_in_order(page, "3:2")
    play(page, "stand")
    expect(page.locator("#said")).to_contain_text("خسرت رهانًا واحدًا")  # It has no digit to sign.

    page = visit("blackjack.html?players=3&lang=ar&cards=2,3,4,5,6")
    play(page, "hit")
    seats, cards = places(page, "[data-seat]"), places(page, "[data-seat='1'] img")
    assert (seats, cards) == (sorted(seats, reverse=True), sorted(cards))

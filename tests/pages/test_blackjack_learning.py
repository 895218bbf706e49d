"""The coach, the chart, the statistics and the drill, in the page."""

import re

import pytest
from playwright.sync_api import expect

from tapis.blackjack.daily.attempts import history
from tapis.player import Player
from tests.blackjack.shoes import by_the_chart, opened, play_shoe
from tests.pages.blackjack_support import (
    QUICK_BANK,
    TIMID_PLAYER,
    cards,
    ending,
    legal,
    play,
    saved_table,
    storage_of,
)
from tests.pages.support import (
    PHONE,
    SCREENS,
    assert_accessible,
    assert_fits,
    assert_readable,
    keep_notices,
    open_settings,
    press,
    reload,
    shared_link,
    stored,
)
from tests.reference.blackjack_figures import CASINO, CLASSIC, TABLES
from tests.visits import Browser

SMALL = [(320, 568), (568, 320), (844, 390)]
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

    press(page, "strategy")
    expect(page.locator("#edge")).to_contain_text("la banque gagne")
    expect(page.locator("#edge")).to_contain_text("10,84 %")
    expect(page.locator("#strategy tr:has([aria-current]) th")).to_have_text("13")
    press(page, "close")
    press(page, "coach")
    expect(page.locator("[data-ev]")).to_have_count(0)
    open_settings(page, "options")
    page.check("[name=silent_coach]")
    expect(page.locator("#advice")).to_have_text("À vous : je parle après.")


def test_the_coach_at_a_casino_table_never_shows_a_stale_answer(visit):
    page = visit(
        "blackjack.html?rules=vegas&coach=1&lang=en&cards=1,1,14,9,5,10,2", before=QUICK_BANK
    )
    assert figures(page) == pytest.approx({"insure": 1.5 * 96 / 309 - 0.5, "decline": 0})
    expect(page.locator("#advice")).to_have_text("Decline: not enough tens are left.")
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


COVERED = """selector => {
  const all = [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const overlap = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  return all.flatMap((one, n) => all.slice(0, n)
    .filter((other) => overlap(one.getBoundingClientRect(), other.getBoundingClientRect()))
    .map((other) => `${one.textContent} / ${other.textContent}`));
}"""


def test_small_screens_hold_the_coach_a_notice_and_an_insurance_with_no_overlap(visit):
    options = '{"version":1,"rules":"?rules=vegas","coach":true,"hi_lo":true,"shortcuts":true}'
    script = f"localStorage['{OPTIONS}'] = '{options}';"
    script += saved_table("vegas", [2, 1, 3, 9, 6, 4], 12_000)
    page = visit("blackjack.html?decks=9", before=script)
    keep_notices(page)
    play(page, "bet-500 deal")
    figures(page)
    assert_accessible(page)
    for width, height in SMALL:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, "main button, #count, .cards img, #notices")
        assert page.evaluate(COVERED, "main button, .plates > *, .rail > *, #notices") == []
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert page.evaluate(COVERED, "#player img") == []

    page.evaluate("notices.hidden = true")
    play(page, "insure hit")
    figures(page)
    for unfolded in (False, True):
        expect(page.locator("[data-action=hit] small")).to_be_visible(visible=unfolded)
        for width, height in [*SMALL, (390, 664), (390, 844), (1366, 768)]:
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page, "#controls button, #coach, #count, .tag > *")
            assert page.evaluate(COVERED, ".tag > *, .plates > *, .switches > *") == []
            assert_readable(page)
        if not unfolded:
            press(page, "coach-details")
    assert_accessible(page)
    expect(page.locator("#meaning")).to_contain_text("vous gagnez en moyenne")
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
    judged = "localStorage['tapis-vert.blackjack.journal.france'].split('costs').length === 3"
    page.wait_for_function(f"() => {judged}")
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
    reload(page)
    expect(page.locator("#advice")).to_have_text("Exercice : que feriez-vous ?")
    assert (cards(page, "player"), page.locator("[data-ev]").count()) == ([12, 13], 0)
    play(page, "stand")
    expect(page.locator("#verdict")).to_contain_text("fallait")
    play(page, "again")
    expect(page.locator("#verdict")).to_be_empty()
    play(page, "leave")
    expect(page.locator("#chips")).to_have_text("1 000")
    assert replay.endswith("?rules=france&cards=12,6,13,24")
    assert [stored(page, f"blackjack.{name}.france") for name in ("table", "journal")] == before


def test_a_challenge_to_its_result_a_reply_a_replay_and_the_drill(visit):
    friend = opened(Browser(), "?shoe=<b>abc&rules=vegas", player=Player("a", "Léa", 5))
    play_shoe(friend, by_the_chart)
    page = visit(f"blackjack.html{friend.challenge()}&coach=1", before=QUICK_BANK, viewport=PHONE)
    expect(page.locator("#shoe-progress")).to_have_text("Duel : manche 1 sur 20")
    expect(page.locator("#notices")).to_contain_text("Léa vous défie")
    expect(page.locator("#rival")).to_have_attribute("src", "images/animals/5.png")
    expect(page.locator("#coach, #coach-switch").locator("visible=true")).to_have_count(0)
    page.wait_for_function(TIMID_PLAYER, polling=10)
    [attempt] = history(storage_of(page))
    right, asked, _ = attempt.score
    result = page.locator("#shoe-result")
    expect(result).to_have_attribute("data-right", str(right))
    expect(result).to_have_attribute("data-asked", str(asked))
    expect(page.locator("#shoe-score")).to_be_focused()
    expect(page.locator("#shoe-mistakes li")).to_have_count(asked - right)
    page.click("#shoe-result summary")
    expect(page.locator("#shoe-history b")).to_have_text([f"{right}/{asked}"])
    assert_fits(page, "#shoe-result > .buttons")
    assert_accessible(page)

    expect(page.locator("#message[data-outcome=loss] #said")).to_have_text(
        "Léa gagne ! Léa mène 1 à 0."
    )
    press(page, "challenge")
    reply = shared_link(page)
    assert reply.endswith("&lang=fr")
    assert opened(Browser(), reply.partition("?")[2]).rivalry.standing[3:6] == (1, 0, 1)
    press(page, "close")

    page.click("[data-mistake='0']")
    expect(page.locator("#advice")).to_have_text("Exercice : que feriez-vous ?")
    play(page, "stand")
    expect(page.locator("#verdict")).to_contain_text("Il fallait")
    play(page, "leave shoe-next")
    page.wait_for_selector("[data-practice=drill]")
    assert "shoe" not in page.url

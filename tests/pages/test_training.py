"""The training page: its wiring, by touch and by keyboard. Its flow has plain tests."""

import pytest
from playwright.sync_api import expect

from tapis.blackjack.cards import value
from tapis.blackjack.evening.spread import spread_of
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.rules import PRESETS
from tapis.blackjack.shoe import tag
from tests.pages.blackjack_support import cards
from tests.pages.support import (
    DOUBLE_TAPS,
    PHONE,
    assert_accessible,
    assert_fits,
    assert_readable,
    press,
    reload,
    stored,
)
from tools.blackjack_evenings import plan

VEGAS = PRESETS["vegas"]
KEYS = {"hit": "c", "stand": "r", "double": "d", "split": "p", "surrender": "a"}
QUICK = "{ const set = setTimeout; setTimeout = (f, ms) => set(f, ms === 350 ? 0 : ms); }"
OPEN = "#choices:not([inert]) button:not([hidden], [aria-disabled])"
SMALL = [(320, 568), (568, 320), (844, 390), (360, 640)]


def choices(page):
    page.wait_for_selector(OPEN)
    return page.eval_on_selector_all(OPEN, "all => all.map(button => button.dataset.choice)")


def charted(page):
    legal = choices(page)
    hand, [up] = sorted(map(value, cards(page, "player"))), cards(page, "bank")
    return chart_for(VEGAS).move(VEGAS, hand, value(up), legal)


def start(page, exercise):
    page.press(f"#path [data-exercise={exercise}]", "Enter")
    page.keyboard.press("Enter")


def assert_fits_phones(page, selector):
    for width, height in SMALL:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, selector)
    assert_readable(page)


def test_todays_chart_session_by_keyboard(visit):
    page = visit("training.html?rules=vegas", before=QUICK, viewport=PHONE)
    assert_accessible(page)
    page.press("[data-action=today]", "Enter")
    assert_fits_phones(page, "#moves button, #scene img")
    page.keyboard.press("r" if charted(page) == "hit" else "c")
    expect(page.locator("#right-answer")).to_contain_text("Il fallait")
    expect(page.locator("#said")).to_contain_text("faux. Il fallait")
    rule = page.text_content("#why")
    assert_fits_phones(page, "#correction")
    assert_accessible(page)
    page.keyboard.press("Enter")
    for _ in range(19):
        page.keyboard.press(KEYS[charted(page)])
    expect(page.locator("#score")).to_have_text("19/20")
    expect(page.locator("#to-keep li")).to_have_text([rule])
    expect(page.locator("[data-action=next]")).to_be_focused()
    assert_fits_phones(page, "#result button")
    assert_accessible(page)

    page.go_back()
    expect(page.locator("#plan [data-done]")).to_contain_text("Tout le tableau")
    seen = len(stored(page, "blackjack.training.vegas")["cells"])
    press(page, "strategy")
    page.check("#paint-mastery")
    expect(page.locator("#charts [data-level=learning]")).to_have_count(seen)
    assert_accessible(page)


def test_card_values_by_touch_then_a_running_count_on_a_french_keyboard(visit):
    page = visit("training.html?rules=classic", viewport=PHONE, has_touch=True)
    expect(page.locator("#table-rules")).to_contain_text("l’as vaut 1")
    page.tap("[data-exercise=values]")
    assert_accessible(page)
    page.keyboard.press("Enter")
    [card] = cards(page, "player")
    page.tap(f"[data-choice='{tag(card)}']")
    expect(page.locator("#player img")).not_to_have_attribute("src", f"images/{card}.png")
    page.evaluate(DOUBLE_TAPS)  # A slow double tap does not answer the next question.
    page.tap(f"[data-choice='{tag(card)}']")
    expect(page.locator("#pips [data-mark]")).to_have_count(1)
    page.evaluate("tapGap = 1000")
    wrong = -1 if tag(*cards(page, "player")) == 1 else 1
    box = page.locator(f"[data-choice='{wrong}']").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] - 30
    page.touchscreen.tap(*spot)
    expect(page.locator("#right-answer")).to_be_visible()
    assert (
        page.evaluate("spot => document.elementFromPoint(...spot).dataset.action", spot) == "go-on"
    )
    page.evaluate(DOUBLE_TAPS)
    page.touchscreen.tap(*spot)
    expect(page.locator("#right-answer")).to_be_visible()
    expect(page.locator("#pips [data-mark]")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator("[data-action=today]")).to_be_focused()

    start(page, "running")
    count = 0
    for _ in range(6):
        page.keyboard.press("Enter")
        count += tag(*cards(page, "player"))
    page.keyboard.press("Enter")
    assert_fits_phones(page, "#pad button")
    page.keyboard.type(f"{count}\n")
    expect(page.locator("#pips [data-mark=right]")).to_have_count(1)
    while "0" not in choices(page):
        page.keyboard.press("Enter")
    for key in ("-", "Shift", "1", "Shift", "5"):
        page.keyboard.press(key)
    expect(page.locator("#typed")).to_have_text("−15")
    page.keyboard.press("Enter")
    expect(page.locator("#answered")).to_have_text("Votre réponse : −15.")

    page.keyboard.press("Escape")
    page.press("[data-exercise=running]", "Enter")
    page.check("[name=speed][value=fast]")
    assert_fits_phones(page, "#lesson button")
    page.press("#lesson [data-action=start]", "Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Quel est le compte courant ?")


def test_the_planner_then_the_tray_and_the_departures(visit):
    page = visit(
        "training.html?plan=1&stake=10&hands=240&bankroll=75,5&rules=vegas&surrender=0&lang=en"
    )
    result = page.locator("#plan-result[data-mean]")

    def assert_plans(rules, hands, ramp=(1,)):
        evening, names = plan(rules, hands, 75.5, ramp), ("mean", "sd", "ruin", "expected")
        found = [float(result.get_attribute(f"data-{name}")) for name in names]
        assert found == pytest.approx([getattr(evening, name) for name in names])

    assert_plans(VEGAS._replace(surrender=False), 240)
    assert_fits_phones(page, "#amounts input")
    assert_accessible(page)
    page.fill("[name=hours]", "300")
    expect(page.locator("#plan-problem")).to_contain_text("at most 250")
    expect(result).to_have_count(0)
    page.fill("[name=hours]", "1,5")
    expect(page.locator("[name=hands]")).to_have_value("120")
    page.check("[value=france]")
    assert_plans(PRESETS["france"], 120)
    assert page.url.endswith("?plan=1&stake=10&bankroll=75,5&hours=1,5&rules=france&lang=en")
    page.check("#by-count")
    assert_plans(PRESETS["france"], 120, (1, 2, 4, 8))
    expect(page.locator("#plan-long-run")).to_contain_text("for skill to outweigh luck")
    edge = finish(spread_of(PRESETS["france"])).by_count[3].mean
    expect(page.locator("#count-worth [data-count='3'] .edge")).to_have_text(f"{edge:+.1%}")
    assert_accessible(page)
    page.fill("[name=ramp]", "1 2")
    expect(page.locator("#plan-long-run")).to_contain_text("still loses")
    expect(page.locator("#plan-bets dd")).to_have_text(["10", "20"])
    page.keyboard.press("Escape")

    start(page, "true")
    assert_fits_phones(page, "#tray, #plate, #pad button")
    assert_accessible(page)
    page.keyboard.press("Escape")

    page.press("[data-exercise=departures]", "Enter")
    expect(page.locator("#departures:not([aria-busy]) > div")).to_have_count(18)
    expect(page.locator("#departures dd").first).to_have_text("insure from +3; otherwise decline")
    expect(page.locator("#exact-departures dd").first).to_contain_text("from +3.0")
    page.keyboard.press("Enter")
    expect(page.locator("#plate dt")).to_have_text("True count")
    page.keyboard.press("Escape")

    page.evaluate("history.back()")  # With no exercise open, it leaves the page.
    page.wait_for_url("about:blank")


def play_shoe(page, until):
    """Takes the first choice every time, until a selector matches."""
    page.evaluate(
        """async ([until, open]) => {
          while (!document.querySelector(until)) {
            (document.querySelector(open) ?? document.querySelector("[data-action=go-on]")).click();
            await new Promise((go) => setTimeout(go, 5));
          }
        }""",
        [until, OPEN],
    )


def test_a_whole_shoe_is_paused_reloaded_and_reported(visit):
    page = visit("training.html?rules=vegas&decks=2", before=QUICK, viewport=PHONE)
    page.click("[data-exercise=table]")
    page.check("[name=others][value='4']")
    page.fill("#shoe-ramp", "1-0")
    page.click("#lesson [data-action=start]")
    expect(page.locator("#shoe-ramp[aria-invalid]")).to_be_focused()
    page.fill("#shoe-ramp", "1-3-6")
    assert_accessible(page)
    page.press("#lesson [data-action=start]", "Enter")
    page.press("[data-choice=next]", "Enter")
    assert choices(page) == ["10", "30", "60"]
    page.keyboard.type("60\n")
    expect(page.locator("#right-answer")).to_have_text("Votre échelle dit de miser 10.")
    play_shoe(page, "#choices [data-choice=stand]:not([hidden], [aria-disabled])")
    expect(page.locator("#others .seat")).to_have_count(4)
    assert_fits_phones(page, "#scene img, #tray, #choices button, [data-action=pause]")
    assert_accessible(page)

    table = cards(page, "scene")
    press(page, "pause")
    expect(page.locator("#lesson .primary[data-action=resume]")).to_be_focused()
    reload(page)
    expect(page.locator("#paused-at")).to_contain_text("Sabot en pause")
    page.keyboard.press("Enter")
    expect(page.locator("#run")).to_be_visible()
    assert cards(page, "scene") == table

    play_shoe(page, "[data-screen=result]")
    expect(page.locator("#grades dt")).to_have_text(["Compte", "Mises", "Coups", "Écarts"])
    expect(page.locator("#mistakes button", has_text="Coups").first).to_contain_text(" : ")
    assert_accessible(page)
    page.press("[data-mistake='0']", "Enter")
    expect(page.locator("#answered")).to_have_text("Votre réponse : 60.")
    page.go_back()
    expect(page.locator("#grades")).to_be_visible()
    page.go_back()
    expect(page.locator("#home")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('.table'))") == []


MISREAD = """() => {
  const letters = [], texts = document.createTreeWalker(document.querySelector("main"), 4);
  for (let node; (node = texts.nextNode()); ) {
    if (node.parentElement.closest(".unseen") || !node.parentElement.checkVisibility()) continue;
    [...node.data].forEach((letter, at) => {
      const range = new Range();
      range.setStart(node, at), range.setEnd(node, at + 1);
      letters.push([letter, range.getBoundingClientRect()]);
    });
    if (node.parentElement.matches(":not(#score b)")) letters.push([" "]);
  }
  const shown = letters.map(([letter]) => letter).join("");
  const figures = [...shown.matchAll(/[+−]?\\d[\\d.,/%-]*\\d%?|[+−]\\d|\\d%/g)];
  const isBackwards = ({ 0: figure, index }) =>
    letters.slice(index + 1, index + figure.length).some(([, box], n) =>
      box.left < letters[index + n][1].left);
  return [figures.length, figures.filter(isBackwards).map(([figure]) => figure)];
}"""


def test_in_arabic_every_score_sign_and_scale_reads_from_left_to_right(visit):
    def assert_in_order():
        found, backwards = page.evaluate(MISREAD)
        assert found and not backwards

    def assert_scale_is_beside_the_tray():
        edge = page.evaluate(
            "getComputedStyle(document.querySelector('.ticks i'), '::before').left"
        )
        ticks, tray = (page.locator(each).bounding_box() for each in (".ticks", "#tray"))
        assert ticks["x"] + float(edge[:-2]) > tray["x"] + tray["width"]

    address = "training.html?plan=1&ramp=1,2,4,8&rules=vegas&decks=2&lang=ar"
    page = visit(address, before=QUICK, viewport=PHONE)
    page.wait_for_selector("#plan-result[data-mean]")
    assert_in_order()
    for exercise in ("values", "true", "departures", "table"):
        page.keyboard.press("Escape")
        page.press(f"#path [data-exercise={exercise}]", "Enter")
        page.wait_for_selector("#departures:not([aria-busy])", state="attached")
        assert_in_order()
        page.keyboard.press("Enter")
        page.wait_for_selector("[data-screen=run]")
        play_shoe(page, "#correction:not([hidden])")
        if exercise in ("true", "table"):
            assert_scale_is_beside_the_tray()
        if exercise != "table":
            assert_in_order()
        play_shoe(page, "[data-screen=result]")
        assert_in_order()

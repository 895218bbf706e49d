"""Time the odds in Chromium, on the exported site: `python -m tools.blackjack_benchmark`.

It times the engine on every starting hand and the plain oracle on a sample, then the longest task
that the page itself runs while the coach, a chart and the statistics are being worked out.
"""

import argparse
import json
from statistics import median
from typing import Any

from playwright.sync_api import Page

from tapis.host.site import tuned_site
from tools.browser import ROOT, chromium, hosting

SLOW = [((1, 1), 1), ((1, 1), 2), ((1, 2), 6), ((2, 2), 2)]
ORDINARY = [((5, 6), 6), ((1, 7), 9), ((2, 10), 4), ((6, 10), 10)]

IN_PYODIDE = """
import gc, json
from itertools import combinations_with_replacement
from time import perf_counter
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import bank, finish
from tapis.blackjack.odds.advice import Position, work_out
from tapis.blackjack.odds.search import without as minus
from tapis.blackjack.rules import PRESETS, decks

def position(name, hand, up, split):
    rules = PRESETS[name]
    unseen = (4 * decks(rules),) * 9 + (16 * decks(rules),)
    for value in (*hand, up):
        unseen = minus(unseen, value)
    moves = [Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT][: 3 + split if rules else 2]
    return Position(rules, tuple(hand), up, unseen, tuple(moves))

def timed(function, *given):
    start = perf_counter()
    return function(*given), 1000 * (perf_counter() - start)

def every_hand(name, splits):
    rules = PRESETS[name]
    bank._banks.clear()
    tables = [timed(finish, bank.bank_for(rules, up))[1] for up in range(1, 11)]
    times = {}
    for hand in combinations_with_replacement(range(1, 11), 2 if rules else 1):
        for up in range(1, 11):
            asked = position(name, hand, up, splits and len(set(hand)) == 1)
            times[f"{hand} against {up}"] = timed(finish, work_out(asked))[1]
    return json.dumps([max(tables), times])

def compare(hand, up):
    asked = position("vegas", hand, up, False)
    fast = slow = float("inf")
    for _ in range(3):  # Taking turns, and keeping the best, lessens the effect of other programs.
        bank._banks.clear()
        advice, time = timed(finish, work_out(asked))
        fast = min(fast, time)
        plain, time = timed(results, asked.rules, hand, up, asked.unseen)
        slow = min(slow, time)
        gc.collect()
    return json.dumps([fast, slow, max(abs(advice.results[m] - plain[m]) for m in plain)])
"""

# A task of 50 ms or more is a "long task". Gaps between messages show the shorter ones too.
WATCH = """() => {
  const { port1, port2 } = new MessageChannel();
  const watch = (window.watch = { last: performance.now(), start: performance.now(), longest: 0 });
  port1.onmessage = () => {
    const now = performance.now();
    watch.longest = Math.max(watch.longest, now - watch.last);
    watch.last = now;
    if (window.watch === watch) port2.postMessage(0);
  };
  port2.postMessage(0);
}"""
PLAY = """async (rounds) => {
  const times = [];
  const usable = (action) =>
    document.querySelector(`#controls [data-action=${action}]:not([hidden], [aria-disabled])`);
  while (rounds) {
    const low = document.querySelector("#player").dataset.total < 15;
    const button = ["deal", "again", "decline", low ? "hit" : "stand"].map(usable).find(Boolean);
    if (button) {
      rounds -= button.dataset.action === "again";
      const start = performance.now();
      button.click();
      times.push(performance.now() - start);
    }
    await new Promise(requestAnimationFrame);
  }
  return times.sort((a, b) => a - b);
}"""
NO_PAUSES = "{ const set = setTimeout; setTimeout = (f, ms) => set(f, ms === 600 ? 0 : ms); }"


def python(page: Page, code: str) -> Any:
    answer = page.evaluate("async code => (await tapis.pyodide).runPython(code)", code)
    return json.loads(answer or "null")


def time_engine(page: Page) -> None:
    python(page, IN_PYODIDE)
    for name, splits in (("vegas", False), ("vegas", True), ("classic", False)):
        table, times = python(page, f"every_hand({name!r}, {splits})")
        worst = max(times, key=times.get)
        print(
            f"{name}{', with splits' * splits}: {len(times)} hands,"
            f" median {median(times.values()):.1f} ms, worst {times[worst]:.0f} ms ({worst});"
            f" slowest table of the bank's hands {table:.0f} ms"
        )


def time_oracle(page: Page) -> None:
    python(page, (ROOT / "tests/reference/blackjack_oracle.py").read_text("utf-8"))
    for hand, up in SLOW + ORDINARY:
        fast, slow, gap = python(page, f"compare({hand}, {up})")
        print(
            f"{hand} against {up}: plain {slow:.0f} ms, engine with its table {fast:.0f} ms,"
            f" {slow / fast:.1f} times faster, within {gap:.0e}"
        )


def time_tasks(page: Page, name: str, action: str, done: str) -> None:
    page.evaluate(WATCH)
    page.evaluate("name => document.querySelector(`[data-action=${name}]`).click()", action)
    page.wait_for_selector(done, timeout=300_000)
    watch = page.evaluate("() => { const was = watch; watch = null; return was; }")
    print(
        f"{name}: {watch['last'] - watch['start']:.0f} ms, longest wait {watch['longest']:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-oracle", action="store_true", help="skip the slow part")
    options = parser.parse_args()
    with hosting(tuned_site(ROOT)) as host, chromium() as browser:
        print(f"Chromium {browser.version}")
        page = browser.new_context(service_workers="block").new_page()
        page.add_init_script(NO_PAUSES)

        def visit(query: str) -> Page:
            page.goto(f"{host.url}blackjack.html?{query}")
            page.wait_for_selector("[data-state=ready]")
            return page

        time_tasks(
            visit("rules=vegas&cards=2,2,2,9"), "coach on 2,2 against 2", "coach", "[data-ev]"
        )
        time_tasks(visit("rules=vegas&h17=1"), "chart of new rules", "strategy", "[data-ready]")
        clicks = visit("rules=vegas&coach=0").evaluate(PLAY, 200)
        print(
            f"{len(clicks)} clicks: median {median(clicks):.1f} ms,"
            f" 99th percentile {clicks[len(clicks) * 99 // 100]:.1f} ms"
        )
        time_tasks(page, "statistics of 200 rounds", "statistics", "[data-ready]")
        time_engine(visit("rules=vegas&coach=1"))
        if not options.no_oracle:
            time_oracle(page)


if __name__ == "__main__":
    main()

"""Time the odds in Chromium, on the exported site: `python run.py tool blackjack_benchmark`.

It finds the longest task while the page works out advice, a chart, statistics, an evening and a
whole shoe, then times the engine on every starting hand and the plain oracle on a sample.
`--against COMMIT` instead times the engine beside that commit's. Every figure is processor time of
the page's main thread, which other programs disturb much less than they do the clock.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations_with_replacement
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from tapis.host.site import tuned_site
from tools.browser import ROOT, chromium, hosting

VALUES = range(1, 11)
SLOW = [((1, 1), 1), ((1, 1), 2), ((1, 2), 6), ((2, 2), 2)]
ORDINARY = [((5, 6), 6), ((1, 7), 9), ((2, 10), 4), ((6, 10), 10)]
TYPED = [
    *(("stake", "2,5"), ("hands", "20000"), ("bankroll", "1000000"), ("hands", "16")),
    *(("bankroll", "20"), ("hours", "3"), ("stake", "10"), ("bankroll", "300")),
    *(("ramp", "1-2-4-6-8-10-12-16"), ("ramp", "1-3"), ("ramp", "1-2-4-8")),
]

IN_PYODIDE = """
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import advice, bank, finish
from tapis.blackjack.rules import PRESETS, decks

def left(rules, hand, up):
    unseen = (4 * decks(rules),) * 9 + (16 * decks(rules),)
    for value in (*hand, up):
        unseen = without(unseen, value)
    return unseen

def until_obvious(hand, up):
    rules, moves = PRESETS["vegas"], (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)
    position, told = advice.Position(rules, hand, up, left(rules, hand, up), moves), []
    for _ in advice.work_out(position, told.append):
        if told:
            break

def engine(name, hand, up, split=False):
    rules = PRESETS[name]
    moves = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)[: 3 + split if rules else 2]
    position = advice.Position(rules, hand, up, left(rules, hand, up), moves)
    return finish(advice.work_out(position)).results[Move.HIT]

def plain(name, hand, up):
    return results(PRESETS[name], hand, up, left(PRESETS[name], hand, up))["hit"]
"""
EARLIER = """
import os, sys
for path, source in SOURCES.items():
    path = "/earlier/" + path.replace("py/tapis", "earlier")
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w") as file:
        file.write(source.replace("from tapis", "from earlier"))
sys.path.append("/earlier")
then = {"without": without}
exec(IN_PYODIDE.replace("from tapis", "from earlier"), then)
"""
FORGET_COSTS = """() => {
  const key = "tapis-vert.blackjack.journal.vegas";
  localStorage[key] = JSON.stringify(JSON.parse(localStorage[key]), (name, value) =>
    name === "costs" ? undefined : value);
}"""
PLAY = """async (rounds) => {
  const usable = (action) =>
    document.querySelector(`#controls [data-action=${action}]:not([hidden], [aria-disabled])`);
  while (rounds) {
    const low = document.querySelector("#player").dataset.total < 15;
    const button = ["deal", "again", "decline", low ? "hit" : "stand"].map(usable).find(Boolean);
    rounds -= button?.dataset.action === "again";
    button?.click();
    await new Promise(requestAnimationFrame);
  }
}"""
CHANGE = """([selector, text]) => new Promise((done) => {
  const [field, result] = [selector, "#plan-result"].map((each) => document.querySelector(each));
  if (text) field.value = text;
  text ? field.dispatchEvent(new Event("input", { bubbles: true })) : field.click();
  const drawn = () => result.dataset.mean && requestAnimationFrame(() => setTimeout(done));
  new MutationObserver(drawn).observe(result, { attributes: true });
})"""
COUNT = """async (until) => {
  const found = (selector) => document.querySelector(selector);
  while (!found("[data-screen=result]") && !found("#round").textContent.startsWith(until)) {
    const answer = found("#choices:not([inert]) button:not([hidden], [aria-disabled])");
    if (found("[data-screen=run]")) (answer ?? found("[data-action=go-on]")).click();
    await new Promise(requestAnimationFrame);
  }
}"""
NO_PAUSES = "{ const set = setTimeout; setTimeout = (f, ms) => set(f, ms === 600 ? 0 : ms); }"


class Bench:
    def __init__(self, browser: Browser, url: str) -> None:
        self.browser, self.url = browser, url
        self.page = browser.new_context(service_workers="block").new_page()
        self.page.add_init_script(NO_PAUSES)
        self.session = self.page.context.new_cdp_session(self.page)
        self.session.send("Performance.enable")

    def visit(self, query: str, page: str = "blackjack") -> None:
        self.page.goto(f"{self.url}{page}.html?{query}", wait_until="networkidle")
        self.page.wait_for_selector("[data-state=ready]")

    def python(self, code: str) -> tuple[Any, float]:
        """What the code gives, and the milliseconds that it took."""
        start = self._thread_time()
        answer = self.page.evaluate("async code => (await tapis.pyodide).runPython(code)", code)
        return answer, self._thread_time() - start

    @contextmanager
    def tracing(self, name: str) -> Iterator[list[float]]:
        """The list gets the milliseconds of each event of this name, shortest first."""
        times: list[float] = []
        categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
        self.browser.start_tracing(page=self.page, categories=categories)
        yield times
        events = json.loads(self.browser.stop_tracing())["traceEvents"]
        main = next((e["pid"], e["tid"]) for e in events if e["name"] == "EventDispatch")
        ours = [e for e in events if e["name"] == name and (e["pid"], e["tid"]) == main]
        kept = [e for e in ours if e["args"].get("data", {}).get("type", "click") == "click"]
        times += sorted(event.get("tdur", 0) / 1000 for event in kept)

    def time_tasks(self, title: str, action: str, done: str) -> None:
        with self.tracing("RunTask") as tasks:
            self.page.dispatch_event(f"[data-action={action}] >> nth=0", "click")
            self.page.wait_for_selector(done, timeout=300_000)
        print(f"{title}: {sum(tasks):.0f} ms in all, longest task {tasks[-1]:.0f} ms", flush=True)

    def _thread_time(self) -> float:
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))


def time_page(bench: Bench) -> None:
    bench.visit("rules=vegas&cards=2,2,2,9")
    bench.time_tasks("first use of the coach, on 2,2 against 2", "coach", "[data-ev]")
    for rules in ("vegas", "vegas&h17=1", "france&decks=8&double=9&rsa=1") * 2:
        bench.visit(f"rules={rules}&coach=0")
        bench.time_tasks(f"first use of the chart, {rules}", "strategy", "[data-ready]")
    bench.visit("rules=vegas&coach=0")
    with bench.tracing("EventDispatch") as clicks:
        bench.page.evaluate(PLAY, 200)
    slow = clicks[len(clicks) * 99 // 100]
    print(f"{len(clicks)} clicks: median {median(clicks):.1f} ms, 99th percentile {slow:.1f} ms")
    bench.time_tasks("statistics of the 200 rounds just played", "statistics", "[data-ready]")
    for stage, done in (("first figures", "#figures"), ("all", "[data-ready]")):
        bench.visit("rules=vegas")
        bench.page.evaluate(FORGET_COSTS)
        bench.time_tasks(f"statistics of 200 unjudged rounds, {stage}", "statistics", done)


def time_planner(bench: Bench) -> None:
    """From a change to its answer on the page. The rules are all new to the page."""
    bench.visit("plan=1&rules=vegas&ramp=1,2,4,8", "training")
    bench.page.wait_for_selector("#plan-result[data-mean]")
    bench.page.click("#changes summary")
    for rule in ("[name=h17]", "[name=decks][value='1']", "[value=france]", "[value='6:5']"):
        with bench.tracing("RunTask") as tasks:
            bench.page.evaluate(CHANGE, [rule, None])
        print(f"planner, {rule}: {sum(tasks):.0f} ms in all, longest task {tasks[-1]:.0f} ms")
        times = {}
        for field, text in TYPED:
            with bench.tracing("RunTask") as tasks:
                bench.page.evaluate(CHANGE, [f"#evening [name={field}]", text])
            times[f"{field}={text}"] = sum(tasks)
        worst = max(times, key=times.__getitem__)
        print(f"  a field: median {median(times.values()):.0f} ms, {worst} {times[worst]:.0f} ms")


def time_shoe(bench: Bench) -> None:
    """Every step of a shoe with four others, on a next visit, with a reload half-way."""
    for _ in range(2):
        bench.visit("rules=vegas", "training")
    with bench.tracing("RunTask") as tasks:
        bench.page.click("[data-exercise=table]")
        bench.page.check("[name=others][value='4']")
        bench.page.click("#lesson [data-action=start]")
        bench.page.evaluate(COUNT, "Manche 8")
    print(f"a shoe, up to round 8: longest task {tasks[-1]:.0f} ms", flush=True)
    bench.visit("rules=vegas", "training")
    with bench.tracing("RunTask") as tasks:
        bench.page.click("[data-exercise=table]")
        bench.page.click("#lesson .primary[data-action=resume]")
        bench.page.evaluate(COUNT, "the end")
    print(f"resumed, up to its report: longest task {tasks[-1]:.0f} ms")


def time_engine(bench: Bench, name: str, splits: bool) -> None:
    times = {}
    for hand in combinations_with_replacement(VALUES, 1 if name == "classic" else 2):
        for up in VALUES:
            call = f"engine({name!r}, {hand}, {up}, {splits and len(set(hand)) == 1})"
            times[f"{hand} against {up}"] = bench.python(call)[1]
    worst = max(times, key=times.__getitem__)
    print(
        f"{name}{', with splits' * splits}: {len(times)} hands,"
        f" median {median(times.values()):.1f} ms, worst {times[worst]:.0f} ms for {worst}"
    )


def time_oracle(bench: Bench) -> None:
    for hand, up in SLOW + ORDINARY:
        fast, slow = [], []
        for _ in range(3):
            bench.python("import gc; gc.collect(); bank._banks.clear()")
            fast.append(bench.python(f"engine('vegas', {hand}, {up})"))
            slow.append(bench.python(f"plain('vegas', {hand}, {up})"))
        engine, plain = (min(time for _, time in runs) for runs in (fast, slow))
        print(
            f"{hand} against {up}: plain {plain:.0f} ms, engine {engine:.0f} ms with its set-up,"
            f" {plain / engine:.0f} times faster, within {abs(fast[0][0] - slow[0][0]):.0e}"
        )


def time_against(bench: Bench, commit: str) -> None:
    def git(*words: str) -> str:
        return subprocess.check_output(["git", *words], cwd=ROOT, encoding="utf-8")

    paths = git("ls-tree", "-r", "--name-only", commit, "py/tapis/blackjack").split()
    sources = {path: git("show", f"{commit}:{path}") for path in paths}
    bench.python(f"SOURCES, IN_PYODIDE = {sources!r}, {IN_PYODIDE!r}{EARLIER}")
    for hand, up in [((2, 2), 2), ((2, 2), 1), ((3, 3), 2), ((1, 1), 2), ((8, 8), 6)]:
        asked = f"('vegas', {hand}, {up}, True)"
        calls = f"then['engine']{asked}", f"engine{asked}", f"until_obvious({hand}, {up})"
        runs = [[bench.python(call)[1] for call in calls] for _ in range(9)]
        then, now, obvious = (median(times) for times in zip(*runs, strict=True))
        print(
            f"{hand} against {up}, with its split: {commit} {then:.0f} ms, now {now:.0f} ms"
            f" ({now / then:.2f}), best move known after {obvious:.0f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["page", "planner", "shoe", "engine", "oracle"])
    parser.add_argument("--against", metavar="COMMIT")
    options = parser.parse_args()
    only = "against" if options.against else options.only
    with hosting(tuned_site(ROOT)) as host, chromium() as browser:
        print(f"Chromium {browser.version}")
        bench = Bench(browser, host.url)
        if only in (None, "page"):
            time_page(bench)
        if only in (None, "planner"):
            time_planner(bench)
        if only in (None, "shoe"):
            time_shoe(bench)
        bench.visit("rules=vegas&coach=1")
        bench.python((ROOT / "tests/reference/blackjack_oracle.py").read_text("utf-8") + IN_PYODIDE)
        if only in (None, "engine"):
            for name, splits in (("vegas", False), ("vegas", True), ("classic", False)):
                time_engine(bench, name, splits)
        if only in (None, "oracle"):
            time_oracle(bench)
        if options.against:
            time_against(bench, options.against)


if __name__ == "__main__":
    main()

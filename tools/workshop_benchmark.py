"""Times the workshop beside a stock PyScript page: `python run.py tool workshop_benchmark`."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from tapis.host.site import tuned_site
from tapis.workshop.keeping.fragments import write_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.steps import STEPS
from tools.benchmark_start import new_profile, visit, with_stock_page
from tools.browser import ROOT, Host, hosting

Figures = dict[str, list[float]]

THINKING_MS = 1500  # Between two runs.
SETTLED = "localStorage.getItem('tapis-vert.warmed')"  # A first visit's work in the background.
SOLVED = {id: step.solved("fr") for id, step in STEPS.items() if step.solution}
# From the press of a button to the frame in which an element has this attribute.
TIME_A_PRESS = """([action, id, attribute]) => new Promise((resolve) => {
  const [element, start] = [document.getElementById(id), performance.now()];
  const watcher = new MutationObserver(() => {
    const value = element.getAttribute(attribute);
    if (!value) return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve([value, performance.now() - start]));
  });
  watcher.observe(element, { attributeFilter: [attribute] });
  document.querySelector(`[data-action=${action}]`).click();
})"""


def time_run(page: Page, after_ms: int = THINKING_MS) -> float:
    page.wait_for_timeout(after_ms)
    result, milliseconds = page.evaluate(TIME_A_PRESS, ["run", "verdict", "data-result"])
    if result != "pass":
        raise SystemExit(f"{page.url}: {result}")
    return float(milliseconds)


def time_walk(page: Page) -> float:
    page.wait_for_timeout(THINKING_MS)
    return float(page.evaluate(TIME_A_PRESS, ["trace", "trace", "data-line"])[1])


def megabytes(profile: BrowserContext) -> float:
    """The proportional set size of all the browser's processes. Only Linux tells it."""
    profile.pages[-1].wait_for_timeout(3000)
    assert profile.browser
    told = profile.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    files = (Path(f"/proc/{process['id']}/smaps_rollup") for process in told["processInfo"])
    lines = (line for file in files if file.exists() for line in file.read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1000


def time_starts(profile: BrowserContext, host: Host, name: str, figures: Figures) -> Page:
    address = f"{host.url}{name.lower()}.html"
    blank, host.sent = megabytes(profile), 0
    page, milliseconds = visit(profile, address)
    figures[f"{name}, first start (ms)"].append(milliseconds)
    if name != "Stock":
        page.wait_for_function(SETTLED, polling=500, timeout=120_000)
    page.wait_for_timeout(15_000)
    figures[f"{name}, idle memory (MB)"].append(megabytes(profile) - blank)
    figures[f"{name}, on the wire (MB)"].append(host.sent / 1e6)
    page.close()
    page, milliseconds = visit(profile, address)
    figures[f"{name}, next start (ms)"].append(milliseconds)
    return page


def time_steps(page: Page, figures: Figures) -> None:
    page.goto(page.url + write_fragment(Work("", SOLVED)))
    for id in SOLVED:
        page.click(f'#steps a[href="?step={id}"]')
        figures[f"{id}, verdict (ms)"].append(time_run(page))
        figures[f"{id}, walk (ms)"].append(time_walk(page))
    page.click('#steps a[href="?step=blackjack-value"]')
    time_run(page)
    figures["blackjack-value, again at once (ms)"].append(time_run(page, after_ms=0))
    page.click('#steps a[href="?step=memory-player"]')
    page.click("[data-action=reset]")
    figures["memory-player, at random (ms)"].append(time_run(page))


def measure(playwright: Playwright, host: Host, figures: Figures, with_steps: bool) -> None:
    for name in ("Stock", "Workshop"):
        with new_profile(playwright) as profile:
            page = time_starts(profile, host, name, figures)
            if name == "Workshop" and with_steps:
                time_steps(page, figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--starts", action="store_true", help="leave out the verdicts and walks")
    options = parser.parse_args()
    figures: Figures = defaultdict(list)
    with sync_playwright() as playwright, hosting(with_stock_page(tuned_site(ROOT))) as host:
        for _ in range(options.runs):
            measure(playwright, host, figures, not options.starts)
    print("| What | Median | Worst | Over stock's, or a walk over its verdict |\n|---|---|---|---|")
    for name, each in figures.items():
        beside = name.replace("Workshop", "Stock").replace("walk", "verdict")
        ratio = f"{median(each) / median(figures[beside]):.2f}" if beside != name else ""
        print(f"| {name} | {median(each):,.1f} | {max(each):,.1f} | {ratio} |")


if __name__ == "__main__":
    main()

"""Times the workshop beside a stock PyScript page: `python run.py tool workshop_benchmark`."""

import argparse
from collections import defaultdict
from statistics import median

from playwright.sync_api import Page, sync_playwright

from tapis.host.site import tuned_site
from tapis.workshop.fragments import write_fragment
from tapis.workshop.steps import STEPS
from tapis.workshop.work import Work
from tools.benchmark_start import new_profile, visit, with_stock_page
from tools.browser import ROOT, hosting

THINKING_MS = 1500  # Between two runs.
SETTLED = "localStorage.getItem('tapis-vert.warmed')"  # A first visit's work in the background.
# From the press of Run to the frame that shows the verdict.
TIME_A_RUN = """() => new Promise((resolve) => {
  const [verdict, start] = [document.querySelector("#verdict"), performance.now()];
  const watcher = new MutationObserver(() => {
    if (!verdict.dataset.result) return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve([verdict.dataset.result, performance.now() - start]));
  });
  watcher.observe(verdict, { attributeFilter: ["data-result"] });
  document.querySelector("[data-action=run]").click();
})"""


def time_run(page: Page, after_ms: int = THINKING_MS) -> float:
    page.wait_for_timeout(after_ms)
    result, milliseconds = page.evaluate(TIME_A_RUN)
    if result != "pass":
        raise SystemExit(f"{page.url}: {result}")
    return float(milliseconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    times: dict[str, list[float]] = defaultdict(list)
    solutions = write_fragment(Work("", {id: step.solved("fr") for id, step in STEPS.items()}))
    with sync_playwright() as playwright, hosting(with_stock_page(tuned_site(ROOT))) as host:
        for _ in range(parser.parse_args().runs):
            with new_profile(playwright) as profile:
                for name in ("Stock start, first visit", "Stock start"):
                    page, milliseconds = visit(profile, host.url + "stock.html")
                    times[name].append(milliseconds)
                    page.close()
                page, milliseconds = visit(profile, f"{host.url}workshop.html{solutions}")
                times["Workshop start, first visit, both Pythons"].append(milliseconds)
                page.wait_for_function(SETTLED, polling=500, timeout=120_000)
                for id in STEPS:
                    page.click(f'#steps a[href="?step={id}"]')
                    times[id].append(time_run(page))
                page.click('#steps a[href="?step=blackjack-value"]')
                time_run(page)
                times["blackjack-value, again at once"].append(time_run(page, after_ms=0))
                page.click('#steps a[href="?step=memory-player"]')
                page.click("[data-action=reset]")
                times["memory-player, at random"].append(time_run(page))
    print("| What | Median, ms | Worst, ms | Share of a stock start |\n|---|---|---|---|")
    for name, each in times.items():
        share = median(each) / median(times["Stock start"])
        print(f"| {name} | {median(each):,.0f} | {max(each):,.0f} | {share:.0%} |")


if __name__ == "__main__":
    main()

"""Times the exported games beside a stock PyScript page: `python run.py tool benchmark_start`."""

import argparse
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from tapis.host.server import prepared
from tapis.host.site import Site, read_files, tuned_site
from tools.browser import QUIET, ROOT, Host, PagesHandler, hosting

# Each page, and what to click on it, in turn.
PAGES = {
    "stock": ["button"],
    "memory": [f"#tapis td >> nth={card}" for card in range(20)],
    "blackjack": ["#controls button:not([aria-disabled=true]):visible >> nth=0"],
}
SLOW_BYTES_A_SECOND = 20e6 / 8

PROBE = """
window.probe = { handled: [], painted: [] };
new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") probe.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
for (const name of ["instantiate", "instantiateStreaming"]) {
  const usual = WebAssembly[name];
  WebAssembly[name] = async (code, imports) => {
    const result = await usual(code, imports);
    probe.memory ??= imports?.env?.memory ?? (result.instance ?? result).exports.memory;
    return result;
  };
}
addEventListener("click", () => {
  const start = (probe.start = performance.now());
  requestAnimationFrame(() => setTimeout(() => probe.painted.push(performance.now() - start)));
}, true);
addEventListener("click", () => probe.handled.push(performance.now() - probe.start));
"""

Figures = dict[str, list[float]]


class SlowLine(PagesHandler):
    """All connections share one line."""

    lock = threading.Lock()
    free_at = 0.0

    def write_body(self, body: bytes) -> None:
        for start in range(0, len(body), 16384):
            piece = body[start : start + 16384]
            with SlowLine.lock:
                begins = max(SlowLine.free_at, time.monotonic() - 0.005)
                ends = SlowLine.free_at = begins + len(piece) / SLOW_BYTES_A_SECOND
            time.sleep(max(0, ends - time.monotonic()))
            super().write_body(piece)


def with_stock_page(site: Site) -> Site:
    site = site | {"stock.html": (ROOT / "tools/stock.html").read_bytes()}
    for folder, package in (("pyscript", "@pyscript/core/dist"), ("pyodide", "pyodide")):
        files = read_files(ROOT / "node_modules" / package, ["*"])
        site |= {f"stock/{folder}/{n}": c for n, c in files.items() if not n.endswith(".map")}
    for content in site.values():  # A real host has compressed its files beforehand.
        prepared(content, True)
    return site


@contextmanager
def new_profile(playwright: Playwright) -> Iterator[BrowserContext]:
    """A browser with an empty cache on disk, as on a first visit."""
    with tempfile.TemporaryDirectory() as folder:
        profile = playwright.chromium.launch_persistent_context(
            folder, executable_path=shutil.which("chromium"), args=QUIET
        )
        profile.add_init_script(PROBE)
        profile.pages[0].wait_for_timeout(1500)  # The browser's own start-up is not the page's.
        yield profile
        profile.close()


def time_to_ready(page: Page, url: str) -> float:
    page.goto(url, wait_until="commit")
    return float(page.wait_for_function("window.probe?.ready", polling=100).json_value())


def visit(profile: BrowserContext, url: str) -> tuple[Page, float]:
    page = profile.new_page()
    page.wait_for_timeout(500)
    return page, time_to_ready(page, url)


def measure(playwright: Playwright, fast: Host, slow: Host, name: str, figures: Figures) -> None:
    with new_profile(playwright) as profile:
        fast.sent = 0
        page, milliseconds = visit(profile, f"{fast.url}{name}.html")
        figures["First visit (ms)"].append(milliseconds)
        if name != "stock":
            page.evaluate("navigator.serviceWorker.ready")
        page.wait_for_timeout(3000)  # Time for what is done in the background.
        figures["On the wire, offline copy included (MB)"].append(fast.sent / 1e6)
        figures["Next visit, same tab (ms)"].append(time_to_ready(page, page.url))
        page.wait_for_timeout(1000)
        page.close()

        page, milliseconds = visit(profile, f"{fast.url}{name}.html")
        figures["Next visit, new tab (ms)"].append(milliseconds)
        page.wait_for_timeout(1000)
        for target in (PAGES[name] * 20)[:20]:
            page.click(target, force=True)
            page.wait_for_timeout(100)
        handled = page.evaluate("probe.handled")
        figures["Click handled, median (ms)"].append(median(handled))
        figures["Click handled, second worst of 20 (ms)"].append(sorted(handled)[-2])
        figures["Click handled, worst of 20 (ms)"].append(max(handled))
        figures["Click to paint, median (ms)"].append(median(page.evaluate("probe.painted")))
        page.request_gc()
        heap = profile.new_cdp_session(page).send("Runtime.getHeapUsage")["usedSize"]
        python = page.evaluate("probe.memory.buffer.byteLength")
        figures["WebAssembly memory and JavaScript heap (MB)"].append((heap + python) / 1e6)
    with new_profile(playwright) as profile:
        _, milliseconds = visit(profile, f"{slow.url}{name}.html")
        figures["First visit at 20 Mbit/s (ms)"].append(milliseconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    site = with_stock_page(tuned_site(ROOT))
    results: dict[str, Figures] = {name: defaultdict(list) for name in PAGES}
    with sync_playwright() as playwright, hosting(site) as fast, hosting(site, SlowLine) as slow:
        for _ in range(runs):
            for name in PAGES:
                measure(playwright, fast, slow, name, results[name])

    print(f"| Median of {runs} runs (ratio to stock) | {' | '.join(PAGES)} |\n|---|---|---|---|")
    for label, stock in results["stock"].items():
        values = [median(figures[label]) for figures in results.values()]
        cells = [f"{value:,.{0 if value > 99 else 1 if value > 9 else 2}f}" for value in values]
        if not label.startswith("Click"):
            cells[1:] = [
                f"{c} ({v / median(stock):.2f})" for c, v in zip(cells, values, strict=True)
            ][1:]
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()

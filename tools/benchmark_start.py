"""Times the exported games beside a stock PyScript page: `python run.py tool benchmark_start`."""

import argparse
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from tapis.host.server import prepare_all
from tapis.host.site import Site, plain_site, read_files, tuned_site
from tools.browser import QUIET, ROOT, Host, PagesHandler, hosting, plain_server

MOVE = "#controls .primary:not([aria-disabled=true]):visible >> nth=0"
# Each page's address, and what to click on it, in turn.
PAGES = {
    "Stock": ("stock.html", ["button"] * 20),
    "Memory": ("memory.html", [f"#tapis td >> nth={card}" for card in range(20)]),
    "Blackjack": ("blackjack.html", [MOVE] * 20),
    "Casino with coach": ("blackjack.html?rules=vegas&coach=1", [MOVE] * 20),
}
FRAME_MS = 16
SLOW_BYTES_A_SECOND = 20e6 / 8

PROBE = """
performance.setResourceTimingBufferSize(1000);
window.probe = { handled: [], painted: [] };
new MutationObserver(() => {
  if (document.documentElement.dataset.state !== "ready") return;
  probe.ready ??= performance.now();
  probe.requests ??= 1 + performance.getEntriesByType("resource").length;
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
    prepare_all(site)  # A real host has compressed its files beforehand.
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


def time_clicks(page: Page, targets: list[str]) -> list[float]:
    page.wait_for_timeout(1000)
    for target in targets:
        page.click(target, force=True)
        page.wait_for_timeout(100)
    return list(page.evaluate("probe.handled"))


def measure(playwright: Playwright, fast: Host, slow: Host, name: str, figures: Figures) -> None:
    address, targets = PAGES[name]
    with new_profile(playwright) as profile:
        fast.sent = 0
        page, milliseconds = visit(profile, fast.url + address)
        figures["First visit (ms)"].append(milliseconds)
        if name != "Stock":
            page.evaluate("navigator.serviceWorker.ready")
        page.wait_for_timeout(3000)  # Time for what is done in the background.
        figures["On the wire, offline copy included (MB)"].append(fast.sent / 1e6)
        figures["Next visit, same tab (ms)"].append(time_to_ready(page, fast.url + address))
        page.wait_for_timeout(1000)
        page.close()

        page, milliseconds = visit(profile, fast.url + address)
        figures["Next visit, new tab (ms)"].append(milliseconds)
        figures["Click handled, next visit"] += time_clicks(page, targets)
        figures["Click to paint, next visit"] += page.evaluate("probe.painted")
        page.request_gc()
        heap = profile.new_cdp_session(page).send("Runtime.getHeapUsage")["usedSize"]
        python = page.evaluate("probe.memory.buffer.byteLength")
        figures["WebAssembly memory and JavaScript heap (MB)"].append((heap + python) / 1e6)
    with new_profile(playwright) as profile:
        page, milliseconds = visit(profile, slow.url + address)
        figures["First visit at 20 Mbit/s (ms)"].append(milliseconds)
        figures["Click handled, first visit"] += time_clicks(page, targets)


def compare_warm_up(playwright: Playwright, host: Host, runs: int) -> None:
    times: Figures = defaultdict(list)
    for label in ("With", "Without") * runs:
        with new_profile(playwright) as profile:
            if label == "Without":
                profile.add_init_script("window.scheduler = null")
            page, _ = visit(profile, host.url + "memory.html")
            settled = "navigator.serviceWorker.controller && (!scheduler || localStorage[%r])"
            page.wait_for_function(settled % "tapis-vert.warmed", polling=200, timeout=120_000)
            for _ in range(2):
                page.wait_for_timeout(3000)
                page.close()
                page, milliseconds = visit(profile, host.url + "memory.html")
                times[f"{label} the warm-up, time to ready"].append(milliseconds)
                times[f"{label} the warm-up, processor time"].append(processor_time(profile, page))
    for label, found in sorted(times.items()):
        spread = f"from {min(found):.0f} to {max(found):.0f}"
        print(f"{label}: {median(found):.0f} ms, median of {len(found)} next visits ({spread})")


def compare_clone(playwright: Playwright, runs: int) -> None:
    """The checkout's own files under `python -m http.server`, with the runtime beside them."""
    site = with_stock_page(plain_site(ROOT) | read_files(ROOT, ["runtime/*/*"]))
    results: dict[str, Figures] = {name: defaultdict(list) for name in PAGES}
    with tempfile.TemporaryDirectory() as folder, plain_server(site, Path(folder)) as url:
        for name in [*PAGES] * runs:
            with new_profile(playwright) as profile:
                page, milliseconds = visit(profile, url + PAGES[name][0])
                results[name]["First visit (ms)"].append(milliseconds)
                results[name]["Processor time (ms)"].append(processor_time(profile, page))
                results[name]["Requests"].append(page.evaluate("probe.requests"))
    print_tables(results, runs)


def processor_time(profile: BrowserContext, page: Page) -> float:
    """Of the tab's process, in milliseconds. A busy machine changes it less than the clock's."""
    tools = profile.new_cdp_session(page)
    tools.send("Performance.enable")
    metrics = tools.send("Performance.getMetrics")["metrics"]
    return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ProcessTime"))


def rounded(value: float) -> str:
    return f"{value:,.{0 if value > 99 else 1 if value > 9 else 2}f}"


def print_tables(results: dict[str, Figures], runs: int) -> None:
    def row(*cells: str) -> None:
        print(f"| {' | '.join(cells)} |")

    stock, *games = results.values()
    clicks = sorted(label for label in stock if label.startswith("Click"))
    row(f"Median of {runs} runs (ratio to stock)", *results)
    print("|---" * (len(results) + 1) + "|")
    for label in stock:
        if label not in clicks:
            base, values = median(stock[label]), [median(game[label]) for game in games]
            row(label, rounded(base), *(f"{rounded(v)} ({v / base:.2f})" for v in values))
    if not clicks:
        return
    print()
    row("All clicks of all runs", *results)
    print("|---" * (len(results) + 1) + "|")
    for label in clicks:
        times = [figures[label] for figures in results.values()]
        row(f"{label}: median / worst (ms)", *(f"{median(t):.1f} / {max(t):.1f}" for t in times))
        if "handled" in label:
            slow = (f"{sum(ms > FRAME_MS for ms in t)} of {len(t)}" for t in times)
            row(f"{label}: over {FRAME_MS} ms", *slow)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--warm-up", action="store_true", help="only time Memory with and without")
    parser.add_argument("--clone", action="store_true", help="time a clone, not an export")
    options = parser.parse_args()
    runs = options.runs
    if options.clone:
        with sync_playwright() as playwright:
            compare_clone(playwright, runs)
        return
    site = with_stock_page(tuned_site(ROOT))
    results: dict[str, Figures] = {name: defaultdict(list) for name in PAGES}
    with sync_playwright() as playwright, hosting(site) as fast, hosting(site, SlowLine) as slow:
        if options.warm_up:
            compare_warm_up(playwright, fast, runs)
            return
        for _ in range(runs):
            for name in PAGES:
                measure(playwright, fast, slow, name, results[name])
    print_tables(results, runs)


if __name__ == "__main__":
    main()

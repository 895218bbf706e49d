"""Times decks in the exported site: `python run.py tool benchmark_decks`.

Figures are processor time of the page's main thread, from Chromium's own trace, so that a busy
machine changes them little.
"""

import io
import json
import random
from collections.abc import Callable
from functools import partial
from statistics import median

from PIL import Image
from playwright.sync_api import Browser, FilePayload, Page

from tapis import saves
from tapis.decks.drafts import Draft
from tapis.decks.library import VERSION, write_library
from tapis.decks.link import write_fragment
from tapis.host.site import tuned_site
from tools.browser import ROOT, chromium, hosting

GAMES = 15
ROWS = "#deck-preview tbody tr"
SYLLABLES = ["che", "val", "fe", "nê", "tre", "ment", "ro", "sion", "lu", "pa", "con", "dé", "bri"]
FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))"


def word_list(seed: int, pairs: int = 1000) -> str:
    chance = random.Random(seed)
    words = ["".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) for _ in range(9 * pairs)]
    faces = iter(dict.fromkeys(words))
    return "\n".join(f"{next(faces)} ; {next(faces)}" for _ in range(pairs))


def photo(seed: int) -> FilePayload:
    noise = Image.frombytes("RGB", (160, 120), random.Random(seed).randbytes(160 * 120 * 3))
    noise.resize((1600, 1200)).save(file := io.BytesIO(), "JPEG")
    return {"name": f"{seed}.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


class Bench:
    def __init__(self, browser: Browser, url: str) -> None:
        self._browser, self._url = browser, url

    def open(self, fragment: str = "", decks: int = 0) -> Page:
        profile = self._browser.new_context(
            service_workers="block",
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        library = {str(n): Draft(f"Week {n}", word_list(n)).settled() for n in range(decks)}
        stored = json.dumps(saves.dump(VERSION, write_library(library)))
        profile.add_init_script(
            f"localStorage['tapis-vert.memory.library'] = {stored};"
            "window.scheduler = null;"  # No warm-up in the background.
            "window.print = () => { window.printed = true };"
        )
        page = profile.new_page()
        page.goto(f"{self._url}memory.html{fragment}")
        page.wait_for_selector("html[data-state=ready]", timeout=90_000)
        return page

    def tasks(self, page: Page, work: Callable[[], object]) -> list[float]:
        """The milliseconds of each task that `work` causes."""
        page.evaluate(FRAME)
        self._browser.start_tracing(page=page, categories=["toplevel", "__metadata"])
        work()
        page.evaluate(FRAME)
        events = json.loads(self._browser.stop_tracing())["traceEvents"]
        main = {(e["pid"], e["tid"]) for e in events if e["args"].get("name") == "CrRendererMain"}
        return [
            event.get("tdur", 0) / 1000
            for event in events
            if event["name"] == "ThreadControllerImpl::RunTask"
            and (event["pid"], event["tid"]) in main
        ]


def press(page: Page, action: str, until: str) -> None:
    """With no help from Playwright's own scripts, whose time would count."""
    page.evaluate(f"document.querySelector('[data-action={action}]').click()")
    wait(page, until)


def wait(page: Page, until: str) -> None:
    page.evaluate(
        f"new Promise(done => (function look() {{ ({until}) ? done() : setTimeout(look, 40) }})())"
    )


def has_rows(count: int) -> str:
    return f"document.querySelectorAll('{ROWS}').length === {count}"


def new_game(bench: Bench, fragment: str) -> tuple[float, float]:
    """Dealing, and turning the first card, which is when a card of text is first painted."""
    page = bench.open(fragment)

    def deal() -> None:
        page.evaluate("window.before = localStorage['tapis-vert.memory.games']")
        press(page, "again", "localStorage['tapis-vert.memory.games'] !== before")

    def turn() -> None:
        page.evaluate("document.querySelector('#tapis img').click()")

    def do_nothing() -> None:  # What the measuring itself costs.
        page.evaluate("0")
        wait(page, "true")

    runs = [[sum(bench.tasks(page, w)) for w in (deal, turn, do_nothing)] for _ in range(GAMES)]
    page.context.close()
    dealing, turning, idle = map(median, zip(*runs, strict=True))
    return dealing - idle, turning - idle


def opening(bench: Bench, decks: int) -> float:
    page = bench.open(write_fragment(Draft("Linked", word_list(-1)).deck()), decks)
    total = sum(bench.tasks(page, partial(press, page, "decks", has_rows(1000))))
    page.context.close()
    return total


def long_tasks(bench: Bench) -> dict[str, float]:
    page = bench.open(decks=30)
    press(page, "decks", has_rows(1000))
    press(page, "deck-new", has_rows(0))
    page.evaluate("text => navigator.clipboard.writeText(text)", word_list(-1))

    def paste() -> None:
        page.keyboard.press("ControlOrMeta+v")
        wait(page, has_rows(1000))

    def type_at_the_top() -> None:  # Every row of the preview gets another number.
        page.keyboard.press("ControlOrMeta+Home")
        page.keyboard.type("\nabc")
        wait(page, f"document.querySelector('{ROWS}:last-child').textContent.endsWith('1001')")

    found = {
        "Pasting 1,000 pairs": max(bench.tasks(page, paste)),
        "Typing in 1,000 pairs": max(bench.tasks(page, type_at_the_top)),
        "Printing 1,000 pairs": max(
            bench.tasks(page, partial(press, page, "deck-print", "window.printed"))
        ),
    }
    press(page, "deck-new", has_rows(0))
    page.set_input_files("#deck-pictures", [photo(n) for n in range(50)])
    wait(page, has_rows(50))

    def delete() -> None:
        page.evaluate("document.querySelector('#deck-gallery [name=remove]').click()")
        wait(page, has_rows(49))

    found["Deleting one of 50 photos"] = max(bench.tasks(page, delete))
    page.context.close()
    return found


def main() -> None:
    with chromium() as browser, hosting(tuned_site(ROOT)) as host:
        bench = Bench(browser, host.url)
        themed, turning = new_game(bench, "")
        print(f"A new game, themed: {themed:.1f} ms; its first card: {turning:.1f} ms")
        for pairs in (30, 1000):
            link = write_fragment(Draft("Words", word_list(0, pairs)).deck())
            words, turning = new_game(bench, link)
            print(
                f"A new game, from {pairs} pairs of words: {words:.1f} ms ({words / themed:.1f}x); "
                f"its first card: {turning:.1f} ms"
            )
        for decks in (1, 30):
            total = median(opening(bench, decks) for _ in range(3))
            print(f"Opening the editor, with {decks} decks of 1,000 pairs kept: {total:.0f} ms")
        runs = [long_tasks(bench) for _ in range(3)]
        for name in runs[0]:
            print(f"{name}, longest task: {max(run[name] for run in runs):.0f} ms")


if __name__ == "__main__":
    main()

"""Times a year of lessons and a full desk: `python run.py tool benchmark_lessons`.

Times run from the start of a repeat visit to the last row drawn. The main thread's figures are
processor time, which a busy machine changes less.
"""

import json
import time
from itertools import count
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser

from tapis.decks.drafts import Draft
from tapis.host.site import tuned_site
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.revision import schedule
from tapis.lessons.session import LessonSession
from tapis.slots import Storage
from tapis.visit import Visit
from tools.benchmark_decks import Bench, wait, word_list
from tools.benchmark_start import with_stock_page
from tools.browser import ROOT, chromium, hosting
from tools.school_year import school_year

RUNS = 5
STOCK_DRAWN = "document.querySelector('html[data-state=ready]')"
DRAWN = "document.querySelector('html[data-state=ready] main:not(:has([aria-busy]))')"


class Opening(NamedTuple):
    """In milliseconds."""

    time: float
    main_thread: float
    longest_task: float


class NoDelay:
    def start(self, milliseconds: float, action: object) -> None: ...

    def cancel(self) -> None: ...


def last_month() -> Visit:
    seeds, then = map(str, count()), time.time() - 30 * 86_400
    return Visit(Storage(), NoDelay(), lambda: next(seeds), time.time, "", clock=lambda: then)


def assignment(week: int) -> Assignment:
    deck = Draft(f"Semaine {week}", word_list(week, 30)).deck()
    return Assignment(deck, (Step.WRITE,), id=f"w{week}", date=1_790_000_000 + week * 604_800)


def lessons(weeks: int) -> Storage:
    visit = last_month()
    for lesson in map(assignment, range(weeks)):
        session = LessonSession(visit, lesson.deck, lesson)
        while session.drill:
            session.answer(session.questions[session.drill.waiting[0]].answer.text)
        schedule(session)
    return visit.storage


def opening(browser: Browser, url: str, address: str, storage: Storage) -> Opening:
    profile = browser.new_context(service_workers="block", reduced_motion="reduce")
    profile.add_init_script("window.scheduler = null")  # No warm-up in the background.
    page = profile.new_page()
    page.goto(f"{url}credits.html")
    stored = {f"tapis-vert.{key}": value for key, value in storage.values.items()}
    page.evaluate("text => { Object.assign(localStorage, JSON.parse(text)) }", json.dumps(stored))

    times: list[float] = []

    def load() -> None:
        page.goto(f"{url}{address}")
        wait(page, STOCK_DRAWN if address == "stock.html" else DRAWN)
        times.append(page.evaluate("performance.now()"))

    runs = [Bench(browser, url).tasks(page, load) for _ in range(1 + RUNS)][1:]
    profile.close()
    work, longest = median(map(sum, runs)), median(map(max, runs))
    return Opening(median(times[1:]), work, longest)


def main() -> None:
    pages = {"A stock PyScript page": ("stock.html", Storage())}
    for weeks in (1, 40):
        pages[f"Revision, {weeks} lessons of 30 words"] = "lesson.html?revise=1", lessons(weeks)
    pages["The desk, empty"] = "teacher.html", Storage()
    year = school_year(last_month(), 150, 40)
    for view in ("home", "marks"):
        pages[f"The desk's {view}, 150 pupils by 40 assignments"] = (
            f"teacher.html?view={view}",
            year,
        )
    with chromium() as browser, hosting(with_stock_page(tuned_site(ROOT))) as host:
        stock = None
        for name, (address, storage) in pages.items():
            each = opening(browser, host.url, address, storage)
            stock = stock or each
            print(
                f"{name}: {each.time:.0f} ms ({each.time / stock.time:.2f}); main thread "
                f"{each.main_thread:.0f} ms; longest task {each.longest_task:.0f} ms"
            )


if __name__ == "__main__":
    main()

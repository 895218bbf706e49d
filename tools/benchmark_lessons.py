"""Times a year of lessons and a full desk: `python run.py tool benchmark_lessons`.

Times run from the start of a repeat visit to the last row drawn. The main thread's figures are
processor time, which a busy machine changes less.
"""

import json
import time
from functools import partial
from itertools import count
from statistics import median

from playwright.sync_api import Browser

from tapis.decks.drafts import Draft
from tapis.host.site import tuned_site
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.revision import schedule
from tapis.lessons.session import LessonSession
from tapis.slots import Storage
from tapis.visit import Visit
from tools.benchmark_decks import Bench, wait, word_list
from tools.browser import ROOT, chromium, hosting
from tools.school_year import school_year

RUNS = 5
DRAWN = "document.querySelector('html[data-state=ready] main:not(:has([aria-busy]))')"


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


def opening(browser: Browser, url: str, address: str, storage: Storage) -> str:
    profile = browser.new_context(service_workers="block", reduced_motion="reduce")
    profile.add_init_script("window.scheduler = null")  # No warm-up in the background.
    page = profile.new_page()
    page.goto(f"{url}credits.html")
    stored = {f"tapis-vert.{key}": value for key, value in storage.values.items()}
    page.evaluate("text => { Object.assign(localStorage, JSON.parse(text)) }", json.dumps(stored))

    times: list[float] = []

    def load() -> None:
        page.goto(f"{url}{address}")
        wait(page, DRAWN)
        times.append(page.evaluate("performance.now()"))

    runs = [Bench(browser, url).tasks(page, load) for _ in range(1 + RUNS)][1:]
    profile.close()
    work, longest = median(map(sum, runs)), median(map(max, runs))
    return f"{median(times[1:]):.0f} ms; main thread {work:.0f} ms; longest task {longest:.0f} ms"


def main() -> None:
    with chromium() as browser, hosting(tuned_site(ROOT)) as host:
        timed = partial(opening, browser, host.url)
        for weeks in (1, 40):
            print(
                f"Revising, with {weeks} lessons of 30 words:",
                timed("lesson.html?revise=1", lessons(weeks)),
            )
        for pupils, weeks in ((0, 0), (150, 40)):
            storage = school_year(last_month(), pupils, weeks)
            for view in ("home", "marks"):
                figures = timed(f"teacher.html?view={view}", storage)
                print(f"The desk's {view}, with {pupils} pupils by {weeks} assignments:", figures)


if __name__ == "__main__":
    main()

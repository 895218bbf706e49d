"""What keeps Python's optimised machine code in Chromium. Nothing here is timed."""

from tests.pages.support import stored


def test_the_warm_up_runs_to_its_end(visit):
    page = visit("memory.html")
    page.evaluate("scheduler = keptScheduler; tapis.warmUp(JSON.parse(build.textContent))")
    assert stored(page, "warmed")["version"] == 1

"""What keeps Python's optimised machine code in Chromium. Nothing here is timed."""

from tests.pages.support import Visitor, stored
from tools.browser import launch

LOOP = "python._module.__PyEval_EvalFrameDefault"


def test_varied_work_does_not_undo_the_optimised_evaluation_loop(playwright, host):
    with launch(playwright, "--js-flags=--allow-natives-syntax") as browser:
        page = Visitor(browser, host.url).open("memory.html")
        page.evaluate("async () => { window.python = await tapis.pyodide }")
        busy = "python.runPython('for _ in range(999): pass')"
        page.wait_for_function(f"{busy}, %IsTurboFanFunction({LOOP})")
        page.evaluate("[...python.pyimport('tapis_warm_up').steps()]")
        assert page.evaluate(f"%WasmDeoptsExecutedForFunction({LOOP})") == 0


def test_the_warm_up_runs_to_its_end(visit):
    page = visit("memory.html")
    page.evaluate("scheduler = keptScheduler; tapis.warmUp(JSON.parse(build.textContent))")
    assert stored(page, "warmed")["version"] == 1

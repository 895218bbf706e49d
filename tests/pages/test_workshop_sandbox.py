from functools import partial

import pytest
from playwright.sync_api import expect

from tapis.workshop.keeping.fragments import write_fragment
from tapis.workshop.keeping.work import Work
from tests.pages.engines import page_in, until
from tests.pages.support import press
from tests.pages.workshop_support import ALL_REFUSED, code_in, escapes, file, run, solution

VALUE = solution("blackjack-value")
LIBRARY = "import math, itertools, collections, statistics, fractions, datetime, re, string\n"


def test_code_reaches_nothing_and_whatever_runs_away_is_stopped(visitor, host):
    page = visitor.open("workshop.html?step=blackjack-value")
    assert run(page, LIBRARY + escapes(host.url) + VALUE) == {"result": "pass"}
    assert page.text_content("#output") == ALL_REFUSED

    ours = "print('é'.encode('cp1252'))\nimport tapis.workshop.steps"
    assert run(page, ours) == {"result": "error", "line": "2"}

    assert run(page, "while True: print('spam')") == {"result": "stopped"}
    expect(page.locator("#verdict")).to_contain_text("Il en était à la ligne 1")
    assert len(page.text_content("#output")) < 11_000
    assert run(page, "x = []\nwhile True: x.append('x' * 10**7)") == {
        "result": "error",
        "line": "2",
    }
    assert run(page, "import js\nwhile True: js.postMessage('pass')") == {"result": "stopped"}

    # A busy loop would use up its work, and stop by itself, before the press.
    page.set_input_files("#code-file", file("import time\nprint('go')\nwhile True: time.sleep(1)"))
    press(page, "run")
    expect(page.locator("#output")).to_have_text("go")
    assert page.get_attribute("#verdict", "data-result") is None
    press(page, "stop")
    expect(page.locator("#verdict[data-result=stopped]")).to_contain_text("Vous avez arrêté")

    deaf = "import time\ntime.sleep(60)"  # No interruption reaches it: its worker is ended.
    assert (run(page, deaf), code_in(page)) == ({"result": "stopped"}, deaf)
    assert run(page, VALUE) == {"result": "pass"}
    assert [path for path in host.asked if "leak" in path] == []
    visitor.problems[:] = [problem for problem in visitor.problems if "leak" not in problem]


IGNORE_THE_POLICY = """{
  const { set } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "srcdoc");
  Object.defineProperty(HTMLIFrameElement.prototype, "srcdoc", {
    set(text) { set.call(this, text.replace(/<meta.*?>/, "")) },
  });
}"""


def test_a_browser_that_cannot_keep_code_apart_runs_nothing(visit):
    page = visit("workshop.html", before=IGNORE_THE_POLICY)
    page.set_input_files("#code-file", file("print('ran')"))
    press(page, "run")
    expect(page.locator("#verdict")).to_contain_text("ne sait pas tenir votre code à l’écart")
    assert (page.text_content("#output"), page.get_attribute("#verdict", "data-result")) == (
        "",
        None,
    )


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_other_engines_run_code_apart_and_stop_it(engine, playwright, host):
    code = {
        "blackjack-value": escapes(host.url) + VALUE,
        "blackjack-total": "while True: pass",
        "blackjack-hit": "def carte(): carte()",
        "blackjack-stand": "x = []\nwhile True: x.append('x' * 10**7)",
        "memory-player": solution("memory-player"),
    }
    with page_in(engine, playwright) as page:

        def result(step):
            page.click(f'#steps a[href="?step={step}"]')
            page.click("[data-action=run]")
            return until(lambda: page.evaluate("verdict.dataset.result"))

        page.goto(f"{host.url}workshop.html{write_fragment(Work('', code))}")
        until(lambda: page.evaluate("document.documentElement.dataset.state") == "ready")
        assert result("memory-player") == "pass"
        assert page.evaluate("verdict.dataset.score") == "15.644"
        assert result("blackjack-total") == "stopped"
        assert result("blackjack-hit") == result("blackjack-stand") == "error"
        assert result("blackjack-value") == "pass"
        assert page.evaluate("document.querySelector('#output').textContent") == ALL_REFUSED
    assert [path for path in host.asked if "leak" in path] == []


def test_all_but_run_works_while_the_sandbox_is_on_its_way(visitor):
    def hold(name, route, _=None):
        held[name] = route

    held = {}
    for name in ("pyodide.asm.wasm", "python_stdlib.zip"):
        visitor.profile().route(f"**/{name}", partial(hold, name), times=1)
    page = visitor.open("workshop.html?step=blackjack-hit", state="loading")
    expect(page.locator("#statement-blackjack-hit .task").first).to_be_visible()
    held["pyodide.asm.wasm"].continue_()
    expect(page.locator("#preparing progress")).to_be_visible(timeout=60_000)
    press(page, "hint")
    expect(page.locator(".hints > p:visible")).to_have_count(1)
    press(page, "carte")
    expect(page.locator("#main-joueur img")).to_have_count(2)
    press(page, "run")
    press(page, "stop")
    expect(page.locator("#verdict")).to_have_attribute("data-result", "stopped")
    assert page.get_attribute("html", "data-state") == "loading"
    held["python_stdlib.zip"].continue_()
    assert run(page)["result"] == "fail"

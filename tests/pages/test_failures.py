"""Whatever goes wrong, the page names the cause and never waits for ever."""

import threading
from http import HTTPStatus

import pytest
from playwright.sync_api import expect

from tapis.host.server import TYPES
from tests.pages.blackjack_support import finish_round
from tests.pages.memory_player import card, expect_outcome, play_from_memory, states, turn
from tests.pages.support import Visitor, assert_accessible, press, wait_for_state
from tools.browser import ROOT, PagesHandler, hosting

CACHED = {"Cache-Control": "max-age=600"}
# The loader counts quiet seconds with setInterval. Here the test gives the ticks.
TICKS = "window.setInterval = (tick) => { window.tick = tick; };"


class Faulty(PagesHandler):
    """Spoils, in the way `server.fault` says, the files whose path holds `server.victim`."""

    def send_file(self, name, content):
        host = self.server
        fault = host.fault if host.victim in name else None
        kind = TYPES.get("." + name.rpartition(".")[2], "text/plain")
        if fault is None:
            super().send_file(name, content)
        elif fault == "missing":
            self.answer(HTTPStatus.NOT_FOUND, b"", {})
        elif fault == "type":
            self.answer(HTTPStatus.OK, content, {"Content-Type": "text/plain"})
        elif fault == "short":
            self.answer(
                HTTPStatus.OK, content[: len(content) // 2], {"Content-Type": kind, **CACHED}
            )
        elif fault == "refused":
            self.close_connection = True
        else:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.close_connection = True
            third = len(content) // 3 + 1
            for start in range(0, len(content), third):
                self.wfile.write(content[start : start + third])
                if fault == "cut" or not host.flow.acquire(timeout=60):
                    return


@pytest.fixture
def spoil(browser, site):
    with hosting(site, Faulty) as host:
        visitor, host.flow = Visitor(browser, host.url), threading.Semaphore(0)

        def open_spoiled(victim, fault, path="memory.html", **options):
            host.victim, host.fault = victim, fault
            return visitor.open(path, **options), host

        yield open_spoiled
        host.flow.release(3)
        visitor.leave()


@pytest.mark.parametrize(
    ("victim", "fault", "words"),
    [
        (".wasm", "missing", "pyodide.asm.wasm (HTTP 404) a échoué"),
        (".wasm", "refused", "pyodide.asm.wasm a échoué"),
        (".wasm", "cut", "pyodide.asm.wasm a été coupé"),
        (".wasm", "short", "pyodide.asm.wasm a été coupé"),
        ("asm.js", "type", "pyodide.asm.js avec un mauvais type MIME"),
        ("asm.js", "short", "pyodide.asm.js a été coupé"),
        ("pyscript/core-", "missing", "core.js a échoué"),
        ("pyscript/error", "missing", "PyScript a échoué"),
        ("code/interpreter", "missing", "PyScript a échoué"),
        ("code/first", "missing", "(HTTP 404) a échoué"),
        ("code/runtime", "cut", ".bin a été coupé"),
        ("code/memory", "short", ".bin a été coupé"),
        ("carte3.png", "missing", "carte3.png a échoué"),
    ],
)
def test_a_bad_download_is_named(spoil, victim, fault, words):
    page, _ = spoil(victim, fault, state="failed")
    expect(page.locator("#failure")).to_contain_text(words)
    expect(page.locator("#loading")).to_be_hidden()
    expect(page.locator("#failure button")).to_be_focused()


@pytest.mark.parametrize(("path", "fault"), [("memory.html", "cut"), ("blackjack.html", "short")])
def test_trying_again_works(spoil, path, fault):
    page, host = spoil(".wasm", fault, f"{path}?lang=en", state="failed")
    expect(page.locator("#failure")).to_contain_text("was cut short")
    assert_accessible(page)
    host.fault = None
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_for_state(page)


def test_a_stall_is_a_failure_but_a_slow_line_is_not_and_the_first_click_is_kept(spoil):
    page, host = spoil(".wasm", "slow", before=TICKS, state="loading")
    quiet = "seconds => { while (seconds--) tick(); return document.documentElement.dataset.state }"
    progress = "least => document.querySelector('progress').value > least"
    turn(page, 7, 8)
    page.wait_for_function(progress, arg=0.35)
    assert page.evaluate(quiet, 14) == "loading"
    host.flow.release()
    page.wait_for_function(progress, arg=0.65)
    assert page.evaluate(quiet, 14) == "loading"
    assert page.evaluate(quiet, 15) == "failed"
    expect(page.locator("#failure")).to_contain_text("n’avance plus")
    host.flow.release(2)
    expect(card(page, 7)).to_have_attribute("data-etat", "1")
    assert sum(states(page)) == 1
    expect(page.locator("#failure")).to_be_hidden()


def test_a_feature_that_cannot_be_downloaded_leaves_the_game_playing(spoil):
    page, host = spoil("memory.settings", "missing")
    press(page, "settings")
    expect(page.locator("#notices")).to_contain_text("a échoué")
    turn(page, 0)
    assert sum(states(page)) == 1
    host.fault = None
    press(page, "settings")
    expect(page.locator("#settings")).to_be_visible()


@pytest.mark.parametrize("path", ["memory.html", "blackjack.html"])
def test_no_webassembly_no_javascript_and_no_server(visitor, path):
    page = visitor.open(path, before="delete window.WebAssembly", state="failed")
    expect(page.locator("#failure")).to_contain_text("WebAssembly est absent")
    expect(page.locator("#failure button")).to_be_hidden()

    page = visitor.context.browser.new_page()
    page.goto((ROOT / path).as_uri())
    expect(page.locator("#failure")).to_contain_text("python run.py")
    page.close()
    visitor.leave()

    page = visitor.open(path, java_script_enabled=False, state=None)
    assert "JavaScript est désactivé" in page.inner_text("main")
    assert not page.is_visible("#loading")


def test_a_python_error_gives_a_plain_message(visitor):
    page = visitor.open("memory.html")
    page.evaluate("document.querySelector('#moves').remove()")
    turn(page, 0)
    wait_for_state(page, "failed")
    expect(page.locator("#failure")).to_contain_text("code Python (LookupError)")
    assert "Traceback" not in page.inner_text("body")
    assert "Traceback" in visitor.problems.pop()


def refusing(name):
    refusal = "{ configurable: true, get() { throw new Error() } }"
    return f"Object.defineProperty(window, '{name}', {refusal});"


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (refusing("localStorage") + refusing("indexedDB"), "rien ne sera conservé"),
        ("Storage.prototype.setItem = () => { throw new Error('full') }", "rien ne sera conservé"),
        ("IDBFactory.prototype.open = () => { throw new Error() }", "ne seront pas conservées"),
    ],
)
def test_both_games_play_without_storage_and_say_so_once(visit, script, words):
    page = visit("memory.html?pairs=2", before=script)
    play_from_memory(page, lambda number: turn(page, number))
    expect_outcome(page)
    other = visit("blackjack.html", before=script)
    assert finish_round(other) in ("win", "tie", "loss")
    for tab in (page, other):
        expect(tab.locator("#notices p")).to_have_count(1)
        expect(tab.locator("#notices")).to_contain_text(words)


def test_python_stays_on_the_browsers_own_stack(visit):
    """On a stack of its own, Chromium's heap sampler crashes the tab, though only now and then."""
    ask = "async code => (await tapis.pyodide).runPythonAsync(code)"
    code = "from pyodide.ffi import can_run_sync; can_run_sync()"
    assert not visit("blackjack.html").evaluate(ask, code)

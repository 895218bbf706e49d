"""Whatever goes wrong, the page names the cause and never waits for ever."""

import re
import threading
from http import HTTPStatus

import pytest
from playwright.sync_api import expect

from tapis.host.server import TYPES
from tapis.host.site import tuned_site
from tests.pages.blackjack_support import finish_round
from tests.pages.libraries_support import run_python
from tests.pages.memory_player import card, expect_outcome, play_from_memory, states, turn
from tests.pages.support import (
    HELD_TIMERS,
    Visitor,
    assert_accessible,
    keep_notices,
    open_settings,
    press,
    ring,
    stored,
    wait_for_state,
)
from tests.visits import read_backup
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
        ("code/py-web.memory", "short", ".bin a été coupé"),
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


def test_a_stalled_picture_is_named(spoil):
    path = "memory.html?theme=animals&pairs=32"
    page, _ = spoil("animals/9.png", "slow", path, before=HELD_TIMERS, state="loading")
    page.wait_for_function("window.held?.size")
    ring(page)
    wait_for_state(page, "failed")
    expect(page.locator("#failure")).to_contain_text(".png a échoué")


def test_a_feature_that_cannot_be_downloaded_leaves_the_game_playing(spoil):
    page, host = spoil("memory.features.settings", "missing")
    press(page, "settings")
    expect(page.locator("#notices")).to_contain_text("Le téléchargement a échoué")
    turn(page, 0)
    assert sum(states(page)) == 1
    host.fault = None
    press(page, "settings")
    expect(page.locator("#settings")).to_be_visible()
    expect(page.locator("#notices p")).to_have_count(0)


def test_after_a_new_release_a_missing_feature_offers_the_reload(browser, site):
    (old,) = [name for name in site if "memory.features.settings" in name]
    release = re.search(rb'"release": "(\w+)"', site["memory.html"])[1]
    with hosting(site) as host:
        visitor = Visitor(browser, host.url)
        page = visitor.open("memory.html")
        host.site = {name: content for name, content in site.items() if name != old}
        host.site["memory.html"] = site["memory.html"].replace(release, b"newer")
        press(page, "settings")
        expect(page.locator("#new-release")).to_contain_text("mis à jour")
        assert_accessible(page)
        page.get_by_role("button", name="Plus tard").click()
        expect(page.locator("#notices")).to_contain_text("une fois la page rechargée")
        turn(page, 0)
        press(page, "settings")
        with page.expect_navigation():
            page.get_by_role("button", name="Recharger").click()
        wait_for_state(page)
        assert page.evaluate("JSON.parse(build.textContent).release") == "newer"
        assert states(page)[0] == 1
        visitor.leave()


def test_a_sandboxed_frame_is_told_what_it_lacks(browser, site):
    frame = '<iframe src="memory.html" width="800" height="600" sandbox="{}"></iframe>'
    frames = frame.format("allow-scripts") + frame.format("allow-scripts allow-same-origin")
    with hosting(site | {"course.html": frames.encode()}) as host:
        visitor = Visitor(browser, host.url)
        isolated, allowed = visitor.open("course.html", state=None).frames[1:]
        expect(isolated.locator("#failure")).to_contain_text("allow-same-origin")
        wait_for_state(allowed)
        visitor.leave()


def test_if_python_dies_the_page_says_so_and_a_reload_resumes(visitor):
    page = visitor.open("memory.html")
    turn(page, 0)
    kill = "code => void tapis.pyodide.then(python => python.runPythonAsync(code))"
    page.evaluate(kill, "import os; os.abort()")
    expect(page.locator("#failure")).to_contain_text("arrêté net")
    with page.expect_navigation():
        page.get_by_role("button", name="Recharger").click()
    wait_for_state(page)
    assert states(page)[0] == 1
    page.evaluate(kill, "import json; json.loads('[' * 100_000)")
    expect(page.locator("#failure")).to_contain_text("arrêté net")
    visitor.leave()
    visitor.problems.clear()


def test_a_minimal_page_runs_its_scripts_and_names_missing_markup(browser):
    scripts = "".join(
        f'<script src="js/{n}.js"></script>' for n in ("failure", "downloads", "loader")
    )
    html = f"""<!doctype html><meta charset=utf-8>{scripts}<h1></h1>
      <script type=py config=pyscript.toml>import pyscript; pyscript.document.title = "1"</script>
      <script src="small.py" type=py></script><script src="js/language.js"></script>"""
    code = "from pyscript import window; window.tapis.started(); window.tapis.fail('markup', '#a')"
    site = tuned_site(ROOT, {"small.html": html.encode(), "small.py": code.encode()})
    with hosting(site) as host:
        visitor = Visitor(browser, host.url)
        page = visitor.open("small.html", state="failed")
        expect(page.locator("#failure")).to_contain_text("HTML de cette page : #a")
        assert page.title() == "1"
        assert [problem for problem in visitor.problems if "404" not in problem] == []
        visitor.leave()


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
    run_python(page, "from tapis.memory.rules import Memory; del Memory.turn_card")
    turn(page, 0)
    wait_for_state(page, "failed")
    expect(page.locator("#failure")).to_contain_text("code Python (AttributeError)")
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
    page = visit("memory.html?pairs=2", before=HELD_TIMERS + script)
    keep_notices(page)
    play_from_memory(page, lambda number: turn(page, number))
    ring(page)
    expect_outcome(page)
    other = visit("blackjack.html", before=script)
    keep_notices(other)
    assert finish_round(other) in ("win", "tie", "loss")
    for tab in (page, other):
        expect(tab.locator("#notices p")).to_have_count(1)
        expect(tab.locator("#notices")).to_contain_text(words)


def test_not_saved_stays_in_view_until_it_is_and_a_file_takes_what_was_refused(visit):
    page = visit("memory.html", before="window.now = 0; performance.now = () => now;")
    page.evaluate("""() => {
      window.setItem = Storage.prototype.setItem;
      Storage.prototype.setItem = () => { throw new Error("full") };
    }""")
    turn(page, 7)
    page.evaluate("now = 60_000")
    press(page, "help")
    expect(page.locator("#help #notices")).to_contain_text("Non enregistré")
    with page.expect_download() as download:
        press(page, "backup-save")
    games = read_backup(download.value.path().read_bytes()).values["memory.games"]
    assert '"turned":[7]' in games
    press(page, "close")
    expect(page.locator("#message #notices")).to_be_visible()  # The table has made room for it.
    page.evaluate("void (Storage.prototype.setItem = setItem)")
    turn(page, 8)
    expect(page.locator("#notices p")).to_have_count(0)
    assert stored(page, "under-way")["notes"][0]["kind"] == "memory"


def test_a_pictures_failed_download_is_forgotten_once_it_has_come(spoil):
    page, host = spoil("carte11.png", "missing")
    open_settings(page)
    page.check("[name=pairs][value='12']")
    press(page, "start")
    expect(page.locator("#notices")).to_contain_text("Le téléchargement a échoué")
    host.fault = None
    press(page, "start")
    expect(page.locator("#tapis img")).to_have_count(24)
    expect(page.locator("#notices p")).to_have_count(0)


def test_python_stays_on_the_browsers_own_stack(visit):
    """On a stack of its own, Chromium's heap sampler crashes the tab, though only now and then."""
    ask = "async code => (await tapis.pyodide).runPythonAsync(code)"
    code = "from pyodide.ffi import can_run_sync; can_run_sync()"
    assert not visit("blackjack.html").evaluate(ask, code)

"""The checkout itself as a site, and the library that an export trims."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tapis.host.runtime import fetch_runtime
from tapis.host.server import Handler
from tapis.host.site import plain_site
from tapis.host.wheels import fetch_libraries
from tests.pages.libraries_support import RESULT, WORK, run_python
from tests.pages.memory_player import states, turn
from tests.pages.support import Visitor, press, reload, wait_for_state
from tests.pages.workshop_support import run
from tools.browser import ROOT, hosting

CDN = "https://cdn.jsdelivr.net/npm/"
PINNED = {"pyodide@314.0.8/": "pyodide/", "@pyscript/core@0.7.31/": "@pyscript/core/"}


@pytest.fixture
def checkout(browser, tmp_path):
    """A copy of the site's sources under `python -m http.server`."""
    fetch_libraries(ROOT)
    for name, content in plain_site(ROOT).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-um", "http.server", "0", "--bind", "127.0.0.1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as server:
        visitor = Visitor(browser, server.stdout.readline().split("(")[1].split(")")[0])
        yield visitor
        visitor.leave()
        server.terminate()


def test_a_plain_server_plays_and_shows_an_edit(checkout, tmp_path):
    shutil.copytree(fetch_runtime(ROOT), tmp_path / "runtime")
    page = checkout.open("memory.html")
    press(page, "hood")
    expect(page.locator("#hood-source")).to_contain_text("def turn_card")
    assert run_python(page, WORK) == RESULT
    assert run(checkout.open("workshop.html?step=blackjack-player"))["result"] == "pass"
    source = tmp_path / "py/tapis/web/memory/views/narration.py"
    source.write_text(source.read_text("utf-8").replace("Retournez deux", "Modifié"), "utf-8")
    reload(page)
    expect(page.locator("#said")).to_contain_text("Modifié")
    assert checkout.problems == []

    source.write_text("raise ValueError")
    page.reload()
    wait_for_state(page, "failed")
    expect(page.locator("#failure")).to_contain_text("code Python")
    assert "Traceback" not in page.inner_text("body")


def test_without_the_runtime_the_pinned_versions_come_from_the_cdn(checkout):
    asked = set()

    def answer(route):
        path = route.request.url.removeprefix(CDN)
        (pin,) = [pin for pin in PINNED if path.startswith(pin)]
        asked.add(pin)
        file = ROOT / "node_modules" / path.replace(pin, PINNED[pin])
        kinds = {".wasm": "application/wasm", ".js": "text/javascript", ".mjs": "text/javascript"}
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": kinds.get(file.suffix, "")}
        route.fulfill(body=file.read_bytes(), headers=headers)

    checkout.profile().route(CDN + "**", answer)
    page = checkout.open("blackjack.html?cards=10,23")
    press(page, "stand")
    expect(page.locator("#message")).to_have_attribute("data-outcome", "tie")
    assert asked == set(PINNED)


def test_tapis_serve_is_never_answered_from_the_offline_copy(browser, site):
    with hosting(site, Handler) as host:
        visitor = Visitor(browser, host.url.removesuffix(host.SUB_PATH) + "/")
        page = visitor.open("index.html", state=None, service_workers="allow")
        page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)
        for sent in (site, {}):  # `tapis serve`, then a plain server, which has no sw.js.
            host.site = sent | {"index.html": f"<h1>{len(sent)}</h1>".encode()}
            page.reload()
            expect(page.locator("h1")).to_have_text(str(len(sent)))
        visitor.leave()


def test_the_libraries_load_at_first_use_and_no_sooner(visitor, host):
    host.asked.clear()
    page = visitor.open("blackjack.html")
    assert not re.search("segno|calamine|charset", " ".join(host.asked))
    assert run_python(page, WORK) == RESULT


def test_an_import_that_no_bundle_holds_still_works(visitor):
    page = visitor.open("memory.html")
    code = """
import fractions, tapis.web.memory.features.sounds, traceback, xml.dom.minidom
[str(fractions.Fraction(2, 4)), "é".encode("cp850").hex(), traceback._colorize.decolor("a")]"""
    run = "code => tapis.pyodide.then(python => python.runPython(code).toJs())"
    assert page.evaluate(run, code) == ["1/2", "82", "a"]
    assert any(problem.endswith("python_stdlib.zip") for problem in visitor.problems)
    visitor.problems[:] = [problem for problem in visitor.problems if "unannounced" not in problem]
    turn(page, 0)
    assert sum(states(page)) == 1

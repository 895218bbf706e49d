"""The checkout itself as a site, and the library that an export trims."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tapis.host.runtime import fetch_runtime
from tapis.host.server import Handler
from tapis.host.site import plain_site
from tapis.host.wheels import fetch_libraries
from tests.pages.libraries_support import RESULT, WORK, run_python
from tests.pages.memory_player import expect_outcome, play_from_memory, states, turn
from tests.pages.support import Visitor, press, reload, wait_for_state
from tests.pages.workshop_support import run
from tools.browser import ROOT, hosting, plain_server

CDN = "https://cdn.jsdelivr.net/npm/"
PINS = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
MOST_REQUESTS = 100
COUNT_REQUESTS = """performance.setResourceTimingBufferSize(1000);
new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready")
    window.requests ??= 1 + performance.getEntriesByType("resource").length;
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });"""


@pytest.fixture
def checkout(browser, tmp_path):
    """A copy of the site's sources under `python -m http.server`."""
    fetch_libraries(ROOT)
    with plain_server(plain_site(ROOT), tmp_path) as url:
        visitor = Visitor(browser, url)
        yield visitor
        visitor.leave()


@pytest.fixture
def clone(checkout, tmp_path):
    """With no set-up at all. What npm has fetched stands in for the CDN, at the pinned versions."""

    def answer(route):
        name, version, path = re.match(rf"{CDN}(.+)@([\d.]+)/(.*)", route.request.url).groups()
        file = fetch_runtime(ROOT).with_name("node_modules") / name / path
        kinds = {".wasm": "application/wasm", ".js": "text/javascript", ".mjs": "text/javascript"}
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": kinds.get(file.suffix, "")}
        status = 200 if version == PINS[name] else 410
        route.fulfill(status=status, body=file.read_bytes(), headers=headers)

    shutil.rmtree(tmp_path / "libraries")
    checkout.profile().route(CDN + "**", answer)
    yield checkout
    assert [p for p in checkout.problems if CDN not in p and "404" not in p] == []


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


def test_both_games_play_to_their_end_in_a_bare_clone(clone):
    page = clone.open("memory.html", before=COUNT_REQUESTS)
    assert page.evaluate("requests") <= MOST_REQUESTS
    play_from_memory(page, lambda number: turn(page, number))
    expect_outcome(page)

    page = clone.open("blackjack.html?cards=10,23", before=COUNT_REQUESTS)
    assert page.evaluate("requests") <= MOST_REQUESTS
    press(page, "stand")
    expect_outcome(page, "tie")


def test_every_page_works_in_a_bare_clone(clone):
    for file in ROOT.glob("*.html"):
        if 'type="py"' in file.read_text("utf-8") and file.stem not in ("memory", "blackjack"):
            clone.open(file.name).close()
    assert run(clone.open("workshop.html?step=blackjack-player"))["result"] == "pass"
    expect(clone.open("examples/memory.html", state=None).locator("[data-etat]")).to_have_count(20)
    page = clone.open("examples/blackjack.html", state=None)
    expect(page.locator("#joueur img")).to_have_count(1)


def test_a_library_that_was_not_fetched_names_the_command(clone):
    page = clone.open("memory.html?decks=1")
    page.set_input_files("#deck-file", ROOT / "tests/samples/workbook.xlsx")
    expect(page.get_by_text("python run.py").first).to_be_visible()


def test_a_new_package_needs_no_listing_and_a_failed_download_is_tried_again(clone, tmp_path):
    (package := tmp_path / "py/tapis/new").mkdir()
    (package / "__init__.py").write_text("from .inner import WORD")
    (package / "inner.py").write_text("WORD = 'été'", "utf-8")
    page = clone.open("memory.html")
    assert run_python(page, "from tapis.new import WORD; WORD") == "été"

    page.route("**/web/hood.py", lambda route: route.abort(), times=1)
    press(page, "hood")
    expect(page.locator("#notices")).to_contain_text("téléchargement a échoué")
    clone.problems.clear()
    press(page, "hood")
    expect(page.locator("#hood-source")).to_contain_text("def turn_card")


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

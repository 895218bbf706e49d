"""The service worker and the menu's head start."""

import json
import re
import shutil
from http import HTTPStatus

import pytest
from playwright.sync_api import expect

from tapis.host.imports import Imports
from tapis.host.offline import LATER, is_kept_at_once
from tapis.host.pages import Page
from tapis.host.site import plain_site, tuned_site
from tests.pages.decks_support import open_editor, upload
from tests.pages.engines import until
from tests.pages.libraries_support import RESULT, WORK, run_python
from tests.pages.memory_player import states, turn
from tests.pages.support import (
    SCREENS,
    Visitor,
    assert_accessible,
    assert_fits,
    cut_off,
    press,
    reload,
    stored,
    wait_for_state,
)
from tests.pages.workshop_support import download, file, run
from tests.players.support import Device, learn
from tools.browser import ROOT, PagesHandler, hosting

BUILD = re.compile(rb'id="build">(.*?)</script>')
CONTROLLED = "navigator.serviceWorker.controller"
PICTURE = "fetch('images/carte32.png').then(response => response.blob()).then(blob => blob.size)"
UPDATE = """navigator.serviceWorker.getRegistration().then(async (registration) => {
  const ends = ["activated", "redundant"];
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!ends.includes(worker.state)) await new Promise((end) => (worker.onstatechange = end));
  return worker.state;
})"""

OTHER_LIBRARIES = """
from tapis.libraries import LIBRARIES
from tapis.web.features import fetch_bytes, load_library
for name in LIBRARIES:
    await load_library(name)
import chardet, fsrs, markdown_it
found = chardet.detect("été;cœur".encode("cp1252"), include_encodings=["utf-8", "cp1252"])
table = markdown_it.MarkdownIt().enable("table").parse("a|b\\n-|-\\nc|d")[0]
card, _ = fsrs.Scheduler().review_card(fsrs.Card(), fsrs.Rating.Good)
emoji = await fetch_bytes("runtime/emoji/fr.json")
f"{found['encoding']} {table.type} {card.stability > 0} {b'renard' in emoji}"
"""
LOAD_ALL = """
from tapis.web import features
await features.load_library("fsrs")  # As the lesson does, before its revision.
len([await features.load_feature(name, None) for name in %s])
"""


@pytest.fixture
def installed(browser, site):
    """A visitor who allows service workers, on a host of their own."""
    with hosting(site) as host:
        visitor = Visitor(browser, host.url)
        visitor.profile(service_workers="allow")
        yield visitor, host
        visitor.leave()


@pytest.mark.parametrize("first", ["index.html", "blackjack.html"])
def test_one_visit_is_enough_to_play_offline(installed, first):
    visitor, host = installed
    page = visitor.open(first, state=None)
    page.wait_for_function(CONTROLLED, timeout=60_000)
    manifest = visitor.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == host.url
    asked = [path.removeprefix(host.SUB_PATH) for path in host.asked]
    assert not [path for path in asked if any(part.match(path) for part in LATER.values())]
    assert host.sent < 7_000_000
    cut_off(page, host)
    page.close()

    page = visitor.open("memory.html?theme=animals&pairs=32&lang=en")
    turn(page, 0)
    assert page.locator("#tapis img").first.evaluate("image => image.naturalWidth") == 360
    press(page, "hood")
    expect(page.locator("#hood")).to_be_attached()
    expect(open_editor(page).locator("#deck-preview")).to_be_attached()
    page = visitor.open("blackjack.html?rules=vegas&coach=1&cards=10,9,6,8")
    expect(page.locator("[data-action=hit][data-ev]")).to_be_visible()
    expect(visitor.open("", state=None).locator("h1")).to_have_text("Tapis Vert")
    assert visitor.problems == []


def test_every_feature_and_library_loads_offline_once_its_page_has_been_opened(installed, site):
    visitor, host = installed
    page = visitor.open("memory.html?decks=1")
    until(lambda: page.evaluate("caches.match('editor.html').then(Boolean)"))
    cut_off(page, host)
    page.goto(host.url + "memory.html")
    wait_for_state(page)
    assert run_python(page, WORK) == RESULT
    assert run_python(page, OTHER_LIBRARIES) == "Windows-1252 table_open True True"
    sources = {n: site[n].decode() for n in site if n.startswith("py/tapis/") and n[-3:] == ".py"}
    pages = [Page(name, plain_site(ROOT)) for name in site if re.fullmatch(r"\w+\.html", name)]
    scripts = {p.name: p.python() for p in pages if p.has_loader and p.name != "workshop.html"}
    entries = Imports({n.removeprefix("py/"): text for n, text in sources.items()}).entries(scripts)
    for name in scripts:
        page.goto(host.url + name)
        wait_for_state(page)
        features = [feature for feature, needs in entries.items() if name in needs.pages]
        assert run_python(page, LOAD_ALL % features) == len(features)
    assert "tapis.web.memory.features.settings" in entries
    assert visitor.problems == []


def test_the_workshop_is_kept_once_it_has_been_opened(installed):
    visitor, host = installed
    page = visitor.open("index.html", state=None)
    page.wait_for_function(CONTROLLED, timeout=60_000)
    page.goto(host.url + "workshop.html")
    until(lambda: page.evaluate("caches.match('workshop.html').then(Boolean)"))
    # A new release keeps it too, without being asked. Chromium hands over only once the old worker
    # is idle, so this page must ask nothing of it.
    page.goto(host.url + "credits.html")
    host.site = host.site | {"sw.js": host.site["sw.js"].replace(b'RELEASE = "', b'RELEASE = "2')}
    assert page.evaluate(UPDATE) == "activated"
    cut_off(page, host)

    page.goto(host.url + "workshop.html?step=blackjack-player")
    wait_for_state(page)
    code = "from fractions import Fraction\ndef veut_une_carte(t, b): return t < Fraction(30, 2)"
    assert float(run(page, code)["score"]) == pytest.approx(-0.145659593262, abs=1e-9)
    press(page, "files")
    assert download(page, "save-game").suggested_filename == "mon-blackjack.zip"
    hand_in = download(page, "save-code").path().read_text("utf-8")
    page.goto(host.url + "teacher.html?view=marks")
    wait_for_state(page)
    page.set_input_files("#hand-in-files", file(hand_in))
    press(page, "class-check")
    expect(page.locator("#pupils [data-result=pass]")).to_have_count(1, timeout=60_000)
    assert visitor.problems == []


class Awkward(PagesHandler):
    """Knows few types, like stock nginx or Moodle, and redirects pages, like Cloudflare Pages."""

    def do_GET(self):  # noqa: N802
        path, mark, query = self.path.partition("?")
        if path.endswith(".html"):
            place = path.removesuffix(".html").removesuffix("index") + mark + query
            self.answer(HTTPStatus.PERMANENT_REDIRECT, b"", {"Location": place})
            return
        if f"{path.removeprefix(self.server.SUB_PATH)}.html" in self.server.site:
            self.path = f"{path}.html"
        super().do_GET()

    def send_header(self, name, value):
        if name == "Content-Type" and self.path.endswith((".mjs", ".wasm", ".webmanifest", ".whl")):
            value = "application/octet-stream"
        super().send_header(name, value)


def test_a_host_with_few_types_and_redirected_pages_works_online_and_offline(browser, site):
    with hosting(site, Awkward) as host:
        visitor = Visitor(browser, host.url)
        page = visitor.open("memory.html?pairs=2", service_workers="allow")
        assert page.url == host.url + "memory?pairs=2"
        page.wait_for_function(CONTROLLED, timeout=60_000)
        cut_off(page, host)
        reload(page)
        visitor.open("blackjack.html")
        assert visitor.problems == []
        visitor.leave()


@pytest.fixture
def next_release(tmp_path):
    """The project with a changed sentence, a changed feature and a changed picture."""
    left_out = shutil.ignore_patterns(".git", ".venv", "*cache*", "build", "node_modules", "tests")
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=left_out)
    for package in ("pyodide", "ws", "@pyscript/core/src/stdlib"):
        shutil.copytree(ROOT / "node_modules" / package, copy / "node_modules" / package)
    shutil.copy(
        ROOT / "node_modules/@pyscript/core/package.json", copy / "node_modules/@pyscript/core"
    )
    shutil.copy(copy / "images/favicon.png", copy / "images/carte32.png")
    for name, words in {
        "cards/narration": "Où est sa paire",
        "memory/features/settings": "a new game waits",
    }.items():
        path = copy / f"py/tapis/web/{name}.py"
        path.write_text(path.read_text("utf-8").replace(words, "Nouveau"), "utf-8")
    return tuned_site(copy)


def test_a_new_release_arrives_whole_and_only_on_a_new_page(installed, site, next_release):
    visitor, host = installed
    old = visitor.open("memory.html")
    old.wait_for_function(CONTROLLED, timeout=60_000)
    old.evaluate("caches.open('another site')")
    reload(old)
    turn(old, 0)

    host.asked.clear()
    host.site = next_release | {"images/carte32.png": site["images/carte32.png"]}
    assert old.evaluate(UPDATE) == "redundant"  # A half-published release is not taken.
    host.site = next_release
    assert old.evaluate(UPDATE) == "activated"
    fetched = {path.removeprefix(host.SUB_PATH) for path in host.asked}
    changed = {name for name in next_release if next_release[name] != site.get(name)}
    assert fetched == {name for name in changed if is_kept_at_once(name)}
    assert not [name for name in fetched if "runtime" in name or "first" in name]

    host.asked.clear()
    turn(old, 0)
    expect(old.locator("#said")).to_contain_text("Où est sa paire")
    press(old, "settings")
    expect(old.locator("#settings")).to_be_visible()
    assert old.evaluate(PICTURE) == len(site["images/carte32.png"])

    reload(old)
    expect(old.locator("#said")).to_contain_text("Nouveau")
    assert sum(states(old)) == 1
    assert old.evaluate(PICTURE) == len(next_release["images/carte32.png"])
    assert {path.rpartition("/")[2] for path in host.asked} == {"sw.js"}
    names = old.evaluate("""(async () => {
      for (let tries = 0; tries < 1000 && (await caches.keys()).length > 2; tries++) {
        navigator.serviceWorker.controller.postMessage("tidy");
        await new Promise(requestAnimationFrame);
      }
      return caches.keys();
    })()""")
    assert (len(names), names[0]) == (2, "another site")


def test_the_menu_fits_and_remembers_the_language(visit, site):
    page = visit("index.html", state=None)
    assert_accessible(page)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert_fits(page, "h1, a")
    rules = page.wait_for_selector("script[type=speculationrules]", state="attached")
    assert re.findall(r"\w+\.html", rules.text_content()) == ["memory.html", "blackjack.html"]
    ahead = page.evaluate("JSON.parse(build.textContent).files.join()")
    games = [json.loads(BUILD.search(site[f"{n}.html"])[1]) for n in ("memory", "blackjack")]
    assert set(re.findall(r"[^,]+\.bin", ahead)) == {b for game in games for b in game["bundles"]}
    page.select_option("#language-menu select", "en")  # A low screen has the globe.
    page.click('a[data-page][href^="memory.html"]')
    wait_for_state(page)
    expect(page.locator("#said")).to_have_text("Turn over two cards.")


def test_the_menu_downloads_nothing_ahead_under_save_data(visit):
    saving = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } });"
    page = visit(
        "index.html", before=saving + "window.fetch = () => (window.fetched = true)", state=None
    )
    assert (
        page.evaluate("[window.fetched, document.querySelector('[type=speculationrules]')]")
        == [None] * 2
    )


def test_a_prerendered_game_reads_its_save_only_when_shown(visit):
    prerendering = """
      Object.defineProperty(document, "prerendering", { value: true, configurable: true });
      addEventListener("py:done", () => (window.done = true), true);"""
    waiting = visit("memory.html", before=prerendering, state="loading")
    waiting.wait_for_function("window.done", timeout=60_000)
    assert stored(waiting, "memory.games") is None
    turn(visit("memory.html"), 5)
    waiting.evaluate("document.dispatchEvent(new Event('prerenderingchange'))")
    wait_for_state(waiting)
    assert states(waiting)[5] == 1


def test_words_that_a_backup_brings_are_revised_with_no_network(installed):
    visitor, host = installed
    device = Device("a")
    device.seconds = 1_700_000_000
    learn(device.visit(), 0)
    page = visitor.open("index.html", state=None)
    page.wait_for_function(CONTROLLED, timeout=60_000)
    cut_off(page, host)
    page.goto(host.url + "players.html")
    wait_for_state(page)
    upload(page, "#backup-file", {"backup.json": device.backup()})
    expect(page.locator("#backup-status")).to_contain_text("1 joueur ajouté")
    page.click("#lessons .button")
    expect(page.locator("#prompt span")).to_contain_text("mot0")

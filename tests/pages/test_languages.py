"""A language that is added from one file: every screen in it, and how it is chosen and kept."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tapis.decks.link import write_fragment
from tapis.host.site import tuned_site
from tests.lessons.support import deck_of
from tests.pages.memory_player import pairs, turn
from tests.pages.support import PHONE, Visitor, assert_fits, cut_off, press, stored, wait_for_state
from tests.pages.workshop_support import run
from tests.pseudo_language import copy_sources, fill, lengthened
from tools.browser import ROOT, hosting
from tools.translations.catalogues import Catalogues

# Names, keys, and the labels of the button that switches between French and English.
NOT_SENTENCES = r"Tapis Vert|Hi-Lo|Python|Français|English|Español|FR\b.*|xx|`code`"
LESSON = "lesson.html?steps=list,write" + write_fragment(deck_of([("1", "2"), ("3", "4")], "5"))
# Each page, and what is pressed on it in turn. An empty step closes the dialog.
TOURS = {
    "index.html": [],
    "players.html": [],
    "memory.html?players=2": [
        *("help", "", "settings", "[name=tab][value=options]", "[name=tab][value=records]", ""),
        *("hood", "hood-close", "settings", "decks", "deck-times", "deck-link"),
    ],
    "blackjack.html?rules=vegas&coach=1&cards=40,6,20,9": [
        *("hit", "help", "", "settings", "", "coach-details", "strategy", "", "hood"),
    ],
    "blackjack.html?shoe=1": [],
    "blackjack.html": ["doors"],
    "training.html": ["#path [data-exercise=values]", "start"],
    "training.html?plan=1": [],
    LESSON: ["start"],
    "teacher.html": [
        *("guide", "", "words-sample", "words-give", "", '#views [href$="classes"]'),
        *(
            '#views [href$="marks"]',
            '#views [href$="assignments"]',
            "assignment-new",
            "exercise-add",
        ),
    ],
    "workshop.html?step=memory-deck": ["hint", "run", "files", "sign", "", "", "who-other"],
}
SEEN = """() => [...document.querySelectorAll("body *")].flatMap((e) => {
  if (!e.checkVisibility() || e.closest("pre, code, .code, samp, kbd, #editor, .sign")) return [];
  const own = [...e.childNodes].map((node) => node.nodeType === 3 && node.nodeValue);
  return [...own, ...["aria-label", "title", "alt", "placeholder"].map((n) => e.getAttribute(n))];
}).filter(Boolean)"""
# Words that leave the screen or their button, unless they are in something made to scroll.
CUT_OFF = """() => [...document.querySelectorAll("body *")].filter((e) => {
  const hasWords = [...e.childNodes].some((node) => node.nodeType === 3 && node.nodeValue.trim());
  if (!hasWords || !e.checkVisibility() || e.closest(".unseen, pre, #editor, select")) return false;
  for (let box = e; box; box = box.parentElement) {
    const { overflowX, clipPath, textOverflow } = getComputedStyle(box);
    const scrolls = overflowX === "auto" && box.matches(":has(> table), nav:has(> ol), ol");
    if (scrolls || clipPath !== "none" || textOverflow === "ellipsis") return false;
  }
  const range = document.createRange();
  range.selectNodeContents(e);
  const words = range.getBoundingClientRect();
  const room = e.closest("button, .plates > div, .doors a")?.getBoundingClientRect();
  return words.left < (room?.left ?? 0) - 1 || words.right > (room?.right ?? innerWidth) + 1;
}).map((e) => e.cloneNode().outerHTML)"""
FRENCH_SEEN = """window.frenchSeen = false; (function look() {
  frenchSeen ||= /Nouvelle partie|Coups/.test(document.body?.innerText);
  requestAnimationFrame(look);
})()"""


@pytest.fixture(scope="module")
def translated_site(tmp_path_factory):
    copy_sources(folder := tmp_path_factory.mktemp("sources"))
    template = folder / "locales/messages.pot"
    template.write_bytes(Catalogues(folder).generated()["locales/messages.pot"])
    fill(template, folder / "locales/xx.po")
    files = Catalogues(folder).generated()
    return tuned_site(ROOT, files)


@pytest.fixture
def guest(browser, translated_site):
    with hosting(translated_site) as host:
        guest = Visitor(browser, host.url)
        guest.host = host
        yield guest
        guest.leave()


def faults(page):
    words = re.sub(NOT_SENTENCES, "", "\n".join(page.evaluate(SEEN)))
    escaped = re.findall(r".*(?<![\w.(])[A-Za-zÀ-ÿ]{3,}(?![\w(]|\.\w).*", words)
    wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [*escaped, *page.evaluate(CUT_OFF), *["the page scrolls sideways"] * wide]


@pytest.mark.parametrize("address", TOURS, ids=lambda address: address[:24])
def test_every_screen_is_translated_and_fits_a_phone(guest, address):
    guest.open("credits.html?lang=xx", state=None, viewport=PHONE).close()
    page = guest.open(address, state=None if address == "index.html" else "ready")
    expect(page.locator("html[lang=xx][dir=rtl] h1")).to_be_visible()
    found = dict.fromkeys(faults(page), "at first")
    for step, following in pairwise([*TOURS[address], None]):
        if not step:
            page.keyboard.press("Escape")
            continue
        before, dialogs = page.evaluate(SEEN), page.locator("dialog[open]")
        if step == "run":
            run(page)
        else:
            page.click(step) if "[" in step else press(page, step)
        page.wait_for_function(f"before => String(({SEEN})()) !== String(before)", arg=before)
        if following == "":  # The coach's figures may have come first.
            expect(dialogs.first).to_be_visible()
        found = dict.fromkeys(faults(page), step) | found
    assert (found, guest.problems) == ({}, [])


def test_no_french_shows_the_board_keeps_its_sense_and_a_link_carries_the_language(guest):
    page = guest.open("memory.html?lang=XX", before=FRENCH_SEEN, viewport=PHONE)
    assert page.evaluate("frenchSeen") is False
    first, second = (page.locator("#tapis img").nth(n) for n in (0, 1))
    assert first.bounding_box()["x"] < second.bounding_box()["x"]
    assert page.locator("[data-icon=home]").bounding_box()["x"] > PHONE["width"] / 2
    first.press("ArrowRight")
    expect(second).to_be_focused()
    for pair in pairs(page):
        turn(page, *pair)
    page.wait_for_selector("#ending:visible")
    assert faults(page) == []
    assert_fits(page, "#ending .result")
    page.click("#ending summary")
    press(page, "share")
    expect(page.locator("#share input")).to_have_value(re.compile(r"[?&]lang=xx$"))


def test_a_language_is_offered_once_downloaded_when_chosen_and_kept_offline(guest):
    guest.profile(service_workers="allow", locale="xx-YY")
    page = guest.open("memory.html")
    page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    assert [path for path in guest.host.asked if "locales/" in path] == []
    page.get_by_role("button", name=lengthened("See this site in English")).click()
    expect(page.locator("#said")).to_have_text(lengthened("Turn over two cards."))
    assert stored(page, "language")["language"] == "xx"
    kept = "caches.match('locales/xx.html').then((mark) => (window.kept = mark)) && window.kept"
    page.wait_for_function(kept, polling=100)
    cut_off(page, guest.host)
    page.goto(guest.url + "blackjack.html")
    wait_for_state(page)
    expect(page.locator("html[lang=xx] h1")).to_be_visible()
    expect(page.locator("#language-line")).to_have_count(0)
    page.select_option("#language-menu select", "fr")
    expect(page.locator("html[lang=fr][dir=ltr] [data-action=hit]")).to_contain_text("Carte")
    page.select_option("#language-menu select", "xx")
    expect(page.locator("[data-action=hit]")).to_contain_text(lengthened("Hit"))


def test_a_language_that_does_not_arrive_gives_english_and_says_so(guest, translated_site):
    guest.host.site = {n: file for n, file in translated_site.items() if "xx.json" not in n}
    page = guest.open("index.html", state=None)
    page.click("[data-language=xx]")
    expect(page.locator("#language-line")).to_contain_text("could not be downloaded")
    expect(page.locator(".games p").first).to_have_text("Find the pairs")
    guest.host.site = translated_site
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".games p").first).to_have_text(lengthened("Find the pairs"))
    expect(page.locator("[data-language=xx]")).to_have_attribute("aria-pressed", "true")


def test_shortcuts_work_on_an_arabic_keyboard(visit):
    page = visit("blackjack.html?lang=ar&rules=vegas&cards=2,6,3,9,4")
    expect(page.locator("#said")).to_contain_text("5")
    page.dispatch_event("body", "keydown", {"key": "ا", "code": "KeyH"})
    expect(page.locator("#said")).to_contain_text("9")

"""Two tabs on one storage, in a browser: what it refuses, and what both write at once."""

import pytest
from playwright.sync_api import expect

from tapis.lessons.assignment import Assignment, Step
from tapis.school.giving import address_of
from tests.lessons.support import numbered, sent
from tests.pages.support import Visitor, assert_accessible, press
from tools.browser import launch

DESK, ROWS = "teacher.html?view=marks", "#mark-book [data-pupil]"
FILL = """() => {
  for (let size = 2 ** 22, n = 0; size; ) {
    try { localStorage[`junk${n++}`] = "x".repeat(size) } catch { size >>= 1 }
  }
}"""
FREE = (
    "Object.keys(localStorage).forEach((k) => k.startsWith('junk') && localStorage.removeItem(k))"
)
# Each tab is kept busy until one instant, so neither hears of the other's write before its own.
PASTE_AT = """([codes, at]) => void setTimeout(() => {
  localStorage.length;
  while (Date.now() < at);
  const field = document.getElementById("codes");
  field.value = codes;
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
})"""


def codes(*numbers):
    return " ".join(sent(numbered(4), f"Élève {n}", attempt=n) for n in numbers)


def test_what_storage_refused_is_saved_with_another_tabs_work_once_there_is_room(visit):
    first, second = visit(DESK), visit(DESK)
    first.evaluate(FILL)
    first.fill("#codes", codes(*range(25)))
    expect(first.locator("#notices")).to_contain_text("Non enregistré")
    expect(first.locator(ROWS)).to_have_count(25)
    second.evaluate(FREE)
    second.fill("#codes", codes(25))
    expect(first.locator("#notices p")).to_have_count(0)
    first.fill("#codes", codes(26))
    expect(second.locator(ROWS)).to_have_count(27)

    press(second, "erase-results")
    page = visit("players.html#removed")
    expect(page.locator("#removed-title")).to_be_focused()
    assert "Élève" not in page.inner_text("#removed")
    assert_accessible(page)
    page.dblclick("#removed li button")
    expect(first.locator(ROWS)).to_have_count(27)


def test_a_full_storage_keeps_no_pupil_from_an_assignment(visit):
    players = visit("players.html")
    players.click("#home summary")
    players.fill("#own-name", "Léa")
    players.evaluate(FILL)
    page = visit(address_of(Assignment(numbered(2), (Step.WRITE,), id="a1")))
    page.fill("#who-name", "Tom")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_be_visible()
    expect(page.locator("#player-link b")).to_have_text("Tom")
    expect(page.locator("#notices")).to_contain_text("Non enregistré")
    players.evaluate(FREE)
    expect(players.locator("[data-player]")).to_have_text(["Léa", "Tom"])


@pytest.fixture
def apart(playwright, host):
    """The other tests' tabs share one process, and so never race."""
    with launch(playwright) as browser:
        yield (visitor := Visitor(browser, host.url))
    assert visitor.problems == []


def test_two_tabs_that_file_at_one_instant_lose_nothing(apart):
    tabs = apart.open(DESK), apart.open(DESK)
    tabs[0].fill("#codes", codes(0))
    expect(tabs[1].locator(ROWS)).to_have_count(1)
    for round in range(1, 4):
        at = tabs[0].evaluate("Date.now()") + 1000
        for number, tab in enumerate(tabs):
            tab.evaluate(PASTE_AT, [codes(10 * round + number), at])
        for tab in tabs:
            expect(tab.locator(ROWS)).to_have_count(1 + 2 * round)

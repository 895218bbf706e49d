"""Follows docs/tutorial.md to the letter."""

import re

import pytest
from playwright.sync_api import expect

from tapis.host.site import tuned_site
from tests.pages.support import Visitor, assert_accessible, press, reload
from tools.browser import ROOT, hosting

FILE = re.compile(r"^`([\w/.]+)`[^\n]*:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def tutorial():
    files = dict(FILE.findall((ROOT / "docs/tutorial.md").read_text("utf-8")))
    files["broken.html"] = files["plus.html"].replace('id="said"', "")
    with hosting(tuned_site(ROOT, {name: text.encode() for name, text in files.items()})) as host:
        yield host


def test_the_game_plays_and_missing_markup_is_named(browser, tutorial):
    visitor = Visitor(browser, tutorial.url)
    page = visitor.open("plus.html?deal=a")
    expect(page.locator("#card")).to_have_attribute("src", "images/15.png")
    press(page, "higher")
    expect(page.locator("#said")).to_have_text("Série : 1 carte.")
    assert_accessible(page)
    reload(page)
    press(page, "language")
    expect(page.locator("#said")).to_have_text("Streak: 1 card.")
    assert visitor.problems == []

    page = visitor.open("broken.html", state="failed")
    expect(page.locator("#failure")).to_contain_text("#said")
    visitor.leave()

"""Pages are tested in Chromium, on the exported site, under a sub-path."""

import pytest
from playwright.sync_api import sync_playwright

from tapis.host.site import tuned_site
from tests.pages.support import Visitor
from tools.browser import ROOT, hosting, launch


@pytest.fixture(scope="session", autouse=True)
def seed(pytestconfig):
    Visitor.seed = pytestconfig.getoption("seed")
    return Visitor.seed


@pytest.fixture(scope="session")
def site():
    return tuned_site(ROOT)


@pytest.fixture(scope="session")
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    # Optimising Python's machine code would cost each short-lived page more time than it saves.
    with launch(playwright, "--js-flags=--wasm-tiering-budget=2000000000") as browser:
        yield browser


@pytest.fixture
def visitor(browser, host):
    """A first-time visitor. Any console error fails the test, and so does any stray request."""
    visitor = Visitor(browser, host.url)
    yield visitor
    visitor.leave()
    assert visitor.problems == []


@pytest.fixture
def visit(visitor):
    return visitor.open

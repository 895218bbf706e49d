"""Pages are tested in Chromium, on the exported site, under a sub-path."""

import inspect

import pytest
from playwright.sync_api import sync_playwright

from tapis.host.site import tuned_site
from tests.pages.support import Visitor, WarmProfile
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
    flags = "--js-flags=--wasm-tiering-budget=2000000000 --expose-gc"
    with launch(playwright, flags, "--process-per-site") as browser:
        yield browser


@pytest.fixture(scope="session")
def warm_profile(browser, host, site):
    (wasm,) = [name for name in site if name.endswith("pyodide.asm.wasm")]
    return WarmProfile(browser, host.url, wasm)


@pytest.fixture
def visitor(browser, host, request):
    """A first-time visitor. Any console error fails the test, and so does any stray request."""
    sees_requests = "host" in inspect.signature(request.function).parameters
    warm = None if sees_requests else request.getfixturevalue("warm_profile")
    visitor = Visitor(browser, host.url, warm)
    yield visitor
    visitor.leave()
    assert visitor.problems == []


@pytest.fixture
def visit(visitor):
    return visitor.open

"""Each page is a plain file, so each repeats the head and the rail. These hold the copies equal."""

import re

import pytest

from tools.browser import ROOT

PAGES = {path.name: path.read_text("utf-8") for path in sorted(ROOT.glob("*.html"))}
FOR_PYTHON = ("failure.js", "downloads.js", "loader.js", "<noscript>")
# What is a page's own.
OWN = re.compile(
    r'<title|name="description"|rel="preload"|"css/(?!table\.)|js/(to-desk|workshop-start)\.js'
    r"|<script>"
)


def head(page):
    text = re.search(r"(?s)<head>\n(.*?)</head>", PAGES[page])[1]
    text = text.replace(", interactive-widget=resizes-content", "")  # Where a keyboard opens.
    return [line.strip() for line in text.splitlines() if not OWN.search(line)]


def rail(page):
    """Its icons, by the address or the action of each."""
    text = re.search(r'(?s)<header class="rail.*?</header>', PAGES[page])[0]
    lines = (line.strip() for line in text.splitlines() if 'class="icon"' in line)
    return {re.search(r'(?:href|data-action)="(.*?)"', line)[1]: line for line in lines}


@pytest.mark.parametrize("page", PAGES)
def test_the_head_is_the_same_on_every_page(page):
    wanted = head("memory.html")
    if 'type="py"' not in PAGES[page]:
        wanted = [line for line in wanted if not any(word in line for word in FOR_PYTHON)]
    assert head(page) == wanted


@pytest.mark.parametrize("page", PAGES)
def test_an_icon_of_the_rail_is_the_same_on_every_page(page):
    model, icons = rail("memory.html"), rail(page)
    shared = [name for name in icons if name in model and name != "help"]  # Its title is its own.
    assert [icons[name] for name in shared] == [model[name] for name in model if name in shared]
    assert "language" in shared and ("index.html" in shared) == (page != "index.html")

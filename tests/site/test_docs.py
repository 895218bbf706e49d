"""The docs' links lead somewhere, and the Python names that they show can be imported."""

import re
import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock, patch

DOCS = Path(__file__).parents[2] / "docs"


def documented():
    for page in DOCS.rglob("*.md"):
        text = page.read_text("utf-8")
        toolkit = text.partition("| `tapis.web.` | Names |")[2].partition("\n\n")[0]
        for module, names in re.findall(r"^\| `(\w+)` \| ([^|]+) \|", toolkit, re.MULTILINE):
            yield from ((f"tapis.web.{module}", name) for name in re.findall(r"\w+", names))
        yield from re.findall(r"`(tapis(?:\.[a-z_]+)+)\.([A-Z]\w+)`", text)


def test_every_name_that_the_docs_show_can_be_imported():
    browser = dict.fromkeys(["pyodide", "pyodide.ffi", "pyscript", "pyscript.ffi"], MagicMock())
    names = set(documented())
    with patch.dict(sys.modules, browser):
        missing = [each for each in names if not hasattr(import_module(each[0]), each[1])]
    assert (len(names) > 30, missing) == (True, [])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*DOCS.parent.glob("*.md"), *DOCS.rglob("*.md")]:
        for path, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_the_map_names_every_page():
    pages = {page.relative_to(DOCS).as_posix() for page in DOCS.rglob("*.md")}
    assert pages - set(re.findall(r"]\((.*?)\)", (DOCS / "README.md").read_text())) == {"README.md"}


def test_the_click_is_followed_through_lines_that_exist():
    steps = (DOCS / "one-click.md").read_text("utf-8").split("\n## ")[1:]
    for step in steps:
        source = (DOCS / re.search(r"]\((\S+\.py)\)", step)[1]).read_text("utf-8")
        quoted = re.search(r"(?s)```python\n(.*?)```", step)[1].splitlines()
        assert [line for line in quoted if line not in source] == []
    assert len(steps) == 7

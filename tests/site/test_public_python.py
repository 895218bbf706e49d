"""The Python names that the docs show import from where they say."""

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

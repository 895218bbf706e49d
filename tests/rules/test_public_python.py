"""The public Python that has been released still imports, and takes its arguments in order."""

import inspect
import re
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock, patch

import pytest

TESTS = Path(__file__).parent.parent
LINES = (TESTS / "reference/public-python.txt").read_text().splitlines()
RELEASED = [line.split() for line in LINES if not line.startswith("#")]


@pytest.fixture
def browser():
    """Enough of one to import the toolkit."""
    names = ["pyodide", "pyodide.ffi", "pyscript", "pyscript.ffi"]
    with patch.dict(sys.modules, dict.fromkeys(names, MagicMock())):
        yield


def test_every_released_name_keeps_its_place_and_its_parameters(browser):
    broken = []
    for module, name, *released in RELEASED:
        try:
            found = reduce(getattr, name.split("."), import_module(module))
        except (AttributeError, ImportError):
            broken.append((module, name))
            continue
        now = [*inspect.signature(found).parameters.values()] if released else []
        kept, added = now[: len(released)], now[len(released) :]
        if [p.name for p in kept] != released or any(p.default is p.empty for p in added):
            broken.append((module, name))
    assert (len(RELEASED) > 900, broken) == (True, [])


def test_every_name_that_the_docs_make_public_is_recorded():
    page = (TESTS.parent / "docs/architecture.md").read_text("utf-8")
    table = page.partition("## Public Python")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| ([^|]+) \|", table, re.MULTILINE)
    listed = {(f"tapis.web.{m}", name) for m, names in rows for name in re.findall(r"\w+", names)}
    assert len(rows) >= 9
    assert listed - {(module, name) for module, name, *_ in RELEASED} == set()

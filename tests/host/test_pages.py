"""What the export reads in pages and in our code, and where it stops."""

import re
from codecs import BOM_UTF8

import pytest

from tapis.host.imports import Imports
from tapis.host.pages import Page
from tapis.host.runtime import SetupError
from tools.browser import ROOT

CONFIG = {"interpreter": "i.js", "plugins": []}
FILES = {
    "js/loader.js": b"load()",
    "js/late.js": b"late()",
    "css/a.css": b"p { background: url(../images/a.png) }",
    "pyscript.toml": b"",
    "game.py": b"import tapis.game",
}
PACKAGE = {"tapis/__init__.py": "VERSION = 1", "tapis/feature.py": "from xml import dom"}


def page(html):
    return Page("p.html", FILES | {"p.html": html.encode()})


def entries(script, **modules):
    sources = PACKAGE | {f"tapis/{name}.py": text for name, text in modules.items()}
    return Imports(sources).entries({"p": page(f"\n<script type=py>{script}</script>").python()})


def test_attributes_come_in_any_order_case_and_quoting():
    read = page("""<!-- <script src="gone.js"></script> -->
        <LINK href='./css/a.css?v=2' media=print rel=stylesheet>
        <script id=x SRC=js/loader.js></script><script defer src="js/late.js"></script>
        <script config='pyscript.toml'
                async type=py>
          import json
        </script><script src="game.py" type="py"></script>""")
    assert [text.strip() for text in read.python().values()] == ["import json", "import tapis.game"]
    assert read.files - read.inlined == {"js/late.js", "game.py"}
    html = read.exported("runtime-1", "<first>", CONFIG).decode()
    assert '<first><style media="print">p { background: url(images/a.png) }</style>' in html
    assert '<script id="x">load()</script><script defer="" src="js/late.js">' in html
    assert html.count("i.js") == 2
    assert "pyscript.toml" not in html


def test_a_page_with_no_script_is_left_as_it_is():
    html = "<h1>Crédits</h1>\r\n<p>a < b &amp; c"
    assert page(html).exported("runtime-1", "<first>", CONFIG).decode() == html


def test_a_missing_file_is_named():
    with pytest.raises(SetupError, match=r"p\.html, line 2: js/gone\.js is not a file"):
        page('\n<script src="js/gone.js"></script>')


@pytest.mark.parametrize(
    "code",
    [
        "def later():\n  from tapis import feature",
        "def later():\n  from . import feature",
        "def later():\n  from .feature import dom",
        "load_feature('tapis.feature', session)",
        "features.offer_feature('tapis.feature', session, 'action')",
        "async def later():\n  await fetch_feature('tapis.feature')",
    ],
)
def test_a_feature_gets_its_own_bundle(code):
    found = entries("from tapis import VERSION, game", game=code, unused="import sqlite3")
    assert found.keys() == {"p", "tapis.feature"}
    assert found["p"].ours == {"tapis", "tapis.game"}
    assert (found["tapis.feature"].outside, found["tapis.feature"].pages) == (
        {"xml", "xml.dom"},
        {"p"},
    )


def test_a_pages_script_names_features_and_codecs_too():
    found = entries("await load_feature('tapis.feature', b''.decode('cp1252'))")
    assert "tapis.feature" in found
    assert "cp1252" in found["p"].words


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import tapis.gone", "no module tapis.gone"),
        ("from tapis import gone", "no module tapis.gone"),
        ("from .gone import name", "no module tapis.gone"),
        ("import numpy", "no module numpy"),
        ("from ... import name", "relative import"),
        ("load_feature('tapis.gone', session)", "no module tapis.gone"),
        ("load_feature(name, session)", "string literal"),
        ("fetch_feature(f'tapis.{name}')", "string literal"),
        ("partial(load_feature, 'tapis.feature')", "cannot follow load_feature"),
        ("from importlib import import_module as load", "cannot follow import_module"),
        ("importlib.import_module('tapis.feature')", "cannot follow import_module"),
        ("__import__('json')", "cannot follow __import__"),
        ("def broken(", "never closed"),
    ],
)
def test_the_export_stops_on_what_it_cannot_follow(code, words):
    with pytest.raises(SetupError, match=rf"py/tapis/game\.py, line 3: .*{words}"):
        entries("import tapis.game", game=f"\n\n{code}")


def test_a_fault_in_a_pages_script_has_the_pages_line():
    with pytest.raises(SetupError, match=r"p\.html, line 4: there is no module tapis\.gone"):
        entries("\n  import json\n  import tapis.gone\n")


def test_python_that_a_page_links_to_shows_its_accents_on_any_server():
    """A stock server names no encoding for `.py`. A byte order mark does."""
    pages = [*ROOT.glob("*.html"), *ROOT.glob("examples/*.html")]
    links = [(p, re.findall(r'href="([^"]+\.py)"', p.read_text("utf-8"))) for p in pages]
    files = {name: (page.parent / name).read_bytes() for page, names in links for name in names}
    assert "examples/memory.py" in files
    assert [n for n, code in files.items() if not (code.isascii() or code[:3] == BOM_UTF8)] == []

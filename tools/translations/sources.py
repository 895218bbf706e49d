"""Finds the French and English sentences in the project's Python, HTML and JavaScript."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from babel.messages.extract import extract_javascript
from babel.messages.jslexer import tokenize, unquote_string

from tapis.texts import BOTH, Text

FILES = ["*.html", "*.py", "js/*.js", "parts/*", "py/tapis/**/*.py"]
FOR_PUPILS = ("parts/", "py/tapis/workshop/steps.py")  # Their files say [[français|English]].
NOTE = "Translators:"  # A comment that starts so is for the next statement's sentences.
ATTRIBUTES = ["alt", "aria-label", "content", "placeholder", "title"]
BLOCKS = {"p", "li", "h3", "th", "td", "span"}  # As in js/language.js.
MARKS = {"code": "`", "b": "**"}
VOID = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


class Sentence(NamedTuple):
    fr: str  # Empty for a paragraph of a `bilingual` block.
    en: str
    is_pattern: bool = False  # Whether Python formats it.
    note: str = ""


def sentences(root: Path) -> Iterator[tuple[str, Sentence]]:
    """Each sentence, after the name of its file."""
    readers = {".py": _in_python, ".html": _in_html, ".js": _in_javascript}
    names = {path.relative_to(root).as_posix() for each in FILES for path in root.glob(each)}
    for name in sorted(names - {"py/tapis/texts.py"}, key=lambda name: ("workshop" in name, name)):
        if read := readers.get(Path(name).suffix):
            source = (root / name).read_text("utf-8-sig")
            for sentence in [
                *read(source),
                *_in_both(source if name.startswith(FOR_PUPILS) else ""),
            ]:
                if not re.fullmatch(r"\W*|{[^{}|]*}", sentence.en):
                    yield name, sentence


def _in_both(source: str) -> Iterator[Sentence]:
    for fr, en in BOTH.findall(source):
        yield Sentence(fr, en, note="It goes into a pupil's program, often as a comment.")


def _in_python(source: str) -> Iterator[Sentence]:
    if "Text(" not in source:
        return
    tree, lines = ast.parse(source), source.split("\n")
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
    }
    for statement in tree.body:
        first = statement.lineno - 1
        while first and lines[first - 1].startswith("#"):
            first -= 1
        comment = " ".join(line.lstrip("# ") for line in lines[first : statement.lineno - 1])
        for call in ast.walk(statement):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "Text":
                given = [*call.args, *(k.value for k in sorted(call.keywords, key=_english_last))]
                nodes = [constants.get(ast.unparse(node), node) for node in given]
                words = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
                if len(words) == 2:
                    text = Text(*words)
                    yield Sentence(text.fr, text.en, True, comment.partition(NOTE)[2].strip())


def _english_last(keyword: ast.keyword) -> bool:
    return keyword.arg == "en"


def _in_javascript(source: str) -> Iterator[Sentence]:
    calls = extract_javascript(BytesIO(source.encode()), {"text": None}, [NOTE], {})
    for _, _, words, comments in calls:
        if isinstance(words, tuple) and len(words) == 2 and all(words):
            yield Sentence(*words, note=" ".join(comments).removeprefix(NOTE).strip())
    for token in tokenize(source, jsx=False):
        if token.type in ("string", "template_string") and "data-en=" in token.value:
            yield from _in_html(unquote_string(token.value))


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    children: list["_Element | str"] = field(default_factory=list)

    def text(self, marks: dict[str, str]) -> str:
        inside = "".join(c if isinstance(c, str) else c.text(marks) for c in self.children)
        return marks.get(self.name, "") + inside + marks.get(self.name, "")


class _Tree(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.open = [_Element("", {})]
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag in (element.name for element in self.open):
            while self.open.pop().name != tag:
                pass

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _in_html(source: str) -> Iterator[Sentence]:
    return _in_element(_Tree(source).open[0], False, False)


def _in_element(element: _Element, is_bilingual: bool, is_english: bool) -> Iterator[Sentence]:
    attributes = element.attributes
    is_bilingual |= "bilingual" in attributes.get("class", "").split()
    is_english |= is_bilingual and attributes.get("lang") == "en"
    if attributes.get("data-action") == "language":  # It only ever names French and English.
        return
    for name in ATTRIBUTES:
        if f"data-en-{name}" in attributes:
            yield Sentence(attributes.get(name, ""), attributes[f"data-en-{name}"])
    if "data-en" in attributes:
        yield Sentence(element.text({}), attributes["data-en"])
    elif is_english and element.name in BLOCKS:
        words = element.text(MARKS)
        note = "Keep each `piece of code` as it is. **This** is bold."
        if re.search(r"[^\W\d]", words):
            yield Sentence("", words, note=note * bool(re.search(r"`|\*\*", words)))
    elif element.name == "script" and attributes.get("type") == "py":
        yield from _in_python(dedent(element.text({})))
    else:
        for child in element.children:
            if isinstance(child, _Element):
                yield from _in_element(child, is_bilingual, is_english)

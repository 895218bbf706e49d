"""What a list says of its own format: Anki's and Excel's first lines, front matter, our header."""

import re
from html import unescape
from typing import NamedTuple

from tapis.decks.lists.rows import DECLARED, SAMPLE_LENGTH, separator_of

_ANKI_LINE = (
    r"#(?:separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column)"
    r":.*"
)
_ANKI = re.compile(rf"\s*(?:{_ANKI_LINE}(?:\n|\Z))+")
_ANKI_SIGNS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
_FRONT_MATTER = re.compile(r"\s*---\n[\w-]+:.*\n(?:.*\n){0,40}?---(?:\n|\Z)")
_OWN_HEADER = re.compile(r'\s*"?Face 1"? ?[\t;,|] ?"?Face 2"?[\t;, ]*(?:\n|\Z)')
_EXCEL = re.compile(r'\s*"?sep=.?"?[\t;,]*(?:\n|\Z)', re.IGNORECASE)


class Declared(NamedTuple):
    lines: int = 0  # How many lines at the top are declarations.
    separator: str | None = None
    html: bool = False
    other_columns: frozenset[int] = frozenset()  # They hold tags and the like, not faces.
    ours: bool = False  # We wrote it, so it has no title, bullet or second header.

    def below(self, text: str) -> str:
        """The text with these lines blank, so that the others keep their numbers."""
        return "\n" * self.lines + "".join(text.split("\n", self.lines)[self.lines :])


def read_declarations(text: str) -> Declared:
    r"""
    >>> declared = read_declarations("#separator:Comma\n#deck column:1\nVerbs,go,aller")
    >>> declared.lines, declared.separator, declared.other_columns
    (2, 'comma', frozenset({0}))
    """
    if found := _ANKI.match(text):
        said = dict(re.findall(r"#([\w ]+):(.*)", found[0]))
        sign = said.get("separator", "")
        sign = _ANKI_SIGNS.get(sign.strip().lower(), sign[:1])
        numbers = re.findall(r" column: *(\d\d?)", found[0])
        return Declared(
            _lines(found[0]),
            separator_of(sign) if sign else None,
            said.get("html", "").strip().lower() == "true",
            frozenset(int(number) - 1 for number in numbers),
        )
    hint, ours = DECLARED.match(text), _OWN_HEADER.match(text)
    found = ours or _EXCEL.match(text) or _FRONT_MATTER.match(text)
    separator = separator_of(hint[1]) if hint else None
    return Declared(
        _lines(found[0]) if found else 0, separator, not ours and _is_html(text), ours=bool(ours)
    )


def without_html(cell: str) -> str:
    """
    >>> without_html("<b>salt</b> &amp;<br>pepper[sound:salt.mp3]")
    'salt & pepper'
    """
    cell = re.sub(r"(?i)</?(?:br|div|p|li)\b[^<>]*>", " ", cell)
    return unescape(re.sub(r"</?[A-Za-z][^<>]*>|\[sound:[^\]]*\]", "", cell))


def _is_html(text: str) -> bool:
    """Before it had headers, Anki wrote tabs and HTML."""
    lines = text[:SAMPLE_LENGTH].strip().split("\n")
    marked = re.compile(r"<(\w++)[^<>]*+>[^<>\t]++</\1>|\w<br ?/?>|\w&nbsp;")
    return 2 * sum(bool("\t" in line and marked.search(line)) for line in lines) > len(lines)


def _lines(head: str) -> int:
    return head.rstrip("\n").count("\n") + 1

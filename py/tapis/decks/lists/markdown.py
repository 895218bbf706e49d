"""Lists written in Markdown, as markdown-it-py reads them."""

import re
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from tapis.decks.deck import tidy
from tapis.decks.lists.reading import MOST_ROWS, Cut, Remark
from tapis.decks.lists.rows import LONGEST_CELL, MOST_COLUMNS, Row
from tapis.decks.problems import Problem, Refused

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# The parser is asked only where these are found: to it, `2*x*y` is emphasis too.
_RULE = re.compile(r"^(?=[^\n-]*-)(?=[^\n|]*\|)[-|:> \t]+$", re.MULTILINE)
_INLINE = re.compile(r"""(?<![\w*`"])(\*{1,3}|`|_{1,2})[^\W\d_][^\n]{0,200}?\1|\]\(\S""")
_IN_CELLS = re.compile(rf"{_INLINE.pattern}|[\\&]|</?\w+ ?/?>|\[\^|\*\*|`")


def has_markup(text: str) -> bool:
    """Whether reading this list takes the parser, which a page must load first."""
    return bool(("|" in text and _RULE.search(text)) or _INLINE.search(text))


def cut_tables(text: str) -> Cut | None:
    r"""A page's tables as one list, with none of its prose. None if it has no table.

    >>> [row.cells for row in cut_tables("Hello\n\nfr | en\n-|-\n**un** | one").rows]
    [('Hello',), ('fr', 'en'), ('un', 'one')]
    """
    if "|" not in text or not _RULE.search(text):
        return None
    if text.count("\n|") > MOST_ROWS:
        raise Refused(Problem.TOO_MANY_PAIRS)
    lines, rows, aside = text.split("\n"), list[Row](), {}
    prose = dict.fromkeys(number for number, line in enumerate(lines) if line.strip())
    for before, token in pairwise(_parser().parse(text)):
        if token.type == "tr_open" and token.map:
            rows.append(Row(token.map[0] + 1, lines[token.map[0]].strip()[:LONGEST_CELL], ()))
            if before.type == "thead_open":
                aside[rows[-1].line] = Remark.HEADER
        elif before.type in ("th_open", "td_open"):
            rows[-1] = rows[-1]._replace(cells=(*rows[-1].cells, _cell(token))[:MOST_COLUMNS])
        elif before.type == "table_open" and before.map:
            for number in range(*before.map):
                prose.pop(number, None)
    if not (rows := [row for row in rows if row.filled]):
        return None
    around = [Row(n + 1, lines[n].strip()[:LONGEST_CELL], (tidy(lines[n]),)) for n in [*prose][:1]]
    aside |= {row.line: Remark.TABLES_ONLY for row in around}
    return Cut(sorted(around + rows), ["bar"], aside, rows[0], {})


def without_markup(text: str) -> str:
    """
    >>> without_markup("**sun** : *le soleil* : [aide](a.md)"), without_markup("2*x*y")
    ('sun : le soleil : aide', '2*x*y')
    """
    if not _INLINE.search(text):
        return text
    return "\n".join(_plain(s) if _INLINE.search(s) else s for s in text.split("\n"))


def _cell(token: "Token") -> str:
    cell = token.content[:LONGEST_CELL]
    if _IN_CELLS.search(cell):
        cell = re.sub(r"(?i)<br ?/?>|\[\^\w+\]", " ", _plain(cell))
    return tidy(cell)


def _plain(line: str) -> str:
    parts = _parser().parseInline(line)[0].children or []
    return "".join(part.content for part in parts if part.type != "image")


@cache
def _parser() -> "MarkdownIt":
    try:
        from markdown_it import MarkdownIt
    except ImportError as error:
        raise Refused(Problem.NO_MARKDOWN_READER) from error
    return MarkdownIt("commonmark", {"html": False}).enable("table")

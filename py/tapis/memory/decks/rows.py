"""Cuts a list into rows of cells, and finds what separates them.

The `csv` module is no use here: it takes no separator such as " - ", and one stray quote makes it
swallow the rest of the list.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tapis.memory.deck import tidy
from tapis.memory.decks.signs import LONGEST_SIGN, repeated_signs

SPACE = r"[^\S\n]"
# The surest first: a face often holds a comma or a dash, and seldom a semicolon.
SEPARATORS = {
    "tab": r"\t",
    "semicolon": ";",
    "bar": r"\|",
    "equals": r"(?<![<>=!])=(?![=>])",
    "colon": rf":{SPACE}",
    "dash": rf"{SPACE}[-–—]{SPACE}",
    "arrow": "→|-+>|=+>",
    "comma": ",",
    "slash": f"{SPACE}/{SPACE}",
    "spaces": r"(?<=\S) {3,}+(?=\S)",
    "none": "(?!)",
}
SURE = ("tab", "semicolon")
# These make two faces, never a third column.
IN_PROSE = ("equals", "colon", "dash", "arrow", "slash", "spaces")
# Any other separator is named by this and its sign, such as "sign:///".
OTHER = "sign:"
MOST_COLUMNS = 26
LONGEST_CELL = 1000  # Only so much of a cell is looked at. It is far too long for a face already.
SAMPLE_ROWS, SAMPLE_LENGTH = 100, 50_000

# Excel's own first line, or the header of a list that we exported.
DECLARED = re.compile(r'\s*(?:"?sep=|"?Face 1"? ?(?=. ?"?Face 2))([\t;,|])', re.IGNORECASE)
DECIMAL = re.compile(r"-?\d+,\d+")  # Or is it a pair of whole numbers?
# The apostrophe that keeps a spreadsheet from running a face as a formula.
GUARD = re.compile(r"^'(?='*[=+\-@])|(?<=[,;])'(?='*=)")


class Row(NamedTuple):
    line: int
    source: str
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def separator_of(sign: str) -> str:
    r"""
    >>> separator_of("\t"), separator_of("///")
    ('tab', 'sign:///')
    """
    return {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}.get(sign, OTHER + sign)


def is_separator(name: str) -> bool:
    sign = name.removeprefix(OTHER)
    return name in SEPARATORS or (
        name != sign and 0 < len(sign) <= LONGEST_SIGN and "\n" not in sign
    )


def pattern_of(separator: str) -> str:
    return SEPARATORS.get(separator) or re.escape(separator.removeprefix(OTHER))


def in_prose(separator: str) -> bool:
    """Whether a face may well hold this separator too."""
    return separator in IN_PROSE or separator.startswith(OTHER)


def split_rows(text: str, separator: str, in_columns: bool = False) -> Iterator[Row]:
    r"""The rows that are not blank. A cell in quotes may hold separators and line ends.

    A separator that is found in prose makes two cells at most, unless the list is `in_columns`.

    >>> [(row.line, row.cells) for row in split_rows('a, "b, c"\n,,\n5" nail,d', "comma")]
    [(1, ('a', 'b, c')), (3, ('5" nail', 'd'))]
    """
    between = pattern_of(separator)
    padding = "[ \xa0]*" if separator == "tab" else f"{SPACE}*"
    quoted = rf'{padding}+"((?:[^"]|""){{0,{LONGEST_CELL}}}+)"{padding}?'
    cell = re.compile(rf"(?:{quoted}|(.*?))(?:({between})|$)", re.MULTILINE)
    last_cell = re.compile(rf"(?:{quoted}|(.*))()$", re.MULTILINE)
    signs = "" if in_prose(separator) or separator == "none" else between
    content = re.compile(rf'[^\s"{signs}]|(?<!")"(?!")|"""')  # Not a line of empty cells.
    most = 2 if in_prose(separator) and not in_columns else MOST_COLUMNS
    cut = re.compile(between).split

    line, start, end = 1, 0, 0
    while found := content.search(text, end):
        previous, start = start, text.rfind("\n", 0, found.start()) + 1
        line += text.count("\n", previous, start)
        end = text.find("\n", start) % (len(text) + 1)
        if '"' not in (source := text[start:end]):
            values = cut(source, most - 1)
        else:
            end, values, more = start, [], True
            while more and (
                match := (cell if len(values) < most - 1 else last_cell).match(text, end)
            ):
                values.append(match[2] if match[1] is None else match[1].replace('""', '"'))
                end, more = match.end(), bool(match[3])
        cells = tuple(map(_cell, values[: MOST_COLUMNS - 1]))  # The last is all that remained.
        if any(cells):
            yield Row(line, text[start:end].strip()[:LONGEST_CELL], cells)


def _cell(value: str) -> str:
    cell = tidy(value.strip()[:LONGEST_CELL])
    return GUARD.sub("", cell) if "'" in cell else cell


def has_columns(text: str, separator: str) -> bool:
    r"""Whether a separator from prose cuts nearly every line into the same three words or more.

    >>> has_columns("go - went - gone\ndo - did - done", "dash"), has_columns("9 - 1 - 8", "dash")
    (True, False)
    """
    if not in_prose(separator):
        return False
    rows = [row.filled for row in islice(split_rows(text, separator, True), SAMPLE_ROWS)]
    widths = Counter(len(row) for row in rows if not any(map(str.isdigit, row[1:])))
    return any(width > 2 and n > 1 and 4 * n >= 3 * len(rows) for width, n in widths.items())


def likely_separators(text: str, from_csv: bool = False, usual: bool = False) -> list[str]:
    r"""The separator to use, then any other that would suit the list about as well.

    With `usual`, only one of `SEPARATORS` is proposed, and a semicolon always separates.

    >>> likely_separators("1/2;0,5\n1/4;0,25"), likely_separators("7 - 3 = 4\n9 - 1 = 8")
    (['semicolon'], ['equals', 'dash'])
    """
    if declared := DECLARED.match(text):
        return [separator_of(declared[1])]
    sample = "\n".join(text.lstrip("\n")[:SAMPLE_LENGTH].split("\n")[: 4 * SAMPLE_ROWS])
    names = dict.fromkeys([*SURE, "comma", *SEPARATORS] if from_csv else SEPARATORS)
    found = [name for name in names if name == "none" or re.search(SEPARATORS[name], sample)]
    rows = {name: _sample_rows(sample, name) if name in found else [] for name in names}
    is_cut = {name: [_is_cut(row, name) for row in rows[name]] for name in names}
    cuts = {name: sum(is_cut[name]) for name in names}
    likely = [name for name in names if 2 * cuts[name] > max(cuts.values())]
    # With one face a line, a spreadsheet may still have left empty columns.
    padded = (n for n in (*SURE, "comma") if {len(row.cells) > 1 for row in rows[n]} == {True})
    alone = next(padded, "none")
    titles = min(3, len(rows["none"]) // 3)  # A title's own comma or dash does not count.
    below_titles = {name: sum(is_cut[name][titles:]) for name in names}
    sign = _other_sign(rows["none"][titles:], max(below_titles.values()))
    if sign and alone == "none" and not usual:
        return [sign] if len(rows["none"]) > 2 else [sign, "none"]
    if not likely:
        return [alone]
    if likely[0] == "semicolon" and not (from_csv or usual):
        return _semicolon_or_prose(rows, likely, titles)
    if alone in SURE and cuts[alone]:
        return [alone]
    if likely[0] in SURE:
        return likely[:1]
    likely.sort(key=lambda name: -below_titles[name])
    best = likely[0]
    if (
        best == "comma"
        and 2 * sum(bool(DECIMAL.fullmatch(r.source)) for r in rows[best]) > cuts[best]
    ):
        return [best, "none"] if from_csv else [alone if alone in SURE else "none", best]
    if 3 * cuts[best] < len(rows["none"]):
        return list(dict.fromkeys([alone, best]))
    return likely


def _other_sign(rows: list[Row], to_beat: int) -> str | None:
    """An unusual sign that cuts nearly every line, and far more of them than a usual one does."""
    lines = [row.source for row in rows]
    for sign in repeated_signs("\n".join(lines))[:3] if 2 * to_beat <= len(lines) else ():
        halves = [line.partition(sign)[::2] for line in lines]
        # Not 12:30 or 1/2, nor an address.
        cut = sum(bool(a and b) and not (a[-1] + b[0]).isdigit() for a, b in halves)
        if sign != "://" and 5 * cut >= 4 * len(lines) and cut > 1:
            return separator_of(sign)
    return None


def _semicolon_or_prose(rows: dict[str, list[Row]], likely: list[str], titles: int) -> list[str]:
    """In `rapide - fast; quick` the semicolon is part of a meaning: other lines do without it."""
    cut = [row for row in rows["semicolon"] if len(row.cells) > 1]
    for name in (name for name in likely if name in IN_PROSE and name != "spaces"):
        # The lines where this sign comes first, and is no part of a sum.
        lines = sum(len(r.filled) > 1 and not re.search(r";|\d$", r.cells[0]) for r in rows[name])
        if lines > len(cut) and lines >= len(rows[name]) - titles:
            return [name] if lines > len(cut) + 1 else [name, "semicolon"]
        if lines >= len(cut) and all(re.search(r"\S; \S", row.source) for row in cut):
            return ["semicolon", name]
    return ["semicolon"]


def is_rule(row: Row) -> bool:
    """The line under the header of a Markdown table."""
    return "---" in row.source and bool(re.fullmatch(r"(?=.*\|)[-|: ]+", row.source))


def is_comment(row: Row) -> bool:
    """A table's rule is one. A colour such as #ff0000, with a second face, is not."""
    if not row.source.startswith(("#", "/", "`")):
        return is_rule(row)
    return bool(re.match(r"(#+|//)\s" if len(row.filled) > 1 else r"#.|//.|```", row.source))


def _sample_rows(sample: str, separator: str) -> list[Row]:
    rows = islice(split_rows(sample, separator), SAMPLE_ROWS)
    return [row for row in rows if not is_comment(row)]


def _is_cut(row: Row, separator: str) -> bool:
    if separator == "tab" and re.search(r"\S *\t *[;,=:-]\s+\S|[^\s][;,] *\t *\S", row.source):
        return False  # This tab only lines up what another sign separates.
    if separator not in SURE and row.source.startswith('"') and row.cells[0].startswith('"'):
        return row.cells[0].count('"') % 2 == 0 and len(row.filled) > 1  # Not cut inside quotes.
    return len(row.filled) > 1

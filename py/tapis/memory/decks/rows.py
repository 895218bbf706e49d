"""Cuts a list into rows of cells, and finds what separates them.

The `csv` module is no use here: it takes no separator such as " - ", and one stray quote makes it
swallow the rest of the list.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tapis.memory.deck import tidy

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


def split_rows(text: str, separator: str) -> Iterator[Row]:
    r"""The rows that are not blank. A cell in quotes may hold separators and line ends.

    >>> [(row.line, row.cells) for row in split_rows('a, "b, c"\n,,\n5" nail,d', "comma")]
    [(1, ('a', 'b, c')), (3, ('5" nail', 'd'))]
    """
    between = SEPARATORS[separator]
    padding = "[ \xa0]*" if separator == "tab" else f"{SPACE}*"
    quoted = rf'{padding}+"((?:[^"]|""){{0,{LONGEST_CELL}}}+)"{padding}?'
    cell = re.compile(rf"(?:{quoted}|(.*?))(?:({between})|$)", re.MULTILINE)
    last_cell = re.compile(rf"(?:{quoted}|(.*))()$", re.MULTILINE)
    signs = "" if separator in (*IN_PROSE, "none") else between
    content = re.compile(rf'[^\s"{signs}]|(?<!")"(?!")|"""')  # Not a line of empty cells.
    most = 2 if separator in IN_PROSE else MOST_COLUMNS

    line, start, end = 1, 0, 0
    while found := content.search(text, end):
        previous, start = start, text.rfind("\n", 0, found.start()) + 1
        line += text.count("\n", previous, start)
        end, cells, more = start, list[str](), True
        while more and (match := (cell if len(cells) < most - 1 else last_cell).match(text, end)):
            value = match[2] if match[1] is None else match[1].replace('""', '"')
            cells.append(GUARD.sub("", tidy(value.strip()[:LONGEST_CELL])) if value else "")
            end, more = match.end(), bool(match[3])
        if len(cells) == MOST_COLUMNS:
            cells.pop()  # All that remained of the line.
        if any(cells):
            yield Row(line, text[start:end].strip()[:LONGEST_CELL], tuple(cells))


def likely_separators(text: str, from_csv: bool = False) -> list[str]:
    r"""The separator to use, then any other that would suit the list about as well.

    >>> likely_separators("1/2;0,5\n1/4;0,25"), likely_separators("7 - 3 = 4\n9 - 1 = 8")
    (['semicolon'], ['equals', 'dash'])
    """
    if declared := DECLARED.match(text):
        return [next(name for name, sign in SEPARATORS.items() if re.match(sign, declared[1]))]
    sample = text.lstrip("\n")[:SAMPLE_LENGTH]
    names = dict.fromkeys([*SURE, "comma", *SEPARATORS] if from_csv else SEPARATORS)
    rows = {name: _sample_rows(sample, name) for name in names}
    is_cut = {name: [_is_cut(row, name) for row in rows[name]] for name in names}
    cuts = {name: sum(is_cut[name]) for name in names}
    likely = [name for name in names if 2 * cuts[name] > max(cuts.values())]
    # With one face a line, a spreadsheet may still have left empty columns.
    padded = (n for n in (*SURE, "comma") if {len(row.cells) > 1 for row in rows[n]} == {True})
    alone = next(padded, "none")
    if not likely or (alone in SURE and cuts[alone]):
        return [alone]
    if likely[0] in SURE:
        return likely[:1]
    titles = min(3, len(rows["none"]) // 3)  # A title's own comma or dash does not count.
    likely.sort(key=lambda name: -sum(is_cut[name][titles:]))
    best = likely[0]
    if (
        best == "comma"
        and 2 * sum(bool(DECIMAL.fullmatch(r.source)) for r in rows[best]) > cuts[best]
    ):
        return [best, "none"] if from_csv else [alone if alone in SURE else "none", best]
    if 3 * cuts[best] < len(rows["none"]):
        return list(dict.fromkeys([alone, best]))
    return likely


def is_comment(row: Row) -> bool:
    """A Markdown table's rule is one. A colour such as #ff0000, with a second face, is not."""
    if re.fullmatch(r"(?=.*\|)(?=.*---)[-|: ]+", row.source):
        return True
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

"""Cuts a list into rows of cells, and finds what separates them.

The `csv` module is no use here: it takes no separator such as " - ", and one stray quote makes it
swallow the rest of the list.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tapis.decks.deck import tidy
from tapis.decks.lists.unusual_separators import LONGEST_SIGN, repeated_signs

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
_IN_A_FACE = {
    "semicolon": r"(?<=\S); ",
    "comma": r"(?<=\S), |(?<=\d),(?=\d)",
    "dash": r"(?<=\d) [-–—] (?=\d)",
    "slash": r"(?<=\d) / (?=\d)",
}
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


def likely_separators(text: str, from_csv: bool = False) -> list[str]:
    r"""The separator that gives the most regular rows, then any other that would suit too.

    >>> likely_separators("1/2;0,5\n1/4;0,25"), likely_separators("7 - 3 = 4\n9 - 1 = 8")
    (['semicolon'], ['equals', 'dash'])
    """
    if declared := DECLARED.match(text):
        return [separator_of(declared[1])]
    sample = "\n".join(text.lstrip("\n")[:SAMPLE_LENGTH].split("\n")[: 4 * SAMPLE_ROWS])
    names = dict.fromkeys([*SURE, "comma", *SEPARATORS] if from_csv else SEPARATORS)
    rows = {n: sample_rows(sample, n) for n in names if re.search(SEPARATORS[n], sample)}
    lines = sample_rows(sample, "none")
    titles = min(3, len(lines) // 3)  # These may be titles, and count for less.
    cuts = {name: [is_cut_by(row, name) for row in rows[name]] for name in rows}
    # With one face a line, a spreadsheet may still have left empty columns.
    padded = (n for n in (*SURE, "comma") if {len(r.cells) > 1 for r in rows.get(n, ())} == {True})
    alone = next(padded, "none")
    sign = other_sign(lines[titles:], max((sum(cut[titles:]) for cut in cuts.values()), default=0))
    if sign and alone == "none":
        return [sign] if len(lines) > 2 else [sign, "none"]
    most = max(map(sum, cuts.values()), default=0)
    likely = [n for n in rows if 2 * sum(cuts[n]) > most or (n == alone and any(cuts[n]))]
    if not likely:
        return [alone]
    likely.sort(key=lambda name: -_regularity(rows[name] + rows[name][titles:], name))
    best = likely[0]
    if best in SURE:
        return [best]
    if best == "comma" and 2 * sum(bool(DECIMAL.fullmatch(r.source)) for r in lines) > most:
        return [best, "none"] if from_csv else [alone if alone in SURE else "none", best]
    return list(dict.fromkeys([alone, best])) if 3 * most < len(lines) else likely


def _regularity(rows: list[Row], separator: str) -> int:
    """Points for each row that is cut, and more if it is as wide as most are.

    A sign that is spaced like punctuation, or lies between digits, earns less: a face may hold it.
    No face holds a tab, however many of them line a row up.
    """
    rows = [r for r in rows if is_cut_by(r, separator) or len(r.cells) > len(r.filled)]
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=widths.__getitem__, default=0)
    if separator == "tab":
        return 15 * len(rows)
    in_face = _IN_A_FACE.get(separator, "(?!)")
    between = SEPARATORS[separator]
    return sum(
        (10 if len(row.cells) == width else 8)
        - 3 * (len(re.findall(in_face, row.source)) == len(re.findall(between, row.source)))
        for row in rows
    )


def other_sign(rows: list[Row], to_beat: int) -> str | None:
    """An unusual sign that cuts nearly every line, and far more of them than a usual one does."""
    lines = [row.source for row in rows]
    for sign in repeated_signs("\n".join(lines))[:3] if 2 * to_beat <= len(lines) else ():
        halves = [line.partition(sign)[::2] for line in lines]
        # Not 12:30 or 1/2, nor an address.
        cut = sum(bool(a and b) and not (a[-1] + b[0]).isdigit() for a, b in halves)
        if sign != "://" and 5 * cut >= 4 * len(lines) and cut > 1:
            return separator_of(sign)
    return None


def is_rule(row: Row) -> bool:
    """The line under the header of a Markdown table."""
    return "---" in row.source and bool(re.fullmatch(r"(?=.*\|)[-|: ]+", row.source))


def is_comment(row: Row) -> bool:
    """A table's rule is one. A colour such as #ff0000, with a second face, is not."""
    if not row.source.startswith(("#", "/", "`")):
        return is_rule(row)
    return bool(re.match(r"(#+|//)\s" if len(row.filled) > 1 else r"#.|//.|```", row.source))


def sample_rows(sample: str, separator: str) -> list[Row]:
    rows = islice(split_rows(sample, separator), SAMPLE_ROWS)
    return [row for row in rows if not is_comment(row)]


def is_cut_by(row: Row, separator: str) -> bool:
    if separator == "tab" and re.search(r"\S *\t *[;,=:-]\s+\S|[^\s][;,] *\t *\S", row.source):
        return False  # This tab only lines up what another sign separates.
    if separator not in SURE and row.source.startswith('"') and row.cells[0].startswith('"'):
        return row.cells[0].count('"') % 2 == 0 and len(row.filled) > 1  # Not cut inside quotes.
    return len(row.filled) > 1

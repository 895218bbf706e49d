"""Reads a word list as people have it. Each guess, and each line left out, gets a note."""

import re
from collections import Counter
from enum import Enum, auto
from itertools import islice, pairwise
from typing import NamedTuple

from tapis.memory.deck import LONGEST_FACE, MOST_PAIRS, Face, Pair, tidy
from tapis.memory.decks.declarations import Declared, read_declarations, without_html
from tapis.memory.decks.decoding import LARGEST_LIST
from tapis.memory.decks.folding import unfolded, with_definitions_joined, with_paragraphs_joined
from tapis.memory.decks.headings import count_titles, has_header, has_worded_header, may_be_header
from tapis.memory.decks.markers import without_emphasis, without_markers
from tapis.memory.decks.problems import Problem, Refused
from tapis.memory.decks.rows import (
    IN_PROSE,
    SURE,
    Row,
    has_columns,
    in_prose,
    is_comment,
    is_rule,
    likely_separators,
    pattern_of,
    split_rows,
)

MOST_ROWS = 3 * MOST_PAIRS  # With titles and comments.
# A lost character, UTF-8 read as Windows-1252, or a Mac's or DOS's accents read the same way.
GARBLED = re.compile("\ufffd|Ã[\xa1-\xbf]|â€|[a-z][Ž‚ƒˆ‡Š]|[Ž‚][a-z]t")
EXCEL_HINT = re.compile(r'"?sep=.?"?', re.IGNORECASE)


class Remark(Enum):
    # The line is left out, unless the author keeps it.
    COMMENT = auto()
    TITLE = auto()
    HEADER = auto()
    DROPPED = auto()
    # It cannot be played as it is.
    TOO_LONG = auto()
    NO_FACE = auto()
    # It is played.
    KEPT = auto()
    MAYBE_TITLE = auto()
    ONE_FACE = auto()
    EXTRA_CELLS = auto()
    UNCLEAR_CUT = auto()
    GARBLED = auto()
    MARKERS = auto()
    MAYBE_HEADER = auto()
    # About the whole list.
    IDENTICAL = auto()
    SAME_COLUMN = auto()
    UNFOLDED = auto()


LEFT_OUT = (Remark.COMMENT, Remark.TITLE, Remark.HEADER, Remark.DROPPED)
UNPLAYABLE = (Remark.TOO_LONG, Remark.NO_FACE)


class Choices(NamedTuple):
    """The author's answers. Lines are named by their text, which survives an edit above them."""

    separator: str | None = None
    columns: tuple[int, int] | None = None
    kept: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    from_csv: bool = False  # The file's name speaks for the comma.
    # The list was kept by version 1, which knew fewer layouts. Its pairs stay until it is edited.
    as_before: bool = False

    def deciding(self, source: str, keep: bool) -> "Choices":
        kept = tuple(line for line in self.kept if line != source) + (source,) * keep
        dropped = tuple(line for line in self.dropped if line != source) + (source,) * (not keep)
        return self._replace(kept=kept, dropped=dropped)


class Note(NamedTuple):
    row: Row
    remark: Remark


class Reading(NamedTuple):
    pairs: dict[int, Pair]  # By line number.
    notes: list[Note]
    separators: list[str]  # The one that was used, then the others that would suit.
    columns: tuple[int, int]
    width: int  # The number of columns to choose from, or 0 when there is no choice.
    first: Row | None  # The row that is, or could be, a header.


def read_list(text: str, choices: Choices = Choices()) -> Reading:  # noqa: B008
    r"""
    >>> reading = read_list("Animals\nchien - dog\nchat - cat")
    >>> {line: (one.text, other.text) for line, (one, other) in reading.pairs.items()}
    {2: ('chien', 'dog'), 3: ('chat', 'cat')}
    >>> [(note.row.line, note.remark.name) for note in reading.notes]
    [(1, 'TITLE')]
    """
    if len(text) > LARGEST_LIST:
        raise Refused(Problem.LIST_TOO_LARGE)
    declared = Declared() if choices.as_before else read_declarations(text)
    rows, separators, overall = _cut(text, declared, choices)
    aside, first = _set_aside(rows, declared, choices.as_before)
    dropped, kept = set(choices.dropped), set(choices.kept)
    aside = {r.line: Remark.DROPPED for r in rows if r.source in dropped} | aside
    body = [row for row in rows if row.line not in aside]
    layout = _Layout(body, separators[0], choices, declared)
    if body and body[0].source not in kept:
        if layout.is_uncut and len(separators) == 1 and choices.separator != "none":
            overall[body[0].line] = Remark.IDENTICAL
        elif body[0] is first and not declared.ours and may_be_header(body):
            overall[body[0].line] = Remark.MAYBE_HEADER
    if body and layout.columns[0] == layout.columns[1]:
        overall[body[0].line] = Remark.SAME_COLUMN

    pairs: dict[int, Pair] = {}
    notes = []
    for row in rows:
        remark = aside.get(row.line)
        if not remark or row.source in kept:
            faces, doubt = layout.faces(row)
            remark = Remark.KEPT if remark and doubt not in UNPLAYABLE else doubt
            if remark not in UNPLAYABLE:
                pairs[row.line] = (Face(faces[0]), Face(faces[-1]))
        notes += [Note(row, one) for one in (remark, overall.get(row.line)) if one]
    if len(pairs) > MOST_PAIRS:
        raise Refused(Problem.TOO_MANY_PAIRS)
    return Reading(pairs, notes, separators, layout.columns, layout.width, first)


def _cut(
    text: str, declared: Declared, choices: Choices
) -> tuple[list[Row], list[str], dict[int, Remark]]:
    """The rows, the separators that suit, and what was done to the whole list, by line."""
    overall = {}
    text = "\n" * declared.lines + "".join(text.split("\n", declared.lines)[declared.lines :])
    given = choices.separator or declared.separator
    may_reshape = not (declared.separator or choices.as_before)
    if may_reshape:
        if not given and (lines := unfolded(text)) != text:
            text, overall[1] = lines, Remark.UNFOLDED
        text = with_definitions_joined(without_emphasis(text))
    if not declared.separator:
        text, first_marked = without_markers(text, choices.as_before)
        if first_marked:
            overall[first_marked] = Remark.MARKERS
    separators = [given] if given else likely_separators(text, choices.from_csv, choices.as_before)
    in_columns = bool(declared.separator) or (may_reshape and has_columns(text, separators[0]))
    rows = list(islice(split_rows(text, separators[0], in_columns), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Refused(Problem.TOO_MANY_PAIRS)
    if declared.html:
        rows = [r._replace(cells=tuple(tidy(without_html(c)) for c in r.cells)) for r in rows]
    if may_reshape and not choices.from_csv and choices.separator != "none":
        rows = with_paragraphs_joined(rows)
    return rows, separators, overall


def _set_aside(
    rows: list[Row], declared: Declared, as_before: bool
) -> tuple[dict[int, Remark], Row | None]:
    """The comments, titles and headers by line, and the first row below the titles."""
    aside = {
        row.line: Remark.COMMENT
        for row in rows
        if is_comment(row) or EXCEL_HINT.fullmatch(row.source)
    }
    # In Markdown, what stands above a table's rule is its header.
    headers = {a.line for a, b in pairwise(rows) if is_rule(b) and len(a.filled) > 1}
    rows = [row for row in rows if row.line not in aside]
    titles = 0 if declared.ours else count_titles(rows)
    aside |= {row.line: Remark.TITLE for row in rows[:titles]}
    if as_before:
        headers.clear()
    is_worded = not as_before and has_worded_header(rows[titles:])
    if not declared.ours and (is_worded or has_header(rows[titles:])):
        headers.add(rows[titles].line)
    return dict.fromkeys(headers, Remark.HEADER) | aside, rows[titles] if rows else None


class _Layout:
    """What most rows of a list look like, and so how to read each one."""

    def __init__(
        self, rows: list[Row], separator: str, choices: Choices, declared: Declared
    ) -> None:
        self._separator, self._imposed = separator, bool(choices.separator)
        cut = [row for row in rows if len(row.filled) > 1]
        self._mostly_pairs = 2 * len(cut) > len(rows)
        wide = 2 * sum(len(row.filled) > 2 for row in cut) > len(cut)
        uses = Counter(column for row in cut for column, cell in enumerate(row.cells) if cell)
        usual = [column for column in sorted(uses) if 2 * uses[column] >= len(cut)]
        usual = [column for column in usual if column not in declared.other_columns]
        if wide and len(usual) > 2 and _numbers_rows(cut, usual[0]):
            del usual[0]
        self._by_columns = wide or bool(declared.other_columns)
        self.width = max(uses) + 1 if wide and (len(usual) > 2 or not declared.other_columns) else 0
        self.columns = (usual[0], usual[1]) if len(usual) > 1 else (0, 1)
        if choices.columns and max(choices.columns) < self.width:
            self.columns = choices.columns
        # A first line set apart from a list that has no other gap.
        gaps = [a for a, b in pairwise(rows) if b.line > a.line + 1]
        self._apart = rows[0] if len(rows) > 2 and gaps == rows[:1] and not declared.ours else None
        self.is_uncut = len(rows) > 1 and 3 * len(cut) < len(rows)

    def faces(self, row: Row) -> tuple[list[str], Remark | None]:
        """A row's one or two faces, and what is doubtful about them."""
        faces, doubt = self._pick(row)
        if not faces:
            return faces, Remark.NO_FACE
        if max(map(len, faces)) > LONGEST_FACE:
            return faces, Remark.TOO_LONG
        if not row.source.isascii() and GARBLED.search(row.source):
            return faces, Remark.GARBLED
        if len(faces) == 1 and self._mostly_pairs:
            return faces, Remark.ONE_FACE
        return faces, doubt or (Remark.MAYBE_TITLE if row is self._apart else None)

    def _pick(self, row: Row) -> tuple[list[str], Remark | None]:
        filled, separator = row.filled, self._separator
        chosen = [
            cell for column in self.columns for cell in row.cells[column : column + 1] if cell
        ]
        if len(filled) == 1:
            other_cut = None if self._imposed else _cut_otherwise(row, separator)
            return (other_cut, Remark.UNCLEAR_CUT) if other_cut else (filled, None)
        if self._by_columns:
            return chosen, None
        if len(filled) > 2:
            return chosen, Remark.EXTRA_CELLS
        shifted = chosen != filled and separator != "tab"  # People line words up with many tabs.
        twice = in_prose(separator) and re.search(pattern_of(separator), filled[1])
        return filled, Remark.UNCLEAR_CUT if shifted or twice or "\n" in row.source else None


def _numbers_rows(rows: list[Row], column: int) -> bool:
    cells = [cell.rstrip(".)") for row in rows for cell in row.cells[column : column + 1]]
    return any(cells == [str(n + start) for n in range(len(rows))] for start in (0, 1))


def _cut_otherwise(row: Row, separator: str) -> list[str] | None:
    """The two faces of a line that was typed with another separator than its neighbours."""
    if separator != "none" and len(row.cells) == 1 and not row.source.startswith('"'):
        for other in (*SURE, *IN_PROSE):
            for cut in split_rows(row.source, other):
                if len(cut.filled) == 2:
                    return cut.filled
    return None

"""Reads a word list as people have it. Each guess, and each line left out, gets a note."""

import re
from collections import Counter
from itertools import islice, pairwise

from tapis.decks.deck import LONGEST_FACE, MOST_PAIRS, Face, Pair, tidy
from tapis.decks.lists import folding, markdown
from tapis.decks.lists.declarations import Declared, read_declarations, without_html
from tapis.decks.lists.decoding import LARGEST_LIST
from tapis.decks.lists.headings import count_above_header, count_titles, is_header, may_be_header
from tapis.decks.lists.labels import without_labels
from tapis.decks.lists.markers import without_markers
from tapis.decks.lists.reading import (
    EXCEL_HINT,
    GARBLED,
    LEFT_OUT,
    MOST_ROWS,
    UNPLAYABLE,
    Choices,
    Cut,
    Note,
    Reading,
    Remark,
)
from tapis.decks.lists.rows import (
    IN_PROSE,
    SURE,
    Row,
    has_columns,
    in_prose,
    is_comment,
    likely_separators,
    pattern_of,
    split_rows,
)
from tapis.decks.problems import Problem, Refused

__all__ = ["LEFT_OUT", "UNPLAYABLE", "Choices", "Note", "Reading", "Remark", "read_list"]

_RULE = re.compile(r"([-–—*_=])(?: ?\1){2,}")  # A line drawn across a list.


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
    declared = read_declarations(text)
    cut = cut_rows(declared.below(text), declared, choices)
    return read_cut(cut if declared.ours else without_labels(cut), declared, choices)


def read_cut(cut: Cut, declared: Declared, choices: Choices) -> Reading:
    """Chooses each row's faces."""
    rows, separators, aside, first, overall, labels = cut
    if len(rows) > MOST_ROWS:
        raise Refused(Problem.TOO_MANY_PAIRS)
    dropped, kept = set(choices.dropped), set(choices.kept)
    aside = {r.line: Remark.DROPPED for r in rows if r.source in dropped} | aside
    body = [row for row in rows if row.line not in aside]
    layout = _Layout(body, separators[0], choices, declared, labels)
    if body and body[0].source not in kept:
        if layout.is_uncut and len(separators) == 1 and choices.separator != "none":
            overall[body[0].line] = Remark.IDENTICAL
        elif body[0] is first and not declared.ours and may_be_header(body):
            overall[body[0].line] = Remark.MAYBE_HEADER
    if body and labels and not choices.columns:
        overall.setdefault(body[0].line, Remark.LABELS)
    if body and layout.columns[0] == layout.columns[1]:
        overall[body[0].line] = Remark.SAME_COLUMN

    pairs: dict[int, Pair] = {}
    notes, seen = [], set()
    for row in rows:
        remark = aside.get(row.line)
        if not remark or row.source in kept:
            faces, doubt = layout.faces(row)
            remark = Remark.KEPT if remark and doubt not in UNPLAYABLE else doubt
            if remark not in UNPLAYABLE:
                pair = pairs[row.line] = (Face(faces[0]), Face(faces[-1]))
                if pair in seen and not (remark or declared.ours or row.source in kept):
                    remark = Remark.REPEATED
                seen.add(pair)
        notes += [Note(row, one) for one in (remark, overall.get(row.line)) if one]
    if len(pairs) > MOST_PAIRS:
        raise Refused(Problem.TOO_MANY_PAIRS)
    return Reading(pairs, notes, separators, layout.columns, layout.width, first)


def cut_rows(text: str, declared: Declared, choices: Choices) -> Cut:
    overall = {}
    given = choices.separator or declared.separator
    if not declared.separator:
        if given in (None, "bar") and (tables := markdown.cut_tables(text)):
            return tables
        if not given and (lines := folding.unfolded(text)) != text:
            text, overall[1] = lines, Remark.UNFOLDED
        text = folding.with_definitions_joined(markdown.without_markup(text))
        text, first_marked = without_markers(text)
        if first_marked:
            overall[first_marked] = Remark.MARKERS
    separators = [given] if given else likely_separators(text, choices.from_csv)
    in_columns = bool(declared.separator) or has_columns(text, separators[0])
    rows = list(islice(split_rows(text, separators[0], in_columns), MOST_ROWS + 1))
    if declared.html:
        rows = [r._replace(cells=tuple(tidy(without_html(c)) for c in r.cells)) for r in rows]
    rules = {row.line for row in rows if len(row.filled) == 1 and _RULE.fullmatch(row.filled[0])}
    rules |= {row.line for row in rows if _RULE.fullmatch(row.source)}
    if choices.separator:
        rows = [r if r.line in rules else folding.cut_unspaced(r, choices.separator) for r in rows]
    if not (declared.separator or choices.from_csv or choices.separator == "none"):
        rows = folding.with_paragraphs_joined(rows)
    aside, first = _set_aside(rows, declared, rules)
    body = [row for row in rows if row.line not in aside]
    header = first if first and first.line in aside else None
    if not (choices.columns or declared.other_columns) and (
        starts := folding.block_starts(body, header)
    ):
        body = folding.with_blocks_stacked(body, starts)
        rows = [row for row in rows if row.line in aside] + body
        overall |= {row.line: Remark.BLOCKS for row in body[:1]}
        first = header or body[0]
    return Cut(rows, separators, aside, first, overall)


def _set_aside(
    rows: list[Row], declared: Declared, rules: set[int]
) -> tuple[dict[int, Remark], Row | None]:
    """The comments, titles and headers by line, and the first row below the titles."""
    aside = {
        row.line: Remark.COMMENT
        for row in rows
        if row.line in rules or is_comment(row) or EXCEL_HINT.fullmatch(row.source)
    }
    rows = [row for row in rows if row.line not in aside]
    titles = 0 if declared.ours else count_titles(rows) or count_above_header(rows)
    aside |= {row.line: Remark.TITLE for row in rows[:titles]}
    if not declared.ours and is_header(rows[titles:]):  # A long list may repeat it on each page.
        aside |= {row.line: Remark.HEADER for row in rows if row.cells == rows[titles].cells}
    return aside, rows[titles] if rows else None


class _Layout:
    """What most rows of a list look like, and so how to read each one."""

    def __init__(
        self,
        rows: list[Row],
        separator: str,
        choices: Choices,
        declared: Declared,
        labels: frozenset[int],
    ) -> None:
        self._separator, self._imposed = separator, bool(choices.separator)
        cut = [row for row in rows if len(row.filled) > 1]
        wide = 2 * sum(len(row.filled) > 2 for row in cut) > len(cut)
        uses = Counter(column for row in cut for column, cell in enumerate(row.cells) if cell)
        usual = [column for column in sorted(uses) if 2 * uses[column] >= len(cut)]
        usual = [column for column in usual if column not in declared.other_columns | labels]
        if wide and len(usual) > 2 and _numbers_rows(cut, usual[0]):
            del usual[0]
        self._by_columns = wide or bool(declared.other_columns or labels)
        self.width = max(uses) + 1 if wide and (len(usual) > 2 or not declared.other_columns) else 0
        if labels and cut:
            self.width = max(uses) + 1
        self.columns = (usual[0], usual[1]) if len(usual) > 1 else (0, 1)
        if choices.columns and max(choices.columns) < self.width:
            self.columns = choices.columns
        # A first line set apart from a list that has no other gap.
        gaps = [a for a, b in pairwise(rows) if b.line > a.line + 1]
        self._apart = rows[0] if len(rows) > 2 and gaps == rows[:1] and not declared.ours else None
        self.is_uncut = len(rows) > 1 and 3 * len(cut) < len(rows)
        self._has_pairs = bool(cut)

    def faces(self, row: Row) -> tuple[list[str], Remark | None]:
        """A row's one or two faces, and what is doubtful about them."""
        faces, doubt = self._pick(row)
        if not faces:
            return faces, Remark.NO_FACE
        if max(map(len, faces)) > LONGEST_FACE:
            return faces, Remark.TOO_LONG
        if not row.source.isascii() and GARBLED.search(row.source):
            return faces, Remark.GARBLED
        if len(faces) == 1 and self._has_pairs:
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

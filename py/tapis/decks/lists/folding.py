"""Brings to one pair a line the lists that are laid out otherwise."""

import re
from collections.abc import Callable
from itertools import groupby

from tapis.decks.lists.reading import NEXT_BLOCK
from tapis.decks.lists.rows import (
    SAMPLE_LENGTH,
    Row,
    likely_separators,
    split_rows,
)
from tapis.decks.lists.unusual_separators import repeated_signs

_FEWEST = 3  # With fewer pairs, such a layout may be chance.
_UNSPACED = {"slash": "/", "dash": "[-–—]", "colon": ":", "spaces": " "}
_DEFINITION = re.compile(r"(?<=\S)[^\S\n]*\n:[^\S\n]+(.+)")


def unfolded(text: str, separators: Callable[[str], list[str]] = likely_separators) -> str:
    r"""Quizlet can export all its pairs on one line, with a second sign between them.

    >>> unfolded("a,b;c,d;e,f;"), unfolded("0,5;0,25")
    ('a,b\nc,d\ne,f', '0,5;0,25')
    """
    line = text.strip()
    if "\n" in line:
        return text
    best, best_share = text, 0.75
    for sign in repeated_signs(line, also=";,|\t")[:3]:
        pieces = line.removesuffix(sign).split(sign)
        if len(pieces) >= _FEWEST:
            sample = "\n".join(pieces[:100])
            rows = list(split_rows(sample, separators(sample)[0]))
            share = sum(len(row.filled) == 2 for row in rows) / len(pieces[:100])
            if share > best_share:
                best, best_share = "\n".join(pieces), share
    return best


def with_definitions_joined(text: str) -> str:
    r"""Markdown's definition lists, with every line keeping its number.

    >>> with_definitions_joined("sun\n: soleil\nmoon\n: lune")
    'sun\tsoleil\n\nmoon\tlune\n'
    """
    sample = text[:SAMPLE_LENGTH]
    if "\n:" not in sample or 3 * len(_DEFINITION.findall(sample)) <= len(re.findall(".+", sample)):
        return text
    return _DEFINITION.sub(r"\t\1\n", text)


def with_paragraphs_joined(rows: list[Row]) -> list[Row]:
    """One row for each paragraph, when each is a pair whose second face runs on, or two faces."""
    numbered = groupby(enumerate(rows), key=lambda item: item[1].line - item[0])
    paragraphs = [[row for _, row in group] for _, group in numbered]
    if len(paragraphs) < _FEWEST or len(paragraphs) == len(rows):
        return rows
    shapes = {tuple(len(row.filled) for row in paragraph) for paragraph in paragraphs}
    if shapes != {(1, 1)} and any(shape[0] != 2 or set(shape[1:]) - {1} for shape in shapes):
        return rows
    return [_joined(paragraph) for paragraph in paragraphs]


def _joined(paragraph: list[Row]) -> Row:
    first, *rest = (cell for row in paragraph for cell in row.filled)
    return Row(paragraph[0].line, "\n".join(r.source for r in paragraph), (first, " ".join(rest)))


def cut_unspaced(row: Row, separator: str) -> Row:
    """The author has named this sign, so it cuts `voler/fly` as well as `voler / fly`."""
    if len(row.cells) != 1 or separator not in _UNSPACED:
        return row
    cells = tuple(map(str.strip, re.split(_UNSPACED[separator], row.cells[0], maxsplit=1)))
    return row._replace(cells=cells) if all(cells) else row


def block_starts(rows: list[Row], header: Row | None) -> list[int]:
    """Where each block begins, in a sheet that has several lists side by side.

    Their header repeats or, if there is none, empty columns part them.
    """
    if header:
        names = [name.casefold() for name in header.cells]
        first = next(at for at, name in enumerate(names) if name)
        starts = [at for at in range(len(names)) if names[at : at + 2] == names[first : first + 2]]
    else:
        used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        starts = sorted(at for at in used if at - 1 not in used)
        if used != {at + side for at in starts for side in (0, 1)}:
            return []
    return starts if len(starts) > 1 else []


def with_blocks_stacked(rows: list[Row], starts: list[int]) -> list[Row]:
    parts = (
        (row.line + block * NEXT_BLOCK, row.cells[start : start + 2])
        for block, start in enumerate(starts)
        for row in rows
    )
    return [Row(line, " ; ".join(cells), cells) for line, cells in parts if any(cells)]

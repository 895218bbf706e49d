"""Brings to one pair a line the lists that are laid out otherwise."""

import re
from itertools import groupby

from tapis.memory.decks.rows import (
    SAMPLE_LENGTH,
    Row,
    likely_separators,
    split_rows,
)
from tapis.memory.decks.signs import repeated_signs

_FEWEST = 3  # With fewer pairs, such a layout may be chance.
_DEFINITION = re.compile(r"(?<=\S)[^\S\n]*\n:[^\S\n]+(.+)")


def unfolded(text: str) -> str:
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
            rows = list(split_rows(sample, likely_separators(sample)[0]))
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

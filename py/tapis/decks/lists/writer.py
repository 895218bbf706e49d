"""Writes pairs of texts as a list that reads back to the same pairs."""

import re
from collections.abc import Sequence

from tapis.decks.deck import Pair
from tapis.decks.lists.markdown import has_markup
from tapis.decks.lists.reader import Remark, read_list
from tapis.spreadsheets import FORMULA

HEADER = ("Face 1", "Face 2")  # It also tells the reader which separator follows.


def for_spreadsheet(pairs: Sequence[Pair], separator: str = ";") -> str:
    """A CSV text in which no face is run as a formula.

    >>> from tapis.decks.deck import Face
    >>> print(for_spreadsheet([(Face("=1+1"), Face("two"))]))
    "Face 1";"Face 2"
    "'=1+1";"two"
    """
    rows = [HEADER, *([FORMULA.sub("'", face.text) for face in pair] for pair in pairs)]
    return "\n".join(separator.join(map(_quoted, row)) for row in rows)


def for_editing(pairs: Sequence[Pair]) -> str:
    """The plainest spelling that leaves the reader no doubt.

    >>> from tapis.decks.deck import Face
    >>> for_editing([(Face("7 × 8"), Face("56"))]), for_editing([(Face("sun"), Face("sun"))])
    ('7 × 8 ; 56', 'sun ; sun')
    """
    cells = [
        [_quoted(f.text) if re.search('^["#/]|;', f.text) else f.text for f in p] for p in pairs
    ]
    both = "\n".join(" ; ".join(row) for row in cells)
    # One face a line gets a note, and a deck that we wrote must leave nothing to check.
    for text in [both] * (not has_markup(both)) + [f"{' ; '.join(HEADER)}\n{both}"]:
        reading = read_list(text)
        doubts = [note for note in reading.notes if note.remark is not Remark.GARBLED]
        if [*reading.pairs.values()] == [*pairs] and len(reading.separators) == 1 and not doubts:
            return text
    return for_spreadsheet(pairs)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'

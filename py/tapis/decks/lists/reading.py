"""What the reader of lists is told by an author, and what it answers."""

import re
from enum import Enum, auto
from typing import NamedTuple

from tapis.decks.deck import MOST_PAIRS, Pair
from tapis.decks.lists.rows import Row

MOST_ROWS = 3 * MOST_PAIRS  # With titles and comments.
NEXT_BLOCK = 10**7  # More lines than a list can have.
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
    TABLES_ONLY = auto()
    BLOCKS = auto()
    LABELS = auto()
    # It is played, once more.
    REPEATED = auto()


LEFT_OUT = (Remark.COMMENT, Remark.TITLE, Remark.HEADER, Remark.DROPPED, Remark.TABLES_ONLY)
UNPLAYABLE = (Remark.TOO_LONG, Remark.NO_FACE)


class Choices(NamedTuple):
    """The author's answers. Lines are named by their text, which survives an edit above them."""

    separator: str | None = None
    columns: tuple[int, int] | None = None
    kept: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    from_csv: bool = False  # The file's name speaks for the comma.

    def deciding(self, source: str, keep: bool) -> "Choices":
        kept = tuple(line for line in self.kept if line != source) + (source,) * keep
        dropped = tuple(line for line in self.dropped if line != source) + (source,) * (not keep)
        return self._replace(kept=kept, dropped=dropped)


class Note(NamedTuple):
    row: Row
    remark: Remark


class Reading(NamedTuple):
    pairs: dict[int, Pair]  # By line number, plus `NEXT_BLOCK` for each block to the left.
    notes: list[Note]
    separators: list[str]  # The one that was used, then the others that would suit.
    columns: tuple[int, int]
    width: int  # The number of columns to choose from, or 0 when there is no choice.
    first: Row | None  # The row that is, or could be, a header.


class Cut(NamedTuple):
    """A list in rows of cells, before its faces are chosen."""

    rows: list[Row]
    separators: list[str]
    aside: dict[int, Remark]  # The lines that are no pair.
    first: Row | None
    overall: dict[int, Remark]  # What was done to the whole list, each said on one line.
    labels: frozenset[int] = frozenset()  # The columns that hold levels or units, not faces.

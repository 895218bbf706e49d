"""When each word of a lesson is to be revised."""

from collections import defaultdict
from typing import NamedTuple

from tapis import saves
from tapis.lessons.entries import is_due
from tapis.lessons.words import pack_tags, unpack_tags
from tapis.saves import Data

VERSION = 2


class Recall(NamedTuple):
    """How well a word is known, in the scheduler's terms. Times are in seconds since 1970."""

    due: int
    reviewed: int
    stability: float
    difficulty: float
    reviews: int = 0  # Of two copies, this says which is the later, whatever the clocks said.
    is_owed: bool = False  # It was missed at its last review, and not written right since.

    def is_due(self, now: float) -> bool:
        return self.is_owed or is_due(self.due, self.reviewed, now)


Recalls = dict[int, Recall]  # By tag.


def write_recalls(recalls: Recalls) -> Data:
    """Words that were revised together mostly have the same figures."""
    alike = defaultdict[Recall, list[int]](list)
    for tag, recall in sorted(recalls.items()):
        alike[recall].append(tag)
    return {"words": [[pack_tags(tags), *r[:5], int(r.is_owed)] for r, tags in alike.items()]}


def read_recalls(data: Data) -> Recalls:
    recalls: Recalls = {}
    for row in map(saves.items, saves.items(data.get("words"))):
        saves.require(len(row) in (5, 7), "words and their figures")
        is_one = len(row) == 5  # As in version 1.
        tags = [saves.integer(row[0], 0, 2**32 - 1)] if is_one else unpack_tags(row[0])
        due, reviewed, reviews, owed = (
            saves.integer(n, 0, 2**35) for n in (*row[1:3], *(row[5:] or (0, 0)))
        )
        stability, difficulty = saves.number(row[3], 0.001, 1e6), saves.number(row[4], 1, 10)
        recalls |= dict.fromkeys(
            tags, Recall(due, reviewed, stability, difficulty, reviews, bool(owed))
        )
    return recalls

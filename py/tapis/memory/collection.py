"""What a player has won: stars for each theme and size, an album, and the deal of the day."""

from typing import NamedTuple

from tapis import saves
from tapis.memory.settings import FEWEST_PAIRS, MOST_PAIRS
from tapis.memory.themes import THEMES
from tapis.saves import Data
from tapis.slots import Slot, Storage


class Collection(NamedTuple):
    stars: dict[tuple[str, int], int]  # By theme and number of pairs.
    album: frozenset[tuple[str, int]] = frozenset()  # Each picture's theme and motif.
    daily: str = ""  # The last day whose deal was finished. The menu reads it.

    def joined(self, other: "Collection") -> "Collection":
        best = {size: max(n, self.stars.get(size, 0)) for size, n in other.stars.items()}
        return Collection(self.stars | best, self.album | other.album, max(self.daily, other.daily))


def collection_slot(storage: Storage) -> Slot[Collection]:
    return Slot("memory.collection", 1, read_collection, write_collection, storage)


def write_collection(collection: Collection) -> Data:
    stars = sorted((*size, stars) for size, stars in collection.stars.items())
    return {"stars": stars, "album": sorted(collection.album), "daily": collection.daily}


def read_collection(data: Data) -> Collection:
    stars = {
        (saves.one_of(theme, THEMES), saves.integer(pairs, FEWEST_PAIRS, MOST_PAIRS)): (
            saves.integer(count, 1, 3)
        )
        for theme, pairs, count in _rows(data.get("stars"), 3)
    }
    album = frozenset(
        (saves.one_of(theme, THEMES), saves.integer(motif, 1, MOST_PAIRS))
        for theme, motif in _rows(data.get("album"), 2)
    )
    return Collection(stars, album, saves.text(data.get("daily")))


def _rows(value: object, length: int) -> list[list[object]]:
    rows = [saves.items(row) for row in saves.items(value)]
    saves.require(all(len(row) == length for row in rows), f"rows of {length}")
    return rows

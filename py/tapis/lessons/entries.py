"""A player's lessons, in a few words each: listing a year of them reads none of their decks."""

from collections.abc import Iterable
from typing import NamedTuple

from tapis import saves
from tapis.saves import Data
from tapis.slots import Slot, Storage

PREFIX = "memory.lessons."
REVISE = "lesson.html?revise=1"
SLACK_S = 86_400  # Two devices' clocks may differ by that much.


class Entry(NamedTuple):
    key: str
    title: str = ""
    under_way: bool = True
    due: int = 0  # When its first word is to be revised, in seconds since 1970. 0 is never.
    opened: int = 0
    reviewed: int = 0  # When a word was last revised.

    def is_due(self, now: float) -> bool:
        return is_due(self.due, self.reviewed, now)

    @property
    def address(self) -> str:
        return f"lesson.html?lesson={self.key}"


def is_due(due: int, reviewed: int, now: float) -> bool:
    """A review that is still to come was made by a wrong clock, and its date cannot be kept."""
    return 0 < due <= now or reviewed > now + SLACK_S


def entry_slot(storage: Storage, key: str) -> Slot[Entry]:
    return Slot(PREFIX + key, 1, read_entry, Entry._asdict, storage)


def lessons_of(storage: Storage) -> list[Entry]:
    """The one that was opened last comes first."""
    entries = (entry_slot(storage, key).load() for key in storage.names(PREFIX))
    return sorted(filter(None, entries), key=lambda entry: (-entry.opened, entry.key))


def are_words_due(entries: Iterable[Entry], now: float) -> bool:
    return any(entry.is_due(now) for entry in entries)


def read_entry(data: Data) -> Entry:
    key, title = saves.text(data.get("key"), 32), saves.text(data.get("title"))
    times = (data.get("due"), data.get("opened"), data.get("reviewed", 0))
    return Entry(
        key, title, saves.flag(data.get("under_way")), *(saves.integer(t, 0, 2**35) for t in times)
    )

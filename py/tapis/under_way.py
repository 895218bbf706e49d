"""Notes of what a player has under way. The menu has no Python: js/under-way.js reads them."""

from typing import NamedTuple

from tapis import saves
from tapis.saves import Data
from tapis.slots import Slot, Storage

MOST = 12


class Note(NamedTuple):
    kind: str  # One of the labels of js/under-way.js. A player has one note of each kind.
    address: str
    title: str = ""
    since: int = 0  # In seconds since 1970. Until then it is not shown.
    until: int = 0  # But it is before this time, at which a wrong clock made the note.


class UnderWay:
    def __init__(self, storage: Storage) -> None:
        self._slot = Slot("under-way", 1, _read, _write, storage)

    @property
    def notes(self) -> list[Note]:
        """The latest comes last."""
        return self._slot.load() or []

    def note(self, note: Note) -> None:
        if [note] != self.notes[-1:]:
            self._slot.save([*self._without(note.kind), note][-MOST:])

    def drop(self, kind: str) -> None:
        if (others := self._without(kind)) != self.notes:
            self._slot.save(others)

    def _without(self, kind: str) -> list[Note]:
        return [note for note in self.notes if note.kind != kind]


def _write(notes: list[Note]) -> Data:
    return {
        "notes": [{k: v for k, v in note._asdict().items() if v or k != "until"} for note in notes]
    }


def _read(data: Data) -> list[Note]:
    return [
        Note(
            saves.text(note.get("kind")),
            saves.text(note.get("address"), 2_000_000),
            saves.text(note.get("title")),
            saves.integer(note.get("since")),
            saves.integer(note.get("until", 0)),
        )
        for note in map(saves.record, saves.items(data.get("notes"), MOST))
    ]

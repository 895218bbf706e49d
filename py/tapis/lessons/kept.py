"""What a player keeps of a lesson besides their progress: its words, and when to revise each."""

from typing import NamedTuple

from tapis import saves
from tapis.lessons.assignment import Assignment, read_assignment, write_assignment
from tapis.lessons.entries import REVISE, Entry, entry_slot, lessons_of
from tapis.saves import Data
from tapis.slots import Slot, Storage
from tapis.under_way import Note, UnderWay


class Recall(NamedTuple):
    """How well a word is known, in the scheduler's terms. Times are in seconds since 1970."""

    due: int
    reviewed: int
    stability: float
    difficulty: float


Recalls = dict[int, Recall]  # By tag.


class Kept:
    def __init__(self, storage: Storage, key: str) -> None:
        self._storage, self._menu = storage, UnderWay(storage)
        self._key, self._entry = key, entry_slot(storage, key)
        self.lesson = Slot(
            f"memory.lesson-words.{key}", 1, read_assignment, write_assignment, storage
        )
        self._recalls = Slot(
            f"memory.lesson-recalls.{key}", 1, read_recalls, write_recalls, storage
        )

    @property
    def recalls(self) -> Recalls:
        return self._recalls.load() or {}

    def note(self, lesson: Assignment, under_way: bool, opened: int) -> None:
        if self.lesson.load() != lesson:
            self.lesson.save(lesson)
        changes = {"title": lesson.name, "under_way": under_way, "opened": opened}
        self._entry.update(Entry(self._key), changes)
        address = Entry(self._key).address
        if under_way:
            self._menu.note(Note("lesson", address, lesson.name))
        elif any(note.address == address for note in self._menu.notes):
            self._menu.drop("lesson")
            for other in [entry for entry in lessons_of(self._storage) if entry.under_way][:1]:
                self._menu.note(Note("lesson", other.address, other.title))

    def remember(self, recalls: Recalls) -> None:
        recalls = self.recalls | recalls
        self._recalls.save(recalls)
        due = min((recall.due for recall in recalls.values()), default=0)
        self._entry.update(Entry(self._key), {"due": due if self.lesson.load() else 0})
        if first := min((entry.due for entry in lessons_of(self._storage) if entry.due), default=0):
            self._menu.note(Note("revise", REVISE, since=first))


def write_recalls(recalls: Recalls) -> Data:
    return {"words": [[tag, *recall] for tag, recall in recalls.items()]}


def read_recalls(data: Data) -> Recalls:
    recalls = {}
    for word in map(saves.items, saves.items(data.get("words"))):
        saves.require(len(word) == 5, "a tag and four figures")
        tag, due, reviewed = (saves.integer(value, 0, 2**35) for value in word[:3])
        recalls[tag] = Recall(
            due, reviewed, saves.number(word[3], 0.001, 1e6), saves.number(word[4], 1, 10)
        )
    return recalls

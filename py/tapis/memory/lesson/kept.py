"""What a player keeps of a lesson besides their progress: its words, and when to revise each."""

from typing import NamedTuple

from tapis import saves
from tapis.memory.lesson.assignment import Assignment, read_assignment, write_assignment
from tapis.memory.lesson.entries import Entry, entry_slot
from tapis.saves import Data
from tapis.slots import Slot, Storage


class Recall(NamedTuple):
    """How well a word is known, in the scheduler's terms. Times are in seconds since 1970."""

    due: int
    reviewed: int
    stability: float
    difficulty: float


Recalls = dict[int, Recall]  # By tag.


class Kept:
    def __init__(self, storage: Storage, key: str) -> None:
        self._key, self._entry = key, entry_slot(storage, key)
        self.lesson = Slot(
            f"memory.lesson-words.{key}", 1, read_assignment, write_assignment, storage
        )
        self._recalls = Slot(f"memory.lesson-recalls.{key}", 1, _read, _write, storage)

    @property
    def recalls(self) -> Recalls:
        return self._recalls.load() or {}

    def note(self, lesson: Assignment, under_way: bool, opened: int) -> None:
        if self.lesson.load() != lesson:
            self.lesson.save(lesson)
        changes = {"title": lesson.name, "under_way": under_way, "opened": opened}
        self._entry.update(Entry(self._key), changes)

    def remember(self, recalls: Recalls) -> None:
        recalls = self.recalls | recalls
        self._recalls.save(recalls)
        due = min((recall.due for recall in recalls.values()), default=0)
        self._entry.update(Entry(self._key), {"due": due})


def _write(recalls: Recalls) -> Data:
    return {"words": [[tag, *recall] for tag, recall in recalls.items()]}


def _read(data: Data) -> Recalls:
    recalls = {}
    for word in map(saves.items, saves.items(data.get("words"))):
        saves.require(len(word) == 5, "a tag and four figures")
        tag, due, reviewed = (saves.integer(value, 0, 2**35) for value in word[:3])
        recalls[tag] = Recall(
            due, reviewed, saves.number(word[3], 0.001, 1e6), saves.number(word[4], 1, 10)
        )
    return recalls

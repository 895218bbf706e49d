"""An assignment as it now stands, with all that was handed in for it."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tapis import packing, saves
from tapis.copies import best_of_each, spelled
from tapis.lessons import assignment as lessons
from tapis.lessons.assignment import Assignment as Lesson
from tapis.lessons.words import Words
from tapis.saves import Data
from tapis.school.attempts import Attempt, read_attempt, write_attempt
from tapis.workshop import assignments as exercises
from tapis.workshop.assignments import Assignment as Exercises

__all__ = ["Exercises", "Lesson"]  # The two kinds of assignment, under names that differ.

VERSION = 2
PREFIX = "device.marks."
FREE_WORKSHOP = "workshop"  # The id of the column of Python that was no assignment's.
LARGEST = 2**26  # Bytes of attempts, unpacked.

Given = Lesson | Exercises


class Ruling(NamedTuple):
    """A teacher has accepted an answer for a word, or taken that back."""

    tag: int
    typed: str
    revision: int
    is_right: bool


class Column(NamedTuple):
    id: str
    date: int = 0  # In seconds since 1970.
    given: Given | None = None  # Its latest revision, if this device knows it.
    earlier: tuple[Lesson, ...] = ()  # The lists that pupils may have had, the oldest first.
    rulings: tuple[Ruling, ...] = ()
    is_borrowed: bool = False  # `given` is only the copy that a pupil handed in.
    list_name: str = ""  # With `words`, by tag, for the results of a list that was no assignment.
    words: Mapping[int, str] = {}
    is_hidden: bool = False  # Until something is handed in.
    attempts: tuple[Attempt, ...] = ()
    damaged: tuple[object, ...] = ()  # Stored attempts that cannot be read. They stay as they are.

    @property
    def is_python(self) -> bool:
        return isinstance(self.given, Exercises) or self.id == FREE_WORKSHOP

    def receiving(self, attempts: Iterable[Attempt]) -> "Column":
        known = {attempt.id: attempt for attempt in self.attempts}
        for new in attempts:
            known[new.id] = known[new.id].joined(new) if new.id in known else new
        return self._replace(attempts=(*sorted(known.values(), key=lambda a: (a.time, a.id)),))

    def learning(self, given: Given, is_borrowed: bool = False) -> "Column":
        """From a link or a file. Only a later revision takes the place of the teacher's own."""
        now, own = self.given, not (self.is_borrowed or is_borrowed)
        if now and type(now) is not type(given):
            return self
        if now and (is_borrowed > self.is_borrowed or (now.revision == given.revision and own)):
            return self
        return self.joined(Column(self.id, self.date, given, is_borrowed=is_borrowed))

    def joined(self, other: "Column") -> "Column":
        both = self, other
        latest, named = max(both, key=_rank), max(both, key=lambda c: spelled(_list_of(c)))
        lists = [g for each in both for g in (*each.earlier, each.given) if isinstance(g, Lesson)]
        lists = best_of_each(lists, _marked_alike, lambda g: (-g.revision, spelled(write_given(g))))
        earlier = sorted((each for each in lists if each != latest.given), key=lambda g: g.revision)
        rulings = [*self.rulings, *other.rulings]
        return latest._replace(
            date=min(self.date, other.date),
            earlier=(*earlier,),
            rulings=(*best_of_each(rulings, lambda r: (r.tag, r.typed), tuple),),
            list_name=named.list_name,
            words=named.words,
            is_hidden=self.is_hidden and other.is_hidden,
            attempts=self.receiving(other.attempts).attempts,
            damaged=(*best_of_each([*self.damaged, *other.damaged], spelled),),
        )


def _rank(column: Column) -> tuple[int, bool, str]:
    given = column.given
    return (
        (given.revision, not column.is_borrowed, spelled(write_given(given)))
        if given
        else (-1, False, "")
    )


def _list_of(column: Column) -> tuple[bool, str, list[tuple[int, str]]]:
    return bool(column.words), column.list_name, [*column.words.items()]


def _marked_alike(lesson: Lesson) -> str:
    return spelled([Words(lesson.deck).tag, lesson.choices])


def write_given(given: Given) -> Data:
    if isinstance(given, Lesson):
        return lessons.write_assignment(given)
    return exercises.write_assignment(given)


def write_column(column: Column) -> Data:
    """The attempts are deflated: a class's code and mistakes repeat each other."""
    attempts = [*map(write_attempt, column.attempts), *column.damaged]
    text = json.dumps(
        {"version": VERSION, "attempts": attempts}, separators=(",", ":"), sort_keys=True
    )
    return {name: value for name, value in column._asdict().items() if name != "damaged"} | {
        "given": column.given and write_given(column.given),
        "earlier": [*map(write_given, column.earlier)],
        "rulings": [*map(list, column.rulings)],
        "words": [*column.words.items()],
        "attempts": packing.pack(text),
    }


def read_column(data: Data) -> Column:
    """Of the current version: `tapis.school.earlier` reads any."""
    try:
        packed = saves.parse(
            packing.unpack(saves.text(data.get("attempts"), LARGEST), "", LARGEST), VERSION
        )
    except ValueError as error:
        raise saves.Damaged("deflated attempts") from error
    attempts, damaged = [], []
    for value in saves.items(packed.get("attempts")):
        try:
            attempts.append(read_attempt(value))
        except saves.Damaged:
            damaged.append(value)
    given = data.get("given")
    is_lesson = "pairs" in saves.record(given or {})
    return Column(
        saves.text(data.get("id"), 32),
        saves.integer(data.get("date"), 0, 2**35),
        (lessons if is_lesson else exercises).read_assignment(given) if given else None,
        (*map(lessons.read_assignment, saves.items(data.get("earlier"))),),
        (*map(_read_ruling, saves.items(data.get("rulings"))),),
        saves.flag(data.get("is_borrowed")),
        saves.text(data.get("list_name")),
        read_words(data.get("words")),
        saves.flag(data.get("is_hidden")),
        tuple(attempts),
        tuple(damaged),
    )


def _read_ruling(value: object) -> Ruling:
    tag, typed, revision, is_right = [*saves.items(value, 4), *[None] * 4][:4]
    return Ruling(
        saves.integer(tag), saves.text(typed), saves.integer(revision), saves.flag(is_right)
    )


def read_words(value: object) -> dict[int, str]:
    items = [saves.items(item, 2) for item in saves.items(value)]
    saves.require(all(len(item) == 2 for item in items), "a number and a name")
    return {saves.integer(tag): saves.text(written) for tag, written in items}

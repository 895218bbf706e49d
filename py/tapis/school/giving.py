"""A teacher shares a deck: as a game, or as an assignment, which then has its column of marks."""

from contextlib import suppress
from typing import Any

from tapis import saves
from tapis.decks import deck_file
from tapis.decks.deck import INSTEAD, Deck
from tapis.decks.link import write_fragment
from tapis.lessons.assignment import (
    ID_LENGTH,
    STEPS,
    Assignment,
    Step,
    read_assignment,
    write_assignment,
)
from tapis.lessons.words import Words
from tapis.lessons.writing import questions_of
from tapis.saves import Data
from tapis.school.book import Book
from tapis.school.columns import Column
from tapis.school.handout import Handout
from tapis.slots import Slot
from tapis.visit import Visit

Choice = tuple[bool, int, str]  # Whether it is the lesson, the game's size, the assignment's id.


def column_of(assignment: Assignment) -> Column:
    items, details = Words(assignment.deck).all_written(), write_assignment(assignment)
    return Column(assignment.id, assignment.name, assignment.date, items, details=details)


def assignment_of(column: Column | None) -> Assignment | None:
    """None for a column that is no lesson's."""
    with suppress(saves.Damaged):
        if column and (assignment := read_assignment(column.details)).id:
            return assignment
    return None


def assignment_in_file(content: bytes) -> Assignment | None:
    """For a deck file that has been read already."""
    if b'"assignment"' in content:
        with suppress(saves.Damaged):
            data = saves.parse(content.decode("utf-8-sig"), deck_file.VERSION)
            return lesson if (lesson := read_assignment(data)).id else None
    return None


def fragment_of(assignment: Assignment) -> str:
    """What follows the `#` of its link, or "" if its pictures or sounds need a file."""
    deck = assignment.deck.without_photos
    return (
        "" if deck.media else write_fragment(deck, write_assignment(assignment._replace(deck=deck)))
    )


class Giving:
    """One opening of « Partager ». It starts from the last choice for the deck of this `key`."""

    def __init__(self, visit: Visit, deck: Deck, key: str) -> None:
        self._visit, self.book = visit, Book(visit)
        self._slot = Slot(f"device.sharing.{key}", 1, _read, _write, visit.device)
        self._is_new = False  # The assignment was made in this opening.
        usual = Handout.usual(deck)
        lesson, pairs, id = self._slot.load() or (usual.lesson, 0, "")
        self.handout = Handout(deck, False, pairs if pairs in usual.sizes else usual.pairs)
        unwritten = [
            side
            for side in (0, 1)
            if side == deck.heard or any(p[side].illustration == INSTEAD for p in deck.pairs)
        ]
        first = Assignment(deck, STEPS, unwritten[0] if unwritten else 0, title=deck.name)
        last = assignment_of(self.book.column(id)) if id else None
        self.assignment = last or first
        if last and last.deck[1:] != deck[1:]:
            self.assignment = last._replace(deck=deck, id="", title=deck.name)
        if not self.can_be_written:
            self.assignment = self.assignment._replace(steps=self._without_writing())
        self._wants_lesson = lesson

    @property
    def can_be_written(self) -> bool:
        return bool(
            questions_of(self.assignment._replace(ask=0))
            or questions_of(self.assignment._replace(ask=1))
        )

    @property
    def fragment(self) -> str:
        if self.handout.lesson:
            return fragment_of(self.assignment)
        deck = self.handout.deck.without_photos
        return "" if deck.media else write_fragment(deck)

    def open(self) -> None:
        self.choose(self._wants_lesson, self.handout.pairs)

    def choose(self, lesson: bool, pairs: int, **changes: Any) -> None:
        """Other steps or another direction make another assignment: pupils may have the first."""
        wanted = self.assignment._replace(**changes)
        if lesson and (not wanted.id or wanted[:4] != self.assignment[:4]):
            self.book.require_room(not self._is_new)
            self._withdraw()
            id, date = self._visit.new_seed()[:ID_LENGTH], int(self._visit.clock())
            wanted, self._is_new = wanted._replace(id=id, date=date), True
        self.handout = self.handout._replace(lesson=lesson, pairs=pairs)
        self.assignment = wanted if lesson else self.assignment
        if lesson:
            self.book.add_column(column_of(wanted))
        else:
            self._withdraw()
        is_usual = (
            pairs == Handout.usual(self.handout.deck).pairs
        )  # It then follows the deck's size.
        self._slot.save((lesson, 0 if is_usual else pairs, self.assignment.id))

    def give_again(self) -> None:
        """The same words and steps, for another day or another class."""
        self.book.require_room(1)
        self._is_new = False
        self.choose(True, self.handout.pairs, id="")

    def _withdraw(self) -> None:
        """A link that was only tried out leaves no empty column."""
        if self._is_new and (column := self.book.column(self.assignment.id)):
            self.book.put(column._replace(withdrawn=True))

    def _without_writing(self) -> tuple[Step, ...]:
        return tuple(step for step in self.assignment.steps if step is not Step.WRITE) or STEPS[:3]


def _write(choice: Choice) -> Data:
    return dict(zip(("lesson", "pairs", "assignment"), choice, strict=True))


def _read(data: Data) -> Choice:
    lesson, pairs = saves.flag(data.get("lesson")), saves.integer(data.get("pairs"))
    return lesson, pairs, saves.text(data.get("assignment"), ID_LENGTH)

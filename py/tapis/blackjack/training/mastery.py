"""How well each cell of a table's chart is known, and when it comes back: Leitner's boxes."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from time import localtime
from typing import NamedTuple

from tapis import saves
from tapis.blackjack.odds.chart import COLUMNS, row_names
from tapis.blackjack.review import Situation
from tapis.blackjack.rules import Rules, label
from tapis.slots import Slot, Storage

RESTS = (0, 0, 1, 4, 10, 30)
"""For each box, the days after which a cell is due. A wrong answer sends it to box 0."""
KNOWN_FROM = 3


class Level(StrEnum):
    NEW = "new"
    MISSED = "missed"
    LEARNING = "learning"
    KNOWN = "known"


class Box(NamedTuple):
    number: int
    day: int  # When the cell was put there.


def local_day(seconds: float) -> int:
    """Days since 1 January 1970, where the player lives."""
    return int(seconds + localtime(seconds).tm_gmtoff) // 86_400


def cells_of(rules: Rules | None, part: str = "") -> list[Situation]:
    """The whole chart, or its "hard", "soft" or "pair" part."""
    rows = [row for row in row_names(rules) if row.startswith(part)]
    return [Situation(row, up) for row in rows for up in COLUMNS]


class Mastery:
    def __init__(self) -> None:
        self.boxes: dict[Situation, Box] = {}
        self.mended: dict[str, int] = {}  # Right answers given to each mistake made at the table.

    def level(self, cell: Situation) -> Level:
        if cell not in self.boxes:
            return Level.NEW
        number = self.boxes[cell].number
        return Level.KNOWN if number >= KNOWN_FROM else Level.LEARNING if number else Level.MISSED

    def levels(self, cells: Iterable[Situation]) -> Counter[Level]:
        return Counter(map(self.level, cells))

    def is_due(self, cell: Situation, today: int) -> bool:
        """A cell dated in the future was answered under a wrong clock."""
        box = self.boxes.get(cell)
        return box is None or not box.day <= today < box.day + RESTS[box.number]

    def mark(self, cell: Situation, right: bool, today: int) -> None:
        """Right at first sight skips a box. Right before it is due proves nothing."""
        if not right:
            self.boxes[cell] = Box(0, today)
        elif self.is_due(cell, today):
            number = self.boxes[cell].number + 1 if cell in self.boxes else 2
            self.boxes[cell] = Box(min(number, len(RESTS) - 1), today)


def mastery_slot(rules: Rules | None, storage: Storage) -> Slot[Mastery]:
    return Slot(f"blackjack.training.{label(rules)}", 1, partial(_read, rules), _write, storage)


def key_of(situation: Situation) -> str:
    """
    >>> key_of(Situation("hard 16", 10)), key_of(Situation("hard 16", 10, cards=3, split=True))
    ('hard 16/10', 'hard 16/10/3/split')
    """
    row, up, cards, split = situation
    return "/".join(map(str, filter(None, [row, up, cards, split and "split"])))


def _write(mastery: Mastery) -> saves.Data:
    return {"cells": {key_of(c): box for c, box in mastery.boxes.items()}, "mended": mastery.mended}


def _read(rules: Rules | None, data: saves.Data) -> Mastery:
    mastery, cells = Mastery(), {key_of(cell): cell for cell in cells_of(rules)}
    for key, stored in saves.record(data.get("cells")).items():
        box = saves.items(stored)
        saves.require(key in cells and len(box) == 2, "a cell, its box and its day")
        number, day = saves.integer(box[0], 0, len(RESTS) - 1), saves.integer(box[1])
        mastery.boxes[cells[key]] = Box(number, day)
    mastery.mended = {k: saves.integer(n) for k, n in saves.record(data.get("mended")).items()}
    return mastery

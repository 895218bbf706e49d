"""Practice rounds under way. Each tab has its own, so that a reload finds it as it was left."""

from collections.abc import Callable
from typing import NamedTuple

from tapis import saves
from tapis.blackjack.table import MOST_MOVES, Table, read_cards

CAPACITY = 4


class Practice(NamedTuple):
    tab: str
    asked: list[int] | None  # The cards that its link named, or None for a round of the drill.
    given: int  # How many of its moves the drill made for the player.
    table: Table


def write_practices(practices: list[Practice]) -> saves.Data:
    return {"rounds": [p._asdict() | {"table": p.table.write()} for p in practices[-CAPACITY:]]}


def read_practices(new_table: Callable[[], Table], data: saves.Data) -> list[Practice]:
    return [
        Practice(
            saves.text(each.get("tab")),
            None if each.get("asked") is None else read_cards(each["asked"]),
            saves.integer(each.get("given"), 0, MOST_MOVES),
            new_table().read(saves.record(each.get("table"))),
        )
        for each in map(saves.record, saves.items(data.get("rounds"), CAPACITY))
    ]

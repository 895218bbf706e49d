"""The stored values that two devices may both have added to. For any other, the newer one wins."""

from collections.abc import Callable
from functools import reduce

from tapis import saves
from tapis.lessons.kept import merged_recalls
from tapis.memory.collection import read_collection, write_collection
from tapis.memory.records import Records, read_records, write_records
from tapis.memory.saved_games import adding, read_games, write_games
from tapis.saves import Data
from tapis.school.columns import merged_columns
from tapis.school.pupils import merged_pupils
from tapis.workshop.keeping.work import joined_saves

Join = Callable[[Data, Data], Data]  # The older comes first.


def _collections(older: Data, newer: Data) -> Data:
    return write_collection(read_collection(older).joined(read_collection(newer)))


def _records(older: Data, newer: Data) -> Data:
    old, new = read_records(older), read_records(newer)
    return write_records(Records(reduce(Records.adding, old.best, new).best, new.recent))


def _games(older: Data, newer: Data) -> Data:
    """Merely opening the page deals a game, which must not push out one that is under way."""
    new = read_games(newer)
    known = {entry.identity for entry in new} | {entry.door for entry in new if entry.is_waiting}
    old = [e for e in read_games(older) if e.is_waiting and not {e.identity, e.door} & known]
    return write_games(reduce(adding, [*old, *new], ()) if old else new)


def _codes(older: Data, newer: Data) -> Data:
    """The results of a device whose mark book has not been opened yet."""
    codes = (str(code) for data in (older, newer) for code in saves.items(data.get("codes")))
    return {"codes": [*dict.fromkeys(codes)]}


JOINS: dict[str, Join] = {
    "device.marks.": merged_columns,
    "device.pupils": merged_pupils,
    "memory.collection": _collections,
    "memory.games": _games,
    "memory.lesson-recalls.": merged_recalls,
    "memory.lesson.results": _codes,
    "memory.records": _records,
    "workshop": joined_saves,
}
"""By the start of their keys."""

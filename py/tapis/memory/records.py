"""Solo results: the best of each size, and the latest games."""

from typing import NamedTuple

from tapis import saves
from tapis.saves import Data
from tapis.slots import Slot, Storage

RECENT_GAMES = 20


class Score(NamedTuple):
    """Between two scores of one size, the smaller is the better."""

    pairs: int
    moves: int
    seconds: int
    perfect: int


class Records(NamedTuple):
    best: tuple[Score, ...] = ()
    recent: tuple[Score, ...] = ()
    played: int = 0  # It says which are the latest, when two copies join.

    def best_for(self, pairs: int) -> Score | None:
        return next((score for score in self.best if score.pairs == pairs), None)

    def adding(self, score: Score) -> "Records":
        others = [other for other in self.best if other.pairs != score.pairs]
        best = min(score, self.best_for(score.pairs) or score)
        recent = (*self.recent, score)[-RECENT_GAMES:]
        return Records(tuple(sorted([*others, best])), recent, self.played + 1)


def records_slot(storage: Storage) -> Slot[Records]:
    return Slot("memory.records", 1, read_records, write_records, storage)


def write_records(records: Records) -> Data:
    best, recent = ([s._asdict() for s in scores] for scores in (records.best, records.recent))
    return {"best": best, "recent": recent, "played": records.played}


def read_records(data: Data) -> Records:
    best, recent = (saves.items(data.get(name), 100) for name in ("best", "recent"))
    played = saves.integer(data.get("played", len(recent)))
    return Records(tuple(map(_read_score, best)), tuple(map(_read_score, recent)), played)


def _read_score(value: object) -> Score:
    data = saves.record(value)
    return Score(
        saves.integer(data.get("pairs"), 2, 32),
        saves.integer(data.get("moves"), 2),
        saves.integer(data.get("seconds")),
        saves.integer(data.get("perfect"), 2),
    )

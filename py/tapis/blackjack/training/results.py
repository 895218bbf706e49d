"""Each exercise's best and recent results, the days of training, and what was last chosen."""

from typing import NamedTuple

from tapis import saves
from tapis.blackjack.training.counting import SPEEDS
from tapis.slots import Slot, Storage

RECENT = 8
PASS_MARK = 0.8


class Result(NamedTuple):
    day: int
    right: int
    asked: int
    seconds: int

    @property
    def passed(self) -> bool:
        return self.right >= PASS_MARK * self.asked

    @property
    def rank(self) -> tuple[bool, int, int]:
        """A pass, then more right answers, then less time."""
        return self.passed, self.right, -self.seconds

    def beats(self, other: "Result") -> bool:
        return self.rank > other.rank


class Scores(NamedTuple):
    best: Result
    recent: list[Result]  # Oldest first.


class Results(NamedTuple):
    scores: dict[str, Scores]
    day: int = 0  # Of the last result.
    streak: int = 0  # How many days in a row ended on that one.
    speed: str = "own"
    table: str = ""  # As a link's query. Empty until one is chosen for training.

    def adding(self, name: str, result: Result) -> "Results":
        best, recent = self.scores.get(name, (result, []))
        scores = Scores(result if result.beats(best) else best, [*recent, result][-RECENT:])
        streak = self.streak_on(result.day) + (result.day != self.day)
        return self._replace(scores=self.scores | {name: scores}, day=result.day, streak=streak)

    def streak_on(self, today: int) -> int:
        return self.streak if today - self.day <= 1 else 0


def results_slot(storage: Storage) -> Slot[Results]:
    return Slot("blackjack.training", 1, read_results, write_results, storage)


def write_results(results: Results) -> saves.Data:
    return results._asdict() | {"scores": {n: each._asdict() for n, each in results.scores.items()}}


def read_results(data: saves.Data) -> Results:
    return Results(
        {name: _read_scores(each) for name, each in saves.record(data.get("scores")).items()},
        saves.integer(data.get("day")),
        saves.integer(data.get("streak")),
        saves.one_of(data.get("speed"), SPEEDS),
        saves.text(data.get("table")),
    )


def _read_scores(stored: object) -> Scores:
    data = saves.record(stored)
    recent = [_read_result(each) for each in saves.items(data.get("recent"), RECENT)]
    saves.require(recent, "a recent result")
    return Scores(_read_result(data.get("best")), recent)


def _read_result(stored: object) -> Result:
    numbers = [saves.integer(number) for number in saves.items(stored)]
    saves.require(len(numbers) == len(Result._fields), "a day, a score and a time")
    result = Result(*numbers)
    saves.require(result.right <= result.asked > 0, "a possible score")
    return result

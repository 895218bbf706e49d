"""One try at a shoe, and the history of them. Each has a key of its own."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tapis import saves
from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.journal import Journal, with_round
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import decisions_in
from tapis.blackjack.odds.verdict import charted_move, judge
from tapis.blackjack.options import read_rules
from tapis.blackjack.request import write_request
from tapis.blackjack.rules import Rules, label
from tapis.blackjack.table import MOST_MOVES, Table, replay
from tapis.chance import Chance
from tapis.duels import LONGEST
from tapis.links import query
from tapis.slots import Slot, Storage

ROUNDS = 20
LONGEST_TEXT = 100
KEPT = 200
TRAINED = 10
"""How many of a table's latest tries send their mistakes to the training."""
_PREFIX = "blackjack.shoe."


class Played(NamedTuple):
    moves: list[Move]
    costs: list[float] | None = None  # Of each move, in stakes, once the round is over and judged.


class Score(NamedTuple):
    right: int
    asked: int
    cost: float  # Of the wrong decisions, in stakes.


class Attempt(NamedTuple):
    id: str
    text: str
    rules: Rules | None
    time: int  # When it began, in seconds since 1970.
    number: int  # From the second try on, the player has seen the cards.
    rounds: list[Played]  # The last one is on the table.
    challenge: str = ""  # This and `duel` are as a rival's link gave them.
    duel: str = ""

    @property
    def moves(self) -> list[list[Move]]:
        return [played.moves for played in self.rounds]

    @property
    def is_untouched(self) -> bool:
        """Its link was opened, and no more: that is not stored."""
        return self.moves == [[]] and self.number == 1

    @property
    def helped(self) -> bool:
        return self.number > 1

    @property
    def score(self) -> Score | None:
        if sum(played.costs is not None for played in self.rounds) < ROUNDS:
            return None
        costs = [cost for played in self.rounds for cost in played.costs or ()]
        return Score(costs.count(0), len(costs), sum(costs))

    def table(self, number: int, moves: Sequence[Move] | None = None) -> Table:
        """Each round has its own shuffle, so no choice changes a later one. Links rely on this."""
        table = CasinoTable(self.rules) if self.rules else Table()
        table.deal_practice([], Chance(f"shoe/{label(self.rules)}/{number}/{self.text}"))
        assert table.round
        replay(table.round, [*(self.rounds[number].moves if moves is None else moves)])
        return table

    def with_round(self, number: int, played: Played) -> "Attempt":
        return self._replace(rounds=[*self.rounds[:number], played, *self.rounds[number + 1 :]])


def write_shoe(text: str, rules: Rules | None) -> str:
    return f"{query({'shoe': text})}&{write_request(rules)[1:]}"


def costs_of(table: Table) -> Work[list[float]]:
    """As the coach would judge: the chart's move costs nothing, and needs no search."""
    assert table.round
    costs = []
    for position, move in decisions_in(table.round, table.unseen_at_deal):
        cost = 0 if move is charted_move(position) else (yield from judge(position, move)).cost
        costs.append(float(f"{cost:.4g}"))
    return costs


def attempt_slot(id: str, storage: Storage) -> Slot[Attempt]:
    return Slot(_PREFIX + id, 1, lambda data: checked(_read(data)), _write, storage)


def history(storage: Storage) -> list[Attempt]:
    """The latest first. Their rounds are not replayed, which would take too long."""
    attempts = []
    for key in storage.stored_keys():
        with suppress(saves.Damaged):
            if key.startswith(_PREFIX):
                attempts.append(_read(saves.parse(storage.get(key) or "", 1)))
    return sorted(attempts, key=lambda attempt: (attempt.time, attempt.number), reverse=True)


def mistaken_rounds(rules: Rules | None, storage: Storage) -> Work[Journal]:
    """The rounds of the latest tries that hold a mistake, as a table's journal would have them."""
    journal: Journal = []
    for attempt in reversed([each for each in history(storage) if each.rules == rules][:TRAINED]):
        for number, played in enumerate(attempt.rounds):
            with suppress(saves.Damaged):
                if played.costs is None or any(played.costs):
                    yield
                    table = attempt.table(number)
                    if not table.legal_moves:
                        costs = played.costs or (yield from costs_of(table))
                        journal.append(saves.record(*with_round([], table)) | {"costs": costs})
    return journal


def checked(attempt: Attempt) -> Attempt:
    """Its moves are legal, and only its last round can be unfinished. Or else `Damaged`."""
    for number, played in enumerate(attempt.rounds):
        may_be_open = number == len(attempt.rounds) - 1 and played.costs is None
        saves.require(not attempt.table(number).legal_moves or may_be_open, "whole rounds")
    return attempt


def _write(attempt: Attempt) -> saves.Data:
    return attempt._asdict() | {"rules": write_request(attempt.rules)}


def _read(data: saves.Data) -> Attempt:
    rounds = [read_round(each) for each in saves.items(data.get("rounds"), ROUNDS)]
    saves.require(rounds, "a round")
    return Attempt(
        saves.text(data.get("id")),
        saves.text(data.get("text"), LONGEST_TEXT),
        read_rules(data.get("rules")),
        saves.integer(data.get("time"), 0, 2**35),
        saves.integer(data.get("number"), 1),
        rounds,
        saves.text(data.get("challenge", ""), LONGEST),
        saves.text(data.get("duel", ""), LONGEST),
    )


def read_round(stored: object) -> Played:
    saves.require(len(pair := saves.items(stored)) == len(Played._fields), "moves and costs")
    made, judged = pair
    moves = [saves.one_of(move, [*Move]) for move in saves.items(made, MOST_MOVES)]
    costs = None if judged is None else [saves.number(c, 0, 20) for c in saves.items(judged)]
    saves.require(costs is None or len(costs) == len(moves), "a cost for each move")
    return Played(moves, costs)

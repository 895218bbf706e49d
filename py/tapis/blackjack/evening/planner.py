"""The planner's flow: what is typed, what is still being worked out, and the answer."""

from contextlib import suppress
from typing import NamedTuple

from tapis.blackjack.daily.attempts import TRAINED, history
from tapis.blackjack.evening.amounts import Amounts, Unreadable, read_amounts
from tapis.blackjack.evening.forecast import Forecast, forecast
from tapis.blackjack.evening.habits import Habits, habits_slot
from tapis.blackjack.evening.ramp import FLAT, Ramp, read_ramp, write_ramp
from tapis.blackjack.evening.ramp_walk import RampWalk, counts_in_turn
from tapis.blackjack.evening.spread import Spread, spread_of
from tapis.blackjack.evening.walk import Walk
from tapis.blackjack.journal import costly, is_judged
from tapis.blackjack.odds import Work
from tapis.blackjack.request import write_request
from tapis.blackjack.review import Review
from tapis.blackjack.rules import Rules
from tapis.blackjack.stored import Stored, tables_played
from tapis.links import Link, query
from tapis.refusal import Refusal
from tapis.sessions import Watched
from tapis.slots import Storage

ENOUGH_ROUNDS = 40
USUAL = {"stake": "10", "hands": "240", "bankroll": "300"}


class Mistakes(NamedTuple):
    rounds: int  # That have been judged.
    cost: float  # In stakes.


class Answer(NamedTuple):
    amounts: Amounts
    flat: Forecast
    counted: Forecast | None  # With the ramp, if there is one and the table has a shoe.

    @property
    def chosen(self) -> Forecast:
        return self.counted or self.flat


class Planner(Watched):
    """After any change, `work` finds the answer. Until then there is none."""

    def __init__(self, rules: Rules | None, link: Link, storage: Storage) -> None:
        super().__init__()
        self.rules, self._storage, self.typed = rules, storage, dict(USUAL)
        self.problem: Unreadable | None = None
        self.answer: Answer | None = None
        self.cost_of_mistakes: float | None = None  # Over the evening, in chips.
        self._habits = habits_slot(storage)
        self._spreads: dict[Rules | None, Spread] = {}
        self._mistakes: dict[bool, Mistakes] = {}  # At casino tables, and at the classic one.
        self._flat: tuple[Spread, Walk] | None = None
        for field in ("stake", "hours", "hands", "bankroll", "ramp"):
            if field in link.values:
                self._take(field, link.values[field][:40])

    @property
    def address(self) -> str:
        return f"{query({'plan': True, **self.typed})}&{write_request(self.rules)[1:]}"

    @property
    def spread(self) -> Spread | None:
        return self._spreads.get(self.rules)

    @property
    def mistakes(self) -> Mistakes:
        return self._mistakes.get(bool(self.rules), Mistakes(0, 0))

    def type(self, field: str, text: str) -> None:
        """A ramp that is typed becomes the player's own, which the whole shoe drills."""
        self._take(field, text)
        if field == "ramp":
            with suppress(Refusal):
                self._habits.update(Habits(), {"ramp": read_ramp(text)})

    def follow_count(self, is_on: bool) -> None:
        self._take("ramp", write_ramp((self._habits.load() or Habits()).ramp))
        if not is_on:
            del self.typed["ramp"]

    def choose(self, rules: Rules | None) -> None:
        self.rules, self.answer = rules, None
        self._mistakes.clear()  # Another tab may have played meanwhile.

    def work(self) -> Work[None]:
        """It can be dropped, and begun again."""
        rules, self.problem, self.cost_of_mistakes = self.rules, None, None
        if rules not in self._spreads:
            self._spreads[rules] = yield from spread_of(rules)
        try:
            amounts = read_amounts({k: v for k, v in self.typed.items() if rules or k != "ramp"})
        except Unreadable as problem:
            self.problem = problem
            self.refresh()
            return
        spread, (stake, hands, bankroll, ramp) = self._spreads[rules], amounts
        if not (self._flat and self._flat[0] is spread and self._flat[1].hands == hands):
            self._flat = spread, Walk(spread, hands)
        yield
        flat, least = forecast(self._flat[1], stake, bankroll), stake * min(ramp or FLAT)
        walk = yield from walk_of(spread, ramp or FLAT, self._flat[1])
        yield
        answer = Answer(amounts, flat, forecast(walk, least, bankroll) if ramp else None)

        if bool(rules) not in self._mistakes:
            self._mistakes[bool(rules)] = yield from own_mistakes(bool(rules), self._storage)
        if (mistakes := self.mistakes).rounds >= ENOUGH_ROUNDS:
            worse = spread.losing(mistakes.cost / mistakes.rounds)
            walk = yield from walk_of(worse, ramp or FLAT, Walk(worse, hands))
            self.cost_of_mistakes = answer.chosen.expected - least * walk.expected(bankroll / least)
        yield
        self.answer = answer
        self.refresh()

    def _take(self, field: str, text: str) -> None:
        self.typed.pop({"hours": "hands", "hands": "hours"}.get(field, ""), None)
        self.typed[field], self.answer = text, None


def walk_of(spread: Spread, ramp: Ramp, flat: Walk) -> Work[Walk | RampWalk]:
    if len(set(ramp)) == 1:
        return flat
    counts = yield from counts_in_turn(spread.decks)
    yield
    return RampWalk(spread, ramp, flat, counts)


def own_mistakes(in_casino: bool, storage: Storage) -> Work[Mistakes]:
    """At every casino table, or at the classic one. Only the first try at a shoe counts."""
    rounds, cost = 0, 0.0
    for rules in [rules for rules in tables_played(storage) if bool(rules) == in_casino]:
        judged = [*filter(is_judged, Stored(rules, storage).journal.load() or [])]
        review = Review(rules)
        yield from review.replay(costly(judged))
        rounds += len(judged)
        cost += sum(sum(played.mistakes.values()) for played in review.rounds)
    for attempt in history(storage)[:TRAINED]:
        if bool(attempt.rules) == in_casino and attempt.number == 1:
            costs = [played.costs for played in attempt.rounds if played.costs is not None]
            rounds, cost = rounds + len(costs), cost + sum(map(sum, costs))
    return Mistakes(rounds, cost)

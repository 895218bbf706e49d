"""The planner's flow: what is typed, what is still being worked out, and the answer."""

from typing import NamedTuple

from tapis.blackjack.daily.attempts import TRAINED, history
from tapis.blackjack.evening.amounts import Amounts, Unreadable, read_amounts
from tapis.blackjack.evening.forecast import Forecast, forecast
from tapis.blackjack.evening.spread import Spread, spread_of
from tapis.blackjack.evening.walk import Walk
from tapis.blackjack.journal import costly, is_judged
from tapis.blackjack.odds import Work
from tapis.blackjack.request import write_request
from tapis.blackjack.review import Review
from tapis.blackjack.rules import Rules
from tapis.blackjack.stored import Stored, tables_played
from tapis.links import Link, query
from tapis.sessions import Watched
from tapis.slots import Storage

ENOUGH_ROUNDS = 40
USUAL = {"stake": "10", "hands": "240", "bankroll": "300"}


class Mistakes(NamedTuple):
    rounds: int  # That have been judged.
    cost: float  # In stakes.


class Planner(Watched):
    def __init__(self, rules: Rules | None, link: Link, storage: Storage) -> None:
        super().__init__()
        self.rules, self._storage, self.typed = rules, storage, dict(USUAL)
        self.problem: Unreadable | None = None
        self.answer: tuple[Amounts, Forecast] | None = None
        self._spreads: dict[Rules | None, Spread] = {}
        self._mistakes: dict[bool, Mistakes] = {}  # At casino tables, and at the classic one.
        self._walk: tuple[Spread, Walk] | None = None
        for field in ("stake", "hours", "hands", "bankroll"):
            if field in link.values:
                self.type(field, link.values[field][:40])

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
        self.typed.pop({"hours": "hands", "hands": "hours"}.get(field, ""), None)
        self.typed[field] = text
        self._answer()

    def choose(self, rules: Rules | None) -> None:
        self.rules = rules
        self._answer()

    def work(self) -> Work[None]:
        """What new rules need. It can be dropped, and begun again."""
        rules = self.rules
        if rules not in self._spreads:
            self._spreads[rules] = yield from spread_of(rules)
            yield
        self._answer()
        self._mistakes[bool(rules)] = yield from own_mistakes(bool(rules), self._storage)
        self.refresh()

    def _answer(self) -> None:
        self.problem = self.answer = None
        try:
            amounts = read_amounts(self.typed)
        except Unreadable as problem:
            self.problem = problem
        else:
            if spread := self.spread:
                known, walk = self._walk or (None, None)
                if not (walk and known is spread and walk.hands == amounts.hands):
                    self._walk = spread, (walk := Walk(spread, amounts.hands))
                self.answer = amounts, forecast(spread, walk, amounts.stake, amounts.bankroll)
        self.refresh()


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

"""The exact worth of a split, from the search of a single hand.

Each split hand is played as the same cards would best be played unsplit (CDZ-, in the terms of Eric
Farmer's analyzer). As it then ignores the other hands, their cards change nothing on average,
except for what is known of them: their first cards are of the pair, and resplitting tells which
second cards were too, and which were not. Those cards may as well be drawn last, after the hand's
and the bank's. So each way that the hand and the bank can end gets a weight: how many such hands
there are on average, given the cards then left.
"""

from collections.abc import Callable, Iterator
from functools import cache
from math import perm

from tapis.blackjack.cards import ACE, Counts
from tapis.blackjack.casino import may_double, most_hands_of
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.bank import BLACKJACK, ONE
from tapis.blackjack.odds.search import Imitation, Search, Spot, without
from tapis.blackjack.rules import Rules

_Way = tuple[int, int, int]
"""How many other cards are of the pair, how many are not, and how many hands that makes."""
_Weight = Callable[[int, int], float]
"""Of how many cards of the pair are left, and how many cards in all."""


class Split:
    """One pair, split. Its results are times `Search.at_risk`.

    `unseen` has neither card of the pair. `model` searches the same cards with the pair put back.
    """

    def __init__(self, model: Search, pair: int, unseen: Counts) -> None:
        self._model, self._pair = model, pair
        first = model.start([pair], without(unseen, pair, -1))
        self._share = first.unseen[pair - 1] / sum(first.unseen)
        self._seconds = [(v, p, model.draw(first, v)) for v, p in model.safe_cards(first)]
        self._spots: dict[int, Spot] = {}
        self._searches: dict[tuple[_Way, ...], Search] = {}

    def result(self, rules: Rules, most_hands: int) -> Work[float]:
        """Resplitting whenever the rules allow it, up to this many hands."""
        ways = [*_second_cards(min(most_hands, most_hands_of(rules, self._pair)))]
        any_second = tuple(way for way in ways if way[2])
        other_second = tuple((pairs, others - 1, others) for pairs, others, _ in ways if others)
        result = 0.0
        for second, chance, spot in self._seconds:
            search = self._search(any_second if second == self._pair else any_second + other_second)
            move = yield from self._plan(rules, spot)
            result += chance * (yield from search.result(spot, move))
        return result / self._share

    def estimate(self, rules: Rules) -> Work[float]:
        """Twice one hand, as if the pair's other card were still in the shoe."""
        result = 0.0
        for _, chance, spot in self._seconds:
            move = yield from self._plan(rules, spot)
            result += 2 * chance * (yield from self._model.result(spot, move))
        return result

    def _plan(self, rules: Rules, spot: Spot) -> Work[Move]:
        """The move that follows a second card."""
        total = self._model.total(spot)
        if self._pair == ACE or total == 21:
            return Move.STAND
        results = {}
        for move in (Move.STAND, Move.HIT, Move.DOUBLE):
            if move is not Move.DOUBLE or (rules.das and may_double(rules, total)):
                results[move] = yield from self._model.result(spot, move)
        return max(results, key=results.__getitem__)

    def _search(self, ways: tuple[_Way, ...]) -> Search:
        if ways not in self._searches:
            self._searches[ways] = _Weighted(self._model, self._pair, _weight(ways), self._spots)
        return self._searches[ways]


def split(model: Search, pair: int, unseen: Counts, most_hands: int) -> Work[tuple[float, float]]:
    """The expected results of never and of always resplitting: see `Split`."""
    assert model.rules
    hands = Split(model, pair, unseen)
    never = yield from hands.result(model.rules, 2)
    return never, (yield from hands.result(model.rules, most_hands))


class _Weighted(Imitation):
    """Counts each end by its weight. Those that share `spots` multiply out their chances once."""

    def __init__(self, model: Search, pair: int, weight: _Weight, spots: dict[int, Spot]) -> None:
        super().__init__(model)
        self._pair, self._weight, self._spots = pair, weight, spots
        self._vectors: dict[tuple[int, int], tuple[float, ...]] = {}

    def draw(self, spot: Spot, value: int) -> Spot:
        cards = spot.cards + ONE[value]
        if cards not in self._spots:
            self._spots[cards] = super().draw(spot, value)
        return self._spots[cards]

    def stand(self, spot: Spot) -> float:
        total, reaching = self.total(spot), self.bank.reaching
        whole, weights = self._weights(spot)
        tied = spot.chances.weighted(reaching[total + 1], reaching[total], weights)
        return 2 * whole - 2 * spot.chances.weighted(0, reaching[total + 1], weights) - tied

    def at_risk(self, spot: Spot) -> float:
        whole, weights = self._weights(spot)
        peeked = self.bank.reaching[BLACKJACK] if self.rules and self.rules.peek else 0
        return whole - spot.chances.weighted(0, peeked, weights)

    def _weights(self, spot: Spot) -> tuple[float, tuple[float, ...]]:
        """The hand's weight, which is the average of the others: one for each hand of the bank."""
        count, left = key = spot.unseen[self._pair - 1], sum(spot.unseen)
        if key not in self._vectors:
            self._vectors[key] = self.bank.vector(
                self._pair, lambda held, size: self._weight(count - held, left - size)
            )
        return self._weight(count, left), self._vectors[key]


def _weight(ways: tuple[_Way, ...]) -> _Weight:
    """Each way's hands, times the chance of drawing its cards and the pair's other card."""

    @cache
    def weight(count: int, left: int) -> float:
        return sum(
            hands * perm(count, 1 + pairs) * perm(left - count, others) / orders
            for pairs, others, hands in ways
            if 0 < count <= left and (orders := perm(left, 1 + pairs + others))
        )

    return weight


def _second_cards(most: int, pairs: int = 0, others: int = 0) -> Iterator[_Way]:
    """Each way the second cards can come until no more splitting is possible, and the hands that
    then still wait for one.

    >>> [*_second_cards(3)]
    [(1, 0, 3), (1, 1, 2), (0, 2, 0)]
    """
    hands = 2 + pairs
    if hands in (most, others):
        yield pairs, others, hands - others
    else:
        yield from _second_cards(most, pairs + 1, others)
        yield from _second_cards(most, pairs, others + 1)

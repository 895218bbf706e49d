"""A column of the chart: what each move is worth to each first hand, against one up card."""

from collections import defaultdict
from collections.abc import Iterable

from tapis.blackjack.cards import ACE, TEN, Counts
from tapis.blackjack.casino import MOST_HANDS, may_double, may_surrender
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import expected
from tapis.blackjack.odds.bank import Bank
from tapis.blackjack.odds.search import Search, Spot, without
from tapis.blackjack.odds.splits import Split
from tapis.blackjack.rules import Rules

_Hand = tuple[int, ...]


def first_moves(rules: Rules | None, hand: _Hand, total: int, up: int) -> list[Move]:
    """What a first hand may do, with chips enough."""
    if total == 21:
        return [Move.STAND]
    allowed = {
        Move.STAND: True,
        Move.HIT: True,
        Move.DOUBLE: rules and may_double(rules, total),
        Move.SPLIT: rules and hand[0] == hand[1],
        Move.SURRENDER: rules and may_surrender(rules, up),
    }
    return [move for move, legal in allowed.items() if legal]


class Column:
    """It serves all the rules that have its `h17` and its `peek`: the others only choose among
    the same figures, which are worked out once."""

    def __init__(
        self, rules: Rules | None, bank: Bank, shoe: Counts, most_hands: int = MOST_HANDS
    ) -> None:
        self._search, self._most_hands = Search(rules, bank), most_hands
        empty = self._search.start([], without(shoe, bank.up))
        self._hands: dict[_Hand, tuple[Spot, float]] = {(): (empty, shoe[bank.up - 1] / sum(shoe))}
        self._splits: dict[int, Split] = {}
        self._results: dict[object, float] = {}

    def average(self, rules: Rules | None, hands: Iterable[_Hand]) -> Work[dict[Move, float]]:
        """Each move's result over these hands, weighted by how often they are dealt."""
        sums: dict[Move, float] = defaultdict(float)
        whole = 0.0
        for hand in hands:
            chance = self._chance(hand)
            whole += chance
            for move, result in (yield from self._each_move(rules, hand)).items():
                sums[move] += chance * result
        return {move: result / whole for move, result in sums.items()}

    def share_of_edge(self, rules: Rules | None, hand: _Hand) -> Work[float]:
        """The hand's result with its best move, times the chance of it and of the up card."""
        best = max((yield from self._each_move(rules, hand)).values())
        at_risk = self._search.at_risk(self._deal(hand)[0])
        lost_at_peek = 0 if hand == (ACE, TEN) else 1 - at_risk
        return self._chance(hand) * (at_risk * best - lost_at_peek)

    def _chance(self, hand: _Hand) -> float:
        return self._deal(hand)[1] * len(set(hand))  # In either order.

    def _deal(self, hand: _Hand) -> tuple[Spot, float]:
        if hand not in self._hands:
            before, chance = self._deal(hand[:-1])
            share = before.unseen[hand[-1] - 1] / sum(before.unseen)
            self._hands[hand] = self._search.draw(before, hand[-1]), chance * share
        return self._hands[hand]

    def _each_move(self, rules: Rules | None, hand: _Hand) -> Work[dict[Move, float]]:
        search, spot = self._search, self._deal(hand)[0]
        results: dict[Move, float] = {}
        if rules and hand == (ACE, TEN):  # Its result depends on what a blackjack pays.
            return {Move.STAND: (yield from expected(Search(rules, search.bank), spot, Move.STAND))}
        for move in first_moves(rules, hand, search.total(spot), search.bank.up):
            if rules and move is Move.SPLIT:
                results[move] = yield from self._split(rules, hand[0], spot)
                continue
            if (hand, move) not in self._results:
                self._results[hand, move] = yield from expected(search, spot, move)
            results[move] = self._results[hand, move]
        return results

    def _split(self, rules: Rules, pair: int, spot: Spot) -> Work[float]:
        key = pair, rules.rsa if pair == ACE else rules.das and rules.double
        if key not in self._results:
            if pair not in self._splits:
                self._splits[pair] = Split(self._search, pair, spot.unseen)
            result = yield from self._splits[pair].result(rules, self._most_hands)
            self._results[key] = result / self._search.at_risk(spot)
        return self._results[key]

"""The Hi-Lo true counts at which the best move of a cell changes.

Each even count stands for five decks of unseen cards: for every two points, one each of 2 to 6 has
gone, and there are one more ace and four more tens. Between two such counts, results are linear.
"""

from itertools import pairwise
from typing import NamedTuple

from tapis.blackjack.cards import ACE, Counts
from tapis.blackjack.casino import points
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import Position, work_out
from tapis.blackjack.odds.chart import INSURANCE, hands_in
from tapis.blackjack.odds.column import first_moves
from tapis.blackjack.rules import Rules

COUNTS = range(-6, 9, 2)
_REMEMBERED = 100


class Indices(NamedTuple):
    counts: list[float]  # Rising.
    moves: list[Move]  # The best below the first count, then from each count on.

    def move_at(self, true_count: float) -> Move:
        return self.moves[sum(count <= true_count for count in self.counts)]


def unseen_at(true_count: int) -> Counts:
    """
    >>> unseen_at(2)
    (21, 19, 19, 19, 19, 19, 20, 20, 20, 84)
    """
    steps = true_count // 2
    return (20 + steps, *[20 - steps] * 5, 20, 20, 20, 80 + 4 * steps)


def cell_position(rules: Rules, row: str, up: int, true_count: int) -> Position:
    """With the unseen cards given, all the hands of a row are worth the same."""
    if row == INSURANCE:
        return Position(rules, (9, 10), ACE, unseen_at(true_count), (Move.DECLINE, Move.INSURE))
    hand = hands_in(rules, row)[0]
    moves = first_moves(rules, hand, points(sum(hand), ACE in hand), up)
    return Position(rules, hand, up, unseen_at(true_count), tuple(moves))


_known: dict[tuple[Rules, str, int], Indices] = {}


def indices_of(rules: Rules, row: str, up: int) -> Work[Indices]:
    key = rules, row, up
    if key not in _known:
        results = []
        for count in COUNTS:
            results.append((yield from work_out(cell_position(rules, row, up, count))).results)
        _known[key] = _crossings(results)
        if len(_known) > _REMEMBERED:
            del _known[next(iter(_known))]
    return _known[key]


def _crossings(results: list[dict[Move, float]]) -> Indices:
    best = max(results[0], key=results[0].__getitem__)
    found = Indices([], [best])
    for count, (low, high) in zip(COUNTS, pairwise(results), strict=False):
        while rivals := [move for move in high if high[move] > high[best]]:
            behind = {move: low[best] - low[move] for move in rivals}
            share, best = min((gap / (gap + high[m] - high[best]), m) for m, gap in behind.items())
            found.counts.append(count + COUNTS.step * share)
            found.moves.append(best)
    return found

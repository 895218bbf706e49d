"""The Hi-Lo true counts at which the best move of a cell changes.

Each even count stands for five decks of unseen cards: for every two points, one each of 2 to 6 has
gone, and there are one more ace and four more tens. Between two such counts, results are linear.

The count does not tell all: the fewer the decks, the more it matters which cards lie on the table.
So each move's line is shifted to pass through its exact figure in the first round from the table's
own shoe, at the true count that those cards then make.
"""

from itertools import pairwise
from math import prod
from typing import NamedTuple

from tapis.blackjack.cards import ACE, DECK, Counts, count_values
from tapis.blackjack.casino import points
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import Position, remove, work_out
from tapis.blackjack.odds.chart import INSURANCE, hands_in
from tapis.blackjack.odds.column import first_moves
from tapis.blackjack.rules import Rules
from tapis.blackjack.shoe import tag

COUNTS = range(-6, 9, 2)
_REMEMBERED = 100


class Indices(NamedTuple):
    counts: list[float]  # Rising.
    moves: list[Move]  # The best below the first count, then from each count on.

    def move_at(self, true_count: float) -> Move:
        return self.moves[sum(count <= true_count for count in self.counts)]

    def in_whole_counts(self) -> "Indices":
        """As they are learnt. A move that is best for no whole count is left out.

        >>> whole = Indices([-0.4, 3.6, 3.9], [*Move][:4]).in_whole_counts()
        >>> whole.counts, [*map(str, whole.moves)]
        ([0, 4], ['stand', 'hit', 'split'])
        """
        later = dict(zip(map(round, self.counts), self.moves[1:], strict=True))
        return Indices([*later], [self.moves[0], *later.values()])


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


_Results = dict[Move, float]
_known: dict[tuple[Rules, str, int, bool], list[_Results]] = {}


def indices_of(rules: Rules, row: str, up: int, first_hand: bool = True) -> Work[Indices]:
    """A hand that is not a first hand could be made of any cards, so its lines are not shifted."""
    return _crossings((yield from _lines(rules, row, up, first_hand)))


def results_at(
    rules: Rules, row: str, up: int, true_count: float, first_hand: bool = True
) -> Work[_Results]:
    return _between((yield from _lines(rules, row, up, first_hand)), true_count)


def _lines(rules: Rules, row: str, up: int, first_hand: bool) -> Work[list[_Results]]:
    """The results at each of COUNTS."""
    key = rules, row, up, first_hand
    if key not in _known:
        lines = []
        for count in COUNTS:
            lines.append((yield from work_out(cell_position(rules, row, up, count))).results)
        if first_hand:
            fresh, fresh_count = yield from _off_the_top(rules, row, up)
            unshifted = _between(lines, fresh_count)
            lines = [{m: each[m] + fresh[m] - unshifted[m] for m in each} for each in lines]
        _known[key] = lines
        if len(_known) > _REMEMBERED:
            del _known[next(iter(_known))]
    return _known[key]


def _off_the_top(rules: Rules, row: str, up: int) -> Work[tuple[_Results, float]]:
    """A cell's results in the first round from a shoe, and its mean true count there."""
    shoe = remove(count_values([*DECK] * rules.decks), [up])
    hands = [()] if row == INSURANCE else hands_in(rules, row)  # Any hand may insure.
    ways = {hand: prod(shoe[value - 1] for value in hand) for hand in hands}
    position = cell_position(rules, row, up, 0)
    results, true_count = dict.fromkeys(position.moves, 0.0), 0.0
    for hand in hands:
        share, unseen = ways[hand] / sum(ways.values()), remove(shoe, [*hand])
        advice = yield from work_out(position._replace(unseen=unseen))
        results = {move: results[move] + share * advice.results[move] for move in results}
        true_count += share * sum(map(tag, (*hand, up))) * len(DECK) / sum(unseen)
    return results, true_count


def _between(lines: list[_Results], true_count: float) -> _Results:
    steps = (true_count - COUNTS.start) / COUNTS.step
    place = min(int(steps), len(lines) - 2)
    low, high = lines[place : place + 2]
    return {move: low[move] + (steps - place) * (high[move] - low[move]) for move in low}


def _crossings(results: list[_Results]) -> Indices:
    best = max(results[0], key=results[0].__getitem__)
    found = Indices([], [best])
    for count, (low, high) in zip(COUNTS, pairwise(results), strict=False):
        while rivals := [move for move in high if high[move] > high[best]]:
            behind = {move: low[best] - low[move] for move in rivals}
            share, best = min((gap / (gap + high[m] - high[best]), m) for m, gap in behind.items())
            found.counts.append(count + COUNTS.step * share)
            found.moves.append(best)
    return found

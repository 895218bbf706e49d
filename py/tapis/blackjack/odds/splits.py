"""The exact worth of a split, from a few searches of a single hand.

Each split hand is played as the same cards would best be played unsplit. As it then ignores the
other hands, their cards change nothing on average, except for what resplitting says about them:
which second cards were one more of the pair, and which were not. "Not of the pair" is "any card"
minus "of the pair", so every case comes down to one hand with a few cards of the pair removed.
The reduction is the one in Eric Farmer's analyzer, where this way of playing is called CDZ-.
"""

from collections.abc import Iterator
from math import comb, perm

from tapis.blackjack.cards import Counts
from tapis.blackjack.casino import may_double, most_hands_of
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.search import Imitation, Search, Spot, without


def split(model: Search, pair: int, unseen: Counts, most_hands: int) -> Work[tuple[float, float]]:
    """The expected results of never and of always resplitting, times `Search.at_risk`.

    `unseen` has neither card of the pair. `model` searches the same cards with the pair put back.
    """
    plan = yield from _plan(model, model.start([pair], without(unseen, pair, -1)))
    assert model.rules
    cases = [*_second_cards(min(most_hands, most_hands_of(model.rules, pair)))]
    most_removed = min(unseen[pair - 1], max(pairs + others for pairs, others, _ in cases))

    # The result of one hand, times the chance that so many other cards are all of the pair:
    any_second: list[float] = []  # whatever its second card,
    other_second: list[float] = []  # and counting only the second cards that are not of the pair.
    for removed in range(most_removed + 1):
        search = Imitation(model)
        spot = search.start([pair], without(unseen, pair, removed))
        chance = perm(unseen[pair - 1], removed) / perm(sum(unseen), removed)
        results = {}
        for second, p in search.safe_cards(spot):
            result = yield from search.result(search.draw(spot, second), plan[second])
            results[second] = chance * p * result
        any_second.append(sum(results.values()))
        other_second.append(any_second[-1] - results.get(pair, 0))

    always = sum(
        waiting * _given(any_second, pairs, others)
        + others * _given(other_second, pairs, others - 1)
        for pairs, others, waiting in cases
    )
    return 2 * any_second[0], always


def _second_cards(most: int, pairs: int = 0, others: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each way the second cards can come until no more splitting is possible.

    A way is how many were of the pair, how many were not, and how many hands still wait for one.

    >>> [*_second_cards(3)]
    [(1, 0, 3), (1, 1, 2), (0, 2, 0)]
    """
    hands = 2 + pairs
    if hands in (most, others):
        yield pairs, others, hands - others
    else:
        yield from _second_cards(most, pairs + 1, others)
        yield from _second_cards(most, pairs, others + 1)


def _given(results: list[float], pairs: int, others: int) -> float:
    """Inclusion and exclusion: so many other cards are of the pair, and so many are not."""
    terms = results[pairs : pairs + others + 1]
    return sum(term * (-1) ** k * comb(others, k) for k, term in enumerate(terms))


def _plan(model: Search, first: Spot) -> Work[dict[int, Move]]:
    """The move that follows each second card."""
    plan = {}
    for second, _ in model.safe_cards(first):
        spot = model.draw(first, second)
        moves = [Move.STAND]
        if not first.has_ace and model.total(spot) < 21:
            moves.append(Move.HIT)
            if model.rules and model.rules.das and may_double(model.rules, model.total(spot)):
                moves.append(Move.DOUBLE)
        results = {}
        for move in moves:
            results[move] = yield from model.result(spot, move)
        plan[second] = max(results, key=results.__getitem__)
    return plan

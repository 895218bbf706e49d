"""How one round can end, by the chart: a seeded simulation through the real rules.

Each first hand against each up card is played in turn, and weighs its exact chance. Doubles and
splits, which make the spread, are played more often. A few thousand rounds then do for 50,000.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from math import sqrt
from typing import NamedTuple

from tapis.blackjack.cards import ACE, DECK, TEN, VALUES, value
from tapis.blackjack.casino import deal_round
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.chart import Chart, first_hands, row_of
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules, decks, label
from tapis.chance import Chance

_ROUNDS = {"D": 6000, "P": 20_000}
_PLAIN_ROUNDS = 1600
"""A start is played this many times its chance, by its cell's letter."""


class Spread(NamedTuple):
    chances: dict[int, float]  # Of each result, in tenths of a stake.
    mean: float  # The chart's exact edge.
    sd: float  # In stakes.
    error: float  # The standard error of `sd`, as a share of it.


def dealing(shoe: list[int], chance: Chance) -> Iterator[int]:
    """A Fisher-Yates shuffle that goes only as far as cards are taken."""
    for last in reversed(range(len(shoe))):
        other = chance.below(last + 1)
        shoe[last], shoe[other] = shoe[other], shoe[last]
        yield shoe[last]


def play_by_chart(rules: Rules | None, chart: Chart, cards: Iterator[int]) -> int:
    """One round's result, in tenths of a stake."""
    game = deal_round(rules, cards)
    while game.net is None:
        hand = [value(card) for card in game.hand.cards]
        game.play(chart.move(rules, hand, value(game.bank[0]), game.legal_moves))
    return game.net


def spread_of(rules: Rules | None, seed: str = "") -> Work[Spread]:
    chart, chance = chart_for(rules), Chance(seed + label(rules))
    shoe = [value(card) for card in DECK] * decks(rules)  # A value is also the number of a club.
    samples: dict[str, list[tuple[float, int]]] = {}
    for hand in [hand for hand in first_hands(rules) if rules or len(hand) == 1]:
        for up in VALUES:
            first = [hand[0], up, *hand[1:]]
            letter = "blackjack" if hand == (ACE, TEN) else chart.cell(row_of(rules, hand), up)[0]
            rest, share = _without(shoe, first)
            share *= len(set(hand))  # Two unlike cards come in either order.
            times = max(1, round(share * _ROUNDS.get(letter, _PLAIN_ROUNDS)))
            for _ in range(times):
                yield
                net = play_by_chart(rules, chart, chain(first, dealing(rest, chance)))
                samples.setdefault(letter, []).append((share / times, net))
    return _summed(chart.edge, [*samples.values()])


def _without(shoe: list[int], cards: Sequence[int]) -> tuple[list[int], float]:
    """What is left once these are dealt, and the chance that they are."""
    rest, chance = [*shoe], 1.0
    for card in cards:
        chance *= rest.count(card) / len(rest)
        rest.remove(card)
    return rest, chance


def _summed(edge: float, groups: list[list[tuple[float, int]]]) -> Spread:
    chances: dict[int, float] = defaultdict(float)
    doubt = 0.0
    for group in groups:
        usual = sum(share * net**2 for share, net in group) / sum(share for share, _ in group)
        for share, net in group:
            chances[net] += share
            doubt += (share * (net**2 - usual) / STAKE**2) ** 2
    # Trading plain losses for plain wins makes the mean exact, and leaves the squares as they are.
    shift = (edge - sum(net * share for net, share in chances.items()) / STAKE) / 2
    chances[STAKE] += shift
    chances[-STAKE] -= shift
    variance = sum(share * (net / STAKE - edge) ** 2 for net, share in chances.items())
    return Spread(dict(chances), edge, sqrt(variance), sqrt(doubt) / variance / 2)

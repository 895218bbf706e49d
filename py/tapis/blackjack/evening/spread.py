"""What one round is worth at a table: with flat bets, short of money, and at each true count.

A round's mean and mean square are worked out at three counts, and follow a parabola between them.
Over any one depth of the shoe the mean is the chart's exact edge, which sets the parabola's height.
"""

from math import sqrt
from typing import NamedTuple

from tapis.blackjack.evening.count_data import BY_DECKS, CLASSIC_TIES
from tapis.blackjack.evening.endings import Endings, endings_at
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules

TRUE_COUNTS = range(-6, 9)
"""Rounded down. The first and the last stand for all those beyond."""
_APART = 5


class Worth(NamedTuple):
    """Of the rounds dealt at a true count, for one stake."""

    share: float
    mean: float
    square: float


class Spread(NamedTuple):
    chances: Endings
    short: Endings  # For a player who can pay for neither a double nor a split.
    by_count: dict[int, Worth]  # The classic game, shuffled for each round, has none.
    decks: int

    @property
    def mean(self) -> float:
        return moment(self.chances, 1)

    @property
    def sd(self) -> float:
        return sqrt(moment(self.chances, 2) - self.mean**2)

    def losing(self, cost: float) -> "Spread":
        """For a player whose mistakes cost this share of each bet."""
        cost = min(cost, 2 * self.chances[STAKE], 2 * self.short[STAKE])
        return self._replace(
            chances=_shifted(self.chances, -cost),
            short=_shifted(self.short, -cost),
            by_count={n: each._replace(mean=each.mean - cost) for n, each in self.by_count.items()},
        )

    def up_to(self, last: int) -> dict[int, Worth]:
        """The counts from `last` on are taken as one."""
        beyond = [worth for count, worth in self.by_count.items() if count >= last]
        share = sum(worth.share for worth in beyond)
        mean = sum(worth.share * worth.mean for worth in beyond) / share
        square = sum(worth.share * worth.square for worth in beyond) / share
        below = {count: worth for count, worth in self.by_count.items() if count < last}
        return below | {last: Worth(share, mean, square)}


def moment(endings: Endings, power: int) -> float:
    return sum(chance * (net / STAKE) ** power for net, chance in endings.items())


def spread_of(rules: Rules | None) -> Work[Spread]:
    edge = chart_for(rules).edge
    if rules is None:
        even = (1 - CLASSIC_TIES) / 2
        chances = _shifted({-STAKE: even, 0: CLASSIC_TIES, STAKE: even}, edge)
        return Spread(chances, chances, {}, 1)
    low = yield from endings_at(rules, -_APART)
    level = yield from endings_at(rules, 0)
    high = yield from endings_at(rules, _APART)
    short = yield from endings_at(rules, 0, is_short=True)
    gap = edge - moment(level, 1)
    parabolas = [[moment(each, power) for each in (low, level, high)] for power in (1, 2)]
    by_count = {}
    for count, (share, exact, square) in zip(TRUE_COUNTS, BY_DECKS[rules.decks], strict=True):
        mean, mean_square = (
            b + (c - a) / 2 * exact / _APART + (a + c - 2 * b) / 2 * square / _APART**2
            for a, b, c in parabolas
        )
        by_count[count] = Worth(share, mean + gap, mean_square)
    # About half of what a finite shoe gives comes from doubling.
    return Spread(_shifted(level, gap), _shifted(short, gap / 2), by_count, rules.decks)


def _shifted(endings: Endings, gain: float) -> Endings:
    """Trading plain losses for plain wins moves the mean, and leaves the squares as they are."""
    return endings | {STAKE: endings[STAKE] + gain / 2, -STAKE: endings[-STAKE] - gain / 2}

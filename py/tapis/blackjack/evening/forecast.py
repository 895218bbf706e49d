"""An evening's figures, in chips."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import NamedTuple

from tapis.blackjack.evening.spread import Spread
from tapis.blackjack.evening.walk import Walk

RISK = 0.05
"""Of going broke, with the sum that is advised. Also each tail outside the usual range."""
_UNSEEN = 0.002
"""Each tail that the picture leaves out."""
_BARS = 24


class Bar(NamedTuple):
    low: float
    high: float
    chance: float  # Of playing every hand, and ending with more than `low`, up to `high`.


class Forecast(NamedTuple):
    mean: float  # This and `sd` are of all the hands, as if the money never ran out.
    sd: float
    ruin: float
    ahead: float  # This and what follows are for a player who stops once broke.
    low: float
    high: float
    needed: float
    bars: list[Bar]


def forecast(spread: Spread, walk: Walk, stake: float, bankroll: float) -> Forecast:
    step, hands = stake / walk.steps_a_stake, walk.hands
    spare, far = floor((bankroll - stake) / step + 1e-9), 10 * hands * walk.steps_a_stake

    def least(fits: Callable[[int], bool], start: int) -> int:
        return start + bisect_left(range(start, far), True, key=fits)

    def gain_with(share_above: float) -> int:
        return least(lambda gain: walk.above(spare, gain) <= share_above, -min(spare, far) - 1)

    def in_chips(gain: int) -> float:
        return -bankroll if gain < -spare else gain * step

    first, last = gain_with(1 - _UNSEEN) - 1, gain_with(_UNSEEN)
    # Bars a whole number of stakes wide, with an edge at 0, hold as many likely results each.
    width = walk.steps_a_stake * ceil((last - first) / _BARS / walk.steps_a_stake)
    edges = range(first // width * width, last + width, width)
    above = [walk.above(spare, edge) for edge in edges]
    return Forecast(
        mean=spread.mean * stake * hands,
        sd=spread.sd * stake * sqrt(hands),
        ruin=walk.ruin(spare),
        ahead=walk.above(spare, 0),
        low=in_chips(gain_with(1 - RISK)),
        high=in_chips(gain_with(RISK)),
        needed=stake * (1 + ceil(least(lambda n: walk.ruin(n) <= RISK, 0) / walk.steps_a_stake)),
        bars=[
            Bar(low * step, high * step, more - less)
            for (low, high), (more, less) in zip(pairwise(edges), pairwise(above), strict=True)
        ],
    )

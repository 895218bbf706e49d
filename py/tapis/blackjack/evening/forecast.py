"""An evening's figures, in chips, for a player who stops once broke."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from tapis.blackjack.evening.ramp_walk import RampWalk
from tapis.blackjack.evening.walk import Walk

RISK = 0.05
"""Of going broke, with the sum that is advised. Also each tail outside the usual range."""
USUAL_SHARE = 1 - 2 * RISK
_UNSEEN = 0.002
"""Each tail that the picture leaves out."""
_BARS = 24


class Bar(NamedTuple):
    low: float
    high: float
    chance: float  # Of playing every hand, and ending with more than `low`, up to `high`.


class Forecast(NamedTuple):
    mean: float  # Only this and `sd` are of all the hands, as if the money never ran out.
    sd: float
    expected: float
    ruin: float
    ahead: float
    low: float  # Nine evenings in ten end from here to `high`, unless more than that go broke.
    high: float
    needed: float
    bars: list[Bar]


def forecast(walk: Walk | RampWalk, stake: float, bankroll: float) -> Forecast:
    """`stake` is the smallest bet."""
    pocket, steps_a_stake, step = bankroll / stake, round(1 / walk.step), stake * walk.step
    far = ceil((abs(walk.mean) + 12 * walk.sd) / walk.step)
    all_lost = -min(floor(pocket / walk.step + 1e-9), far)

    def least(fits: Callable[[int], bool], start: int) -> int:
        return start + bisect_left(range(start, far), True, key=fits)

    def above(gain: int) -> float:
        return walk.above(pocket, gain * walk.step)

    def gain_with(share_above: float) -> int:
        return least(lambda gain: above(gain) <= share_above, all_lost)

    ruin = walk.ruin(pocket)
    first, last = max(gain_with(1 - _UNSEEN) - 1, all_lost), gain_with(_UNSEEN)
    # Bars a whole number of stakes wide, with an edge at 0, hold as many likely results each.
    width = steps_a_stake * max(1, ceil((last - first) / _BARS / steps_a_stake))
    edges = range(first // width * width, max(last, first + 1) + width, width)
    return Forecast(
        mean=walk.mean * stake,
        sd=walk.sd * stake,
        expected=walk.expected(pocket) * stake,
        ruin=ruin,
        ahead=above(0),
        # The broke are all inside the range or all outside, so the other end makes up the tenth.
        low=step * (all_lost if ruin > RISK else gain_with(1 - RISK)),
        high=step * gain_with(2 * RISK if ruin > RISK else RISK),
        needed=stake * least(lambda stakes: walk.ruin(stakes) <= RISK, 1),
        bars=[
            Bar(low * step, high * step, more - less)
            for (low, high), (more, less) in zip(
                pairwise(edges), pairwise(map(above, edges)), strict=True
            )
        ],
    )

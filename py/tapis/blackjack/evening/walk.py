"""The chips of a player who bets flat, hand after hand, and stops once short of a stake.

A few hands are counted exactly. More follow a Brownian motion with the same mean and spread. The
chance of going broke joins the two, since a small sum is lost or saved in the first hands.
"""

from bisect import bisect_left
from math import erfc, exp, gcd, log, sqrt

from tapis.blackjack.evening.spread import Spread
from tapis.blackjack.odds.chances import dot
from tapis.blackjack.rounds import STAKE

EXACT_HANDS = 16
_EXACT_STAKES = 16
"""With more than this to spare, the first hands are nothing special."""
_OVERSHOOT = 0.56
"""How far past the limit the last loss goes on average, in standard deviations of one hand."""


class Walk:
    """Amounts are in steps: the smallest share of a stake by which two results can differ.

    `spare` is what the player has beyond one stake. Below 0, they are broke.
    """

    def __init__(self, spread: Spread, hands: int) -> None:
        tenths = gcd(*spread.chances)
        self.hands, self.steps_a_stake = hands, STAKE // tenths
        self._mean, self._sd = spread.mean * self.steps_a_stake, spread.sd * self.steps_a_stake
        self._reach = max(map(abs, spread.chances)) // tenths
        steps = range(-self._reach, self._reach + 1)
        self._chances = [spread.chances.get(step * tenths, 0.0) for step in steps]
        self._ruin = self._ruin_of_small_sums()
        self._limits: dict[int, float] = {}
        self._endings: dict[int, list[float]] = {}

    def ruin(self, spare: int) -> float:
        return (
            self._ruin[spare]
            if spare < len(self._ruin)
            else self._fall(self._limit(spare), self.hands)
        )

    def above(self, spare: int, gain: int) -> float:
        """The chance of playing every hand, and ending with a gain of more than `gain`."""
        if gain < -spare:
            return 1 - self.ruin(spare)
        if self.hands <= EXACT_HANDS:
            spare = min(spare, 2 * len(self._ruin))  # More is never lost so soon.
            return sum(self._ending(spare)[max(0, spare + gain + 1) :])
        end, limit = gain + 0.5, self._fitted_limit(spare)
        chance = self._beyond(end, self.hands) - self._mirrored(limit, end, self.hands)
        return min(max(chance, 0), 1 - self.ruin(spare))

    def _ending(self, spare: int) -> list[float]:
        """The chance of ending with each amount to spare."""
        if spare not in self._endings:
            chances, backwards = [0.0] * spare + [1.0], self._chances[::-1]
            for _ in range(self.hands):
                chances = self._one_more_hand(0, chances, [0.0] * 2 * self._reach, backwards)
                while chances[-1] < 1e-9:
                    chances.pop()
            self._endings[spare] = chances
        return self._endings[spare]

    def _ruin_of_small_sums(self) -> list[float]:
        first = max(0, self.hands - EXACT_HANDS)
        size = _EXACT_STAKES * self.steps_a_stake
        ruin = [self._fall(self._limit(spare), first) for spare in range(size)]
        for hands in range(first, self.hands):
            larger = [self._fall(self._limit(size + more), hands) for more in range(self._reach)]
            ruin = self._one_more_hand(1, ruin, larger, self._chances)
        return ruin

    def _one_more_hand(
        self, below: float, values: list[float], above: list[float], weights: list[float]
    ) -> list[float]:
        """Each value becomes the weighted sum of those around it."""
        row, width = [below] * self._reach + values + above, len(weights)
        return [dot(row[at : at + width], weights) for at in range(len(row) - width + 1)]

    def _limit(self, spare: int) -> float:
        return spare + 0.5 + _OVERSHOOT * self._sd

    def _fitted_limit(self, spare: int) -> float:
        """The loss at which the motion goes broke as often as the exact count says."""
        if spare not in self._limits:
            near = [spare + self._sd * share / 100 for share in range(1, 200)]
            fits = bisect_left(near, -self.ruin(spare), key=lambda at: -self._fall(at, self.hands))
            self._limits[spare] = near[min(fits, len(near) - 1)]
        return self._limits[spare]

    def _fall(self, limit: float, hands: int) -> float:
        """The chance of losing `limit` at some point."""
        if not hands:
            return 0
        return min(1, 1 - self._beyond(-limit, hands) + self._mirrored(limit, -limit, hands))

    def _beyond(self, gain: float, hands: int) -> float:
        return erfc((gain - self._mean * hands) / self._sd / sqrt(2 * hands)) / 2

    def _mirrored(self, limit: float, gain: float, hands: int) -> float:
        """The chance of losing `limit` on the way, yet ending above `gain`."""
        tail = self._beyond(gain + 2 * limit, hands)
        return exp(log(tail) - 2 * self._mean * limit / self._sd**2) if tail else 0

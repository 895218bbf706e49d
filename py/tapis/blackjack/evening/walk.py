"""The money of a player who bets flat, hand after hand, and stops once short of a stake.

A few hands are counted exactly. More follow a Brownian motion with the same mean and spread. The
chance of going broke joins the two, since a small sum is lost or saved in the first hands.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from math import floor, gcd, sqrt

from tapis.blackjack.evening.endings import Endings
from tapis.blackjack.evening.motion import Motion
from tapis.blackjack.evening.spread import Spread, moment
from tapis.blackjack.odds.chances import dot
from tapis.blackjack.rounds import STAKE

EXACT_HANDS = 16
_EXACT_STAKES = 14
"""With more than this, the first hands are nothing special."""
_SHORT_HANDS = 2
"""How many hands are played with one stake left, on average, on the way to going broke."""


class Walk:
    """Amounts are in stakes. Inside, they are in steps: the least by which two results differ."""

    def __init__(self, spread: Spread, hands: int) -> None:
        tenths = gcd(*spread.chances)
        self.hands, self.mean, self.sd = hands, spread.mean * hands, spread.sd * sqrt(hands)
        self._steps, self._motion = STAKE // tenths, Motion(self.mean, self.sd)
        self._reach = max(map(abs, spread.chances)) // tenths
        self._shortfall = _SHORT_HANDS * (spread.mean - moment(spread.short, 1))
        self._size = _EXACT_STAKES * self._steps
        self._weights = [  # By the number of whole stakes held.
            self._in_steps(_payable(spread, stakes), tenths)
            for stakes in range(self._reach // self._steps + 1)
        ]
        self._limits: dict[int, float] = {}
        self._endings: dict[int, list[float]] = {}

    @property
    def step(self) -> float:
        return 1 / self._steps

    def ruin(self, pocket: float) -> float:
        held = self._held(pocket)
        return self._ruin[held] if held < self._size else self._motion.fall(self._limit(held))

    def expected(self, pocket: float) -> float:
        held = self._held(pocket)
        if held < self._size:
            return self._ends[held] - held * self.step
        return self._gain(self._motion, held)

    def above(self, pocket: float, gain: float) -> float:
        """The chance of playing every hand, and ending with a gain of more than `gain`."""
        held, steps = self._held(pocket), self._held(gain)
        if held + steps < self._steps:
            return 1 - self.ruin(pocket)
        if self.hands <= EXACT_HANDS:
            held = min(held, 2 * self._size)  # More is never lost so soon.
            return sum(self._ending(held)[max(0, held + steps + 1) :])
        chance = self._motion.above(self._fitted_limit(held), (steps + 0.5) * self.step)
        return min(chance, 1 - self.ruin(pocket))

    def _held(self, stakes: float) -> int:
        return floor(stakes * self._steps + 1e-9)

    def _in_steps(self, endings: Endings, tenths: int) -> list[float]:
        return [endings.get(step * tenths, 0.0) for step in range(-self._reach, self._reach + 1)]

    def _limit(self, held: int) -> float:
        """What the motion may lose: a broke player keeps anything from 0 to nearly a stake."""
        return (held - (self._steps - 1) / 2) * self.step - self._shortfall

    def _gain(self, motion: Motion, held: int) -> float:
        limit = self._limit(held)
        return motion.expected(limit) - self._shortfall * motion.fall(limit)

    @cached_property
    def _ruin(self) -> list[float]:
        return self._from_small_sums(
            [1.0] * self._steps, lambda motion, held: motion.fall(self._limit(held))
        )

    @cached_property
    def _ends(self) -> list[float]:
        return self._from_small_sums(
            [held * self.step for held in range(self._steps)],
            lambda motion, held: held * self.step + self._gain(motion, held),
        )

    def _from_small_sums(
        self, broke: list[float], later: Callable[[Motion, int], float]
    ) -> list[float]:
        """A mean for each small sum: its first hands are counted, and `later` gives the rest."""

        def estimates(hands: int, sums: range) -> list[float]:
            motion = Motion(self.mean * hands / self.hands, self.sd * sqrt(hands / self.hands))
            return [later(motion, held) for held in sums]

        first, small = max(0, self.hands - EXACT_HANDS), range(self._steps, self._size)
        weights = [
            self._weights[min(held // self._steps, len(self._weights) - 1)] for held in small
        ]
        values, width = broke + estimates(first, small), 2 * self._reach + 1
        for hands in range(first, self.hands):
            larger = estimates(hands, range(self._size, self._size + self._reach))
            row = [0.0] * self._reach + values + larger
            values = broke + [
                dot(row[held : held + width], each)
                for held, each in zip(small, weights, strict=True)
            ]
        return values

    def _ending(self, start: int) -> list[float]:
        """The chance of ending with each sum. Those of the broke are left at 0."""
        if start not in self._endings:
            moves = [
                [(place - self._reach, share) for place, share in enumerate(weights) if share]
                for weights in self._weights
            ]
            chances = [0.0] * start + [1.0]
            for _ in range(self.hands):
                before, chances = chances, [0.0] * (len(chances) + self._reach)
                for held, chance in enumerate(before):
                    if chance > 1e-9:
                        for step, share in moves[min(held // self._steps, len(moves) - 1)]:
                            chances[held + step] += chance * share
                chances[: self._steps] = [0.0] * self._steps
            self._endings[start] = chances
        return self._endings[start]

    def _fitted_limit(self, held: int) -> float:
        """The loss at which the motion goes broke as often as the exact count says."""
        if held >= self._size:
            return self._limit(held)
        if held not in self._limits:
            near = [held * self.step + share / 100 for share in range(-99, 100)]
            fits = bisect_left(near, -self._ruin[held], key=lambda at: -self._motion.fall(at))
            self._limits[held] = near[min(fits, len(near) - 1)]
        return self._limits[held]


def _payable(spread: Spread, stakes: int) -> Endings:
    """Nobody wins or loses more than they can put on the table, a blackjack's bonus aside."""
    if stakes < 2:
        return spread.short
    endings: Endings = {}
    for net, chance in spread.chances.items():
        paid = min(max(net, -stakes * STAKE), stakes * STAKE)
        endings[paid] = endings.get(paid, 0) + chance
    return endings

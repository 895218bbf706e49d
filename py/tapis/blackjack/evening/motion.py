"""Many hands, seen as a Brownian motion that stops once it has lost a given sum."""

from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple


class Motion(NamedTuple):
    """The mean and the standard deviation are of all its hands, if it never stopped."""

    mean: float
    sd: float

    def fall(self, limit: float) -> float:
        """The chance of losing `limit` at some point."""
        return min(1, 1 - self.above(limit, -limit)) if self.sd else 0

    def above(self, limit: float, gain: float) -> float:
        """The chance of never losing `limit`, and ending above `gain`."""
        gain = max(gain, -limit)
        return max(0, self._beyond(gain) - self._mirrored(limit, self._beyond(gain + 2 * limit)))

    def expected(self, limit: float) -> float:
        """The mean result."""
        if not self.sd:
            return 0
        if self.fall(limit) < 1e-12:  # A huge limit would drown the mean in rounding errors.
            return self.mean
        return self._excess(-limit) - self._mirrored(limit, self._excess(limit)) - limit

    def _beyond(self, gain: float) -> float:
        return erfc((gain - self.mean) / self.sd / sqrt(2)) / 2

    def _excess(self, gain: float) -> float:
        """By how much it ends above `gain` on average, if it never stops."""
        density = exp(-(((gain - self.mean) / self.sd) ** 2) / 2) / sqrt(2 * pi)
        return self.sd * density + (self.mean - gain) * self._beyond(gain)

    def _mirrored(self, limit: float, tail: float) -> float:
        """Each path that reaches the limit has a mirror image, which weighs this much."""
        return exp(log(tail) - 2 * self.mean * limit / self.sd**2) if tail > 0 else 0

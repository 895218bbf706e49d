"""The chance of each hand of the bank, as the product of two vectors.

Drawing a card multiplies each chance by a known factor. Most of the player's hands only need a sum
of the new chances, which is a dot product, so the vectors are multiplied out only at need.
"""

import sys
from collections.abc import Sequence
from operator import mul

if sys.version_info >= (3, 12):
    from math import sumprod as dot
else:

    def dot(first: Sequence[float], second: Sequence[float], /) -> float:
        return sum(map(mul, first, second), 0.0)


class Chances:
    def __init__(self, before: list[float], change: Sequence[float]) -> None:
        self._before, self._change = before, change
        self._product: list[float] | None = None

    def between(self, start: int, stop: int) -> float:
        """The chance of ending with one of these hands."""
        return dot(self._before[start:stop], self._change[start:stop])

    def weighted(self, start: int, stop: int, weights: Sequence[float]) -> float:
        return dot(self.first(stop)[start:stop], weights[start:stop])

    def first(self, count: int) -> list[float]:
        """At least the first `count` chances. This multiplication is where the time goes."""
        if self._product is None or len(self._product) < count:
            self._product = list(map(mul, self._before[:count], self._change))
        return self._product

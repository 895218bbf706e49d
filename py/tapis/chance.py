"""Seeded chance: the same seed gives the same cards, on every Python and in every release."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Random choices built on `Random.random()`, the one sequence that Python promises to keep.

    >>> Chance("example").shuffled(range(5)) == Chance("example").shuffled(range(5))
    True
    """

    def __init__(self, seed: str) -> None:
        self._random = Random(seed.encode(errors="replace")).random

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        return int(self._random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a uniformly random order (Fisher-Yates)."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

"""Exact odds, for any cards left. `advice`, `charts` and `indices` are the ways in.

Whatever takes time is a `Work`: a generator that yields every millisecond or so and returns its
answer, so that a page can do it in slices, or drop it. `finish` does it all at once.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]


def finish(work: Generator[object, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            answer: T = end.value
            return answer

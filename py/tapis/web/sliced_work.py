"""Long work, done a few milliseconds at a time so that the page keeps answering."""

import asyncio
from collections.abc import Generator
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

SLICE_S = 0.008


class SlicedWork:
    """Does one piece of work at a time. Whoever waits for a piece that is dropped is cancelled."""

    def __init__(self) -> None:
        self._work: object = None

    def drop(self) -> None:
        self._work = None

    async def do(self, work: Generator[object, None, T]) -> T:
        self._work = work
        while True:
            await asyncio.sleep(0)  # The browser paints and handles clicks here.
            if self._work is not work:
                raise asyncio.CancelledError
            deadline = perf_counter() + SLICE_S
            try:
                while perf_counter() < deadline:
                    next(work)
            except StopIteration as end:
                answer: T = end.value
                return answer

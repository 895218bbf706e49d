"""Draws a long list a slice at a time, so that the page answers in between."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from tapis.web.events import run
from tapis.web.view import View, view

T = TypeVar("T")


class SlowList:
    def __init__(self, selector: str, template: str, slice_length: int) -> None:
        self._view, self._template, self._slice = view(selector), template, slice_length
        self._turn = 0  # A new drawing stops the one under way.

    def draw(self, items: Sequence[T], draw_item: Callable[[View, int, T], None]) -> None:
        """The first slice is drawn at once."""
        self._turn += 1
        run(lambda: self._draw(self._turn, items, draw_item))

    async def _draw(
        self, turn: int, items: Sequence[T], draw_item: Callable[[View, int, T], None]
    ) -> None:
        for start in range(0, len(items) or 1, self._slice):
            end = min(start + self._slice, len(items))
            there = min(self._view.element.childElementCount, len(items))
            rows = self._view.fill(self._template, max(end, there))
            for index in range(start, end):
                draw_item(rows[index], index, items[index])
            if end < len(items):
                await asyncio.sleep(0)
            if turn != self._turn:
                return

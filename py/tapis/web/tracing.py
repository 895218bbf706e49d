"""Notes which methods of the rules have run, and which of their lines, without changing them."""

import sys
from collections.abc import Callable
from functools import wraps
from itertools import count
from types import CodeType, FrameType
from typing import Any
from weakref import WeakKeyDictionary

_numbers = count()


class Run:
    def __init__(self, code: CodeType, arguments: tuple[object, ...], nested: bool) -> None:
        self.code, self.arguments, self.nested = code, arguments, nested
        self.number = next(_numbers)
        self.lines: set[int] = set()
        self.result: object = None


RUNS_KEPT = 8
runs: WeakKeyDictionary[object, list[Run]] = WeakKeyDictionary()  # For each game, the latest last.
_depth = 0


def watch(rules: type, *names: str) -> None:
    """From now on, note the calls of these methods."""
    for name in names:
        setattr(rules, name, _watched(getattr(rules, name)))


def _watched(method: Callable[..., object]) -> Callable[..., object]:
    @wraps(method)
    def call(game: object, *arguments: object, **named: object) -> object:
        global _depth
        run = Run(method.__code__, arguments, nested=_depth > 0)
        runs[game] = [*runs.get(game, []), run][-RUNS_KEPT:]

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_code is not run.code:
                return None
            if event == "line":
                run.lines.add(frame.f_lineno)
            return trace

        outer, _depth = sys.gettrace(), _depth + 1
        sys.settrace(trace)
        try:
            run.result = method(game, *arguments, **named)
        finally:
            sys.settrace(outer)
            _depth -= 1
        return run.result

    return call

"""Notes which method of the rules ran last, and which of its lines, without changing the rules."""

import sys
from collections.abc import Callable
from functools import wraps
from types import CodeType, FrameType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary


class Run(NamedTuple):
    code: CodeType
    lines: set[int]


last_run: WeakKeyDictionary[object, Run] = WeakKeyDictionary()  # For each game.


def watch(rules: type, *names: str) -> None:
    """From now on, note the calls of these methods. Of nested calls, the outer one stays."""
    for name in names:
        setattr(rules, name, _watched(getattr(rules, name)))


def _watched(method: Callable[..., object]) -> Callable[..., object]:
    @wraps(method)
    def call(game: object, *arguments: object, **named: object) -> object:
        run = Run(method.__code__, set())

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_code is not run.code:
                return None
            if event == "line":
                run.lines.add(frame.f_lineno)
            return trace

        outer = sys.gettrace()
        sys.settrace(trace)
        try:
            return method(game, *arguments, **named)
        finally:
            sys.settrace(outer)
            last_run[game] = run

    return call

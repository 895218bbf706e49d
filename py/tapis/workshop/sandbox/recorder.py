"""Records a run line by line. Each moment holds only the variables that have changed."""

import ast
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from time import monotonic
from types import FrameType, ModuleType
from typing import Any

from tapis.workshop.sandbox.errors import OURS, Json
from tapis.workshop.sandbox.values import brief, call_text, plain

MOST_MOMENTS = 1000
MOST_CHARACTERS = 600_000  # Of values, in a whole recording.
MOST_VARIABLES = 40  # Of one call, and of the whole program.
MOST_RETURNS = 5  # Between two moments: the last ones.
MOST_SECONDS = 5  # The sandbox waits for 7.
GLOBALS = -1


class Enough(BaseException):
    """Ends a run that is too long to record."""


class Recorder:
    """`steps` holds the pupil's code, by step."""

    def __init__(self, names: Json, steps: Mapping[str, str], printed: Callable[[], str]) -> None:
        self._names, self._steps, self._printed = names, steps, printed
        self.moments: list[Json] = []
        self.calls: list[tuple[str, int | None]] = []  # Each one's text, and its caller's place.
        self.named: set[str] = set()  # The names that the code which ran has in it.
        self.is_cut = False
        self._open: list[tuple[int, FrameType]] = []
        self._ended: tuple[int, FrameType] | None = None
        self._returns: list[str] = []
        self._raising = False
        self._known: dict[int, dict[str, str]] = {}
        self._characters = 0
        self._last_lines: dict[int, int] = {}  # By call.
        self._until = monotonic() + MOST_SECONDS

    def record(self, action: Callable[[], object]) -> None:
        """Its last moment has no line. What it raises passes through."""
        usual, self._ended = sys.gettrace(), None
        sys.settrace(self._entered)
        try:
            action()
        except Enough:
            pass
        finally:
            sys.settrace(usual)
            if not self.is_cut:
                self._note(self._ended, line=0)

    def _entered(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        is_ours = code.co_filename == OURS
        if not (is_ours or code.co_filename in self._steps):
            return None
        if code.co_name.startswith("<") and code.co_name not in ("<module>", "<lambda>"):
            return None
        self.named.update(code.co_names, code.co_varnames)
        if is_ours and frame.f_back and frame.f_back.f_code.co_filename == OURS:
            return None
        frame.f_trace_lines = not is_ours
        text = "" if code.co_name == "<module>" else call_text(frame)
        self.calls.append((text, self._open[-1][0] if self._open else None))
        self._open.append((len(self.calls) - 1, frame))
        self._count(len(text) + 10)
        return self._followed

    def _followed(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line":
            self._raising = False
            self._count(0)
            call, line = self._open[-1], frame.f_lineno
            last, self._last_lines[call[0]] = self._last_lines.get(call[0], 0), line
            spans = _comprehensions(self._steps[frame.f_code.co_filename])
            if not any(last in lines and line in lines for lines in spans):
                self._note(call, line)
        elif event == "exception" and not self._raising:
            self._raising, self._ended = True, self._open[-1]
        elif event == "return":
            ended = self._open.pop()
            if not self._raising:
                self._ended, text = ended, self.calls[ended[0]][0]
                self._returns += [f"{text} → {brief(value, 120)}"] if text else []
        return self._followed

    def _count(self, characters: int) -> None:
        self._characters += characters
        is_full = len(self.moments) >= MOST_MOMENTS or self._characters > MOST_CHARACTERS
        if is_full or monotonic() > self._until:
            self.is_cut = True
            raise Enough

    def _note(self, call: tuple[int, FrameType] | None, line: int) -> None:
        moment = {"line": line, "globals": self._changes(GLOBALS, self._names)}
        if call:
            place, frame = call
            is_theirs = frame.f_code.co_filename != OURS
            own = frame.f_locals if is_theirs and frame.f_locals is not self._names else {}
            step = frame.f_code.co_filename if is_theirs else ""
            moment |= {"call": place, "step": step, "locals": self._changes(place, own)}
        moment |= {"returns": self._returns[-MOST_RETURNS:], "printed": self._printed()}
        self._characters += len(str(moment))
        self._returns = []
        self.moments.append(moment)

    def _changes(self, scope: int, variables: Json) -> Json:
        """Each changed variable's text and plain value, or None for one that has gone."""
        data = [
            (name, value)
            for name, value in variables.items()
            if not (callable(value) or type(value) is ModuleType or name.startswith("_"))
        ][:MOST_VARIABLES]
        now = {name: brief(value) for name, value in data}
        before, self._known[scope] = self._known.get(scope, {}), now
        changes: Json = {n: [now[n], plain(value)] for n, value in data if before.get(n) != now[n]}
        return changes | dict.fromkeys(before.keys() - now.keys())


@lru_cache(maxsize=16)
def _comprehensions(source: str) -> list[range]:
    """The lines of each. It is one step, although Python reports a line at each of its turns."""
    kinds = ast.ListComp, ast.SetComp, ast.DictComp
    found = [node for node in ast.walk(ast.parse(source)) if isinstance(node, kinds)]
    return [range(node.lineno, (node.end_lineno or 0) + 1) for node in found]

"""Runs a pupil's functions and says what they did. It judges nothing and knows no answer.

This one file is sent to the sandbox's worker, so it imports only the standard library. Requests and
replies are JSON; `tapis.workshop.remote` is the other end, and trusts nothing that it is told.
"""

import builtins
import io
import json
import random
import sys
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

OURS = "tapis"  # The file name of our stand-ins. A pupil's code is named after its step.
MOST_PRINTED = 10_000  # Characters, after each `load`.
MOST_PRINTED_BY_A_CALL = 300
LONGEST_LIST, LONGEST_TEXT = 110, 200

Json = dict[str, Any]


class NoKeyboardError(Exception):
    """What `input()` raises."""


class MissingFunctionError(Exception):
    """The code does not define the function that was asked for."""


class _Output(io.TextIOBase):
    """Stands for the console. Text leaves at once, since the code may never return."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show = show
        self.room = MOST_PRINTED + 1  # The extra character tells the page that there was more.
        self.recent = ""

    def write(self, text: str) -> int:
        if len(self.recent) < MOST_PRINTED_BY_A_CALL:
            self.recent += _whole(text[: MOST_PRINTED_BY_A_CALL - len(self.recent)])
        if self.room and text:
            shown = _whole(text[: self.room])
            self.room -= len(shown)
            self._show(shown)
        return len(text)


class _Keyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise NoKeyboardError("input()")

    readline = read  # type: ignore[assignment]


class Runner:
    def __init__(self, show: Callable[[str], object]) -> None:
        self._output = _Output(show)
        self._names: dict[str, Any] = {}
        self._steps: set[str] = set()

    def answer(self, request: str) -> str:
        asked = json.loads(request)
        usual = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = _Keyboard(), self._output, self._output
        try:
            reply = getattr(self, asked.pop("do"))(**asked)
        finally:
            sys.stdin, sys.stdout, sys.stderr = usual
        return json.dumps({"version": 1, **reply})

    def load(self, sources: list[list[str]], variables: Json, seed: str) -> Json:
        """Run each source in turn, in one new namespace that already holds the variables."""
        random.seed(seed)
        self._names = {"__name__": "__main__", "__builtins__": builtins, **variables}
        self._steps = {name for name, _ in sources} - {OURS}
        self._output.room = MOST_PRINTED + 1
        errors = []
        for name, source in sources:
            try:
                exec(compile(source, name, "exec", dont_inherit=True), self._names)
            except BaseException as error:
                errors.append(self._describe(error) | {"step": name})
        return {"errors": errors}

    def call(self, calls: list[list[Any]], read: list[str]) -> Json:
        """For each call: set the variables, call the function, read the variables back."""
        outcomes = []
        for name, arguments, variables in calls:
            self._names.update(variables)
            self._output.recent = ""
            outcome: Json = {}
            try:
                function = self._function(name)
                outcome["value"] = _plain(function(*arguments))
                own = getattr(getattr(function, "__code__", None), "co_varnames", ())
                outcome["shadowed"] = [variable for variable in read if variable in own]
            except BaseException as error:
                outcome["error"] = self._describe(error, name)
            outcome["arguments"] = [_plain(argument) for argument in arguments]
            outcome["variables"] = {each: _plain(self._names.get(each)) for each in read}
            outcomes.append(outcome | {"printed": self._output.recent})
            if "error" in outcome:
                break
        return {"outcomes": outcomes}

    def play(self, piles: list[list[int]], most_moves: int) -> Json:
        """Have a Memory player play each pile, and list the cards that it turns.

        A card takes the next motif of the pile when it is first turned. So there is no layout to
        spy on, even for code that searches this function's variables.
        """
        games: list[list[int]] = []
        name = "commencer"
        try:
            start, choose, see = map(self._function, ["commencer", "choisir", "voir"])
            for pile in piles:
                size, deal = len(pile), iter(pile)
                states, motifs, first, left = [0] * size, [0] * size, -1, size
                games.append(turned := [])
                name = "commencer"
                start(size)
                for _ in range(2 * most_moves):
                    name = "choisir"
                    card = choose(states[:])
                    if type(card) is not int or not 0 <= card < size or states[card]:
                        return {"games": games, "illegal": _plain(card)}
                    turned.append(card)
                    motif = motifs[card] = motifs[card] or next(deal)
                    name = "voir"
                    see(card, motif)
                    if first < 0:
                        first, states[card] = card, 1
                    elif motifs[first] != motif:
                        states[first], first = 0, -1
                    else:
                        states[first] = states[card] = -1
                        first, left = -1, left - 2
                        if not left:
                            break
                else:
                    break
        except BaseException as error:
            return {"games": games, "error": self._describe(error, name)}
        return {"games": games}

    def _function(self, name: str) -> Any:
        if not callable(self._names.get(name)):
            raise MissingFunctionError(name)
        return self._names[name]

    def _describe(self, error: BaseException, called: str = "") -> Json:
        """An exception, with the last line of the pupil's own code that it went through."""
        places = []
        if code := getattr(self._names.get(called), "__code__", None):
            places.append((code.co_filename, code.co_firstlineno))
        trace = error.__traceback__
        while trace:
            places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        message = _shown(error, str)
        if isinstance(error, SyntaxError) and error.filename in self._steps:
            places.append((error.filename, error.lineno))
            message = _shown(error.msg, str)
        step, line = next((p for p in reversed(places) if p[0] in self._steps and p[1]), ("", 1))
        return {
            "kind": _shown(type(error).__name__, str),
            "message": message,
            "step": step,
            "line": line,
            "like": self._name_like(error),
        }

    def _name_like(self, error: BaseException) -> str:
        """The name that a misspelt one was probably meant to be."""
        if not (isinstance(error, NameError) and isinstance(error.name, str)):
            return ""
        known = {*self._names, *dir(builtins)}
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename in self._steps:
                known |= {*trace.tb_frame.f_code.co_varnames}
            trace = trace.tb_next
        return "".join(get_close_matches(error.name, sorted(known - {error.name}), 1, 0.72))


def _plain(value: object, inside: bool = False) -> object:
    """A value as JSON. Anything but a small number, text or flat list becomes its description."""
    if value is None or type(value) is bool:
        return value
    if (type(value) is int or type(value) is float) and abs(value) < 1e15:
        return value
    if type(value) is str and len(value) <= LONGEST_TEXT:
        return _whole(value)
    if type(value) is list and not inside and len(value) <= LONGEST_LIST:
        return [_plain(item, inside=True) for item in value]
    return {"shown": _shown(value[:LONGEST_LIST] if type(value) is list else value, repr)}


def _shown(value: object, describe: Callable[[object], str]) -> str:
    try:
        text = describe(value)
        return _whole(text[: LONGEST_TEXT - 1]) + "…" * (len(text) >= LONGEST_TEXT)
    except Exception:
        return "?"


def _whole(text: str) -> str:
    """A plain string, without the half characters that UTF-8 cannot carry."""
    return str.encode(text, errors="replace").decode()

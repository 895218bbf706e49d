"""Runs a pupil's functions and says what they did. It judges nothing.

Requests and replies are JSON. `running.remote` is the other end, and trusts none of it.
"""

import ast
import builtins
import io
import json
import random
import sys
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from tapis.workshop.sandbox.errors import (
    OURS,
    Json,
    MissingFunctionError,
    NoKeyboardError,
    describe,
)
from tapis.workshop.sandbox.recorder import Recorder
from tapis.workshop.sandbox.values import brief, plain, whole

MOST_PRINTED = 10_000  # Characters, after each `load`.
MOST_PRINTED_BY_A_CALL = 1000
SETTINGS = ["NB_PAIRES", "CARTES_PAR_COUP"]  # « Mon jeu » has them at its top.
REPLY_AFTER_S = (
    0.5  # Then the calls or games that are done go back, and the page asks for the rest.
)


class _Output(io.TextIOBase):
    """Stands for the console. Text leaves at once, since the code may never return."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show = show
        self.room = MOST_PRINTED + 1  # The extra character tells the page that there was more.
        self._recent = ""

    def write(self, text: str) -> int:
        if len(self._recent) < MOST_PRINTED_BY_A_CALL:
            self._recent += whole(text[: MOST_PRINTED_BY_A_CALL - len(self._recent)])
        if self.room and text:
            shown = whole(text[: self.room])
            self.room -= len(shown)
            self._show(shown)
        return len(text)

    def take_recent(self) -> str:
        recent, self._recent = self._recent, ""
        return recent


class _Keyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise NoKeyboardError("input()")

    readline = read  # type: ignore[assignment]


class Runner:
    """Holds two programs. The one `aside` is silent, and replays a run without touching the other.

    `begin` is called before each call or game, which then has its whole allowance of work. It is
    told whether work counts: while a run is recorded, most of it is ours, and only time does.
    """

    def __init__(
        self, show: Callable[[str], object], begin: Callable[[bool], object] = bool
    ) -> None:
        self._programs = [_Program(show, begin), _Program(lambda _: None, begin)]

    def answer(self, request: str) -> str:
        asked = json.loads(request)
        reply = self._programs[asked.pop("aside")].answer(asked.pop("do"), asked)
        return json.dumps({"version": 1, **reply})


class _Program:
    def __init__(self, show: Callable[[str], object], begin: Callable[[bool], object]) -> None:
        self._output, self._allow = _Output(show), begin
        self._is_recording = False
        self._names: Json = {}
        self._sources: dict[str, str] = {}
        self._chance = random.getstate()
        self._reply_by = 0.0

    def answer(self, order: str, details: Json) -> Json:
        usual = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = _Keyboard(), self._output, self._output
        random.setstate(self._chance)
        self._output.take_recent()
        self._reply_by = monotonic() + REPLY_AFTER_S
        self._is_recording = order == "record"
        self._begin()
        try:
            reply: Json = getattr(self, order)(**details)
            return reply
        finally:
            self._chance = random.getstate()
            sys.stdin, sys.stdout, sys.stderr = usual

    def _begin(self) -> None:
        self._allow(not self._is_recording)

    def load(
        self, sources: list[list[str]], variables: Json, seed: str, functions: list[str]
    ) -> Json:
        """Run each source in turn, in one new namespace that already holds the variables."""
        random.seed(seed)
        self._names = {"__name__": "__main__", "__builtins__": builtins, **variables}
        self._sources = {}
        self._output.room = MOST_PRINTED + 1
        for name, source in sources:
            try:
                self._run(name, source, functions)
            except BaseException as error:
                return {"error": self._describe(error) | {"step": name}}
        settings = {name: plain(self._names.get(name)) for name in SETTINGS}
        return {"printed": self._output.take_recent(), "settings": settings}

    def _run(self, name: str, source: str, functions: list[str]) -> None:
        """A trial such as `for carte in range(9)` does not take the name of one of `functions`."""
        if name != OURS:
            self._sources[name] = source
        program = compile(source, name, "exec", dont_inherit=True)
        if not functions:
            return exec(program, self._names)
        kept: Json = {}
        for statement in ast.parse(source).body:
            kept |= {f: self._names[f] for f in functions if callable(self._names.get(f))}
            exec(compile(ast.Module([statement], []), name, "exec"), self._names)
        self._names |= {f: kept[f] for f in kept if not callable(self._names.get(f))}
        return None

    def call(self, calls: list[list[Any]], read: list[str]) -> Json:
        """For each call: set the variables, call the function, read the variables back."""
        outcomes: list[Json] = []
        for name, arguments, variables, source in calls:
            outcome: Json = {}
            try:
                value = self._call(name, arguments, variables, source)
                outcome["value"] = {"shown": brief(value)} if source else plain(value)
                own = getattr(getattr(self._names.get(name), "__code__", None), "co_varnames", ())
                outcome["shadowed"] = [variable for variable in read if variable in own]
            except BaseException as error:
                outcome["error"] = self._describe(error, name)
            outcome["arguments"] = [plain(argument) for argument in arguments]
            outcome["variables"] = {each: plain(self._names.get(each)) for each in read}
            outcomes.append(outcome | {"printed": self._output.take_recent()})
            if "error" in outcome or monotonic() > self._reply_by:
                break
        return {"outcomes": outcomes}

    def _call(self, name: str, arguments: list[object], variables: Json, source: str) -> object:
        self._begin()
        self._names.update(variables)
        function = self._function(name)
        return eval(source, self._names) if source else function(*arguments)

    def record(self, calls: list[list[Any]], source: list[str], seek: bool) -> Json:
        """Record these calls, or with none the loading of `source`.

        With `seek`, keep only the first call that raises or is cut short, or else the last.
        """
        actions: list[tuple[str, Callable[[], object]]]
        actions = [(call[0], partial(self._call, *call)) for call in calls]
        recorder, reply = self._recorder(*source), {}
        for name, action in actions or [("", partial(self._run, source[0], source[1], []))]:
            recorder = self._recorder(*source) if seek else recorder
            try:
                recorder.record(action)
            except BaseException as error:
                reply["error"] = self._describe(error, name)
            if reply or recorder.is_cut:
                break
        recording = {"moments": recorder.moments, "calls": recorder.calls, "cut": recorder.is_cut}
        return reply | recording | {"named": sorted(recorder.named & self._names.keys())}

    def _recorder(self, step: str, source: str) -> Recorder:
        steps = self._sources | ({} if step == OURS else {step: source})
        return Recorder(self._names, steps, self._output.take_recent)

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
                if games and monotonic() > self._reply_by:
                    break
                self._begin()
                size, deal = len(pile), iter(pile)
                states, motifs, first, left = [0] * size, [0] * size, -1, size
                games.append(turned := [])
                name = "commencer"
                start(size)
                for _ in range(2 * most_moves):
                    name = "choisir"
                    card = choose(states[:])
                    if type(card) is not int or not 0 <= card < size or states[card]:
                        return {"games": games, "illegal": plain(card)}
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
        return describe(error, self._sources, self._names, called)

"""The page's end of the line to a `Runner`. Whatever comes back is checked like a damaged save."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from tapis import saves
from tapis.workshop.runner import LONGEST_LIST, Runner

Variables = Mapping[str, object]
Cause = Literal["person", "time", "crash"]


class Stopped(Exception):
    """The code was ended before it had answered."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class Sandbox(Protocol):
    """Somewhere to run code."""

    async def renew(self, show: Callable[[str], None]) -> None:
        """Take a Python in which nothing has run. What is printed there goes to `show`."""

    async def ask(self, request: str) -> str:
        """The runner's reply. Raises `Stopped` if there is none in time."""

    def stop(self) -> None:
        """End this Python, and with it any `renew` or `ask` under way."""


class SamePython:
    """No sandbox at all. It is only for our own code, which plays until the pupil presses Run."""

    async def renew(self, show: Callable[[str], None]) -> None:
        self._runner = Runner(show)

    async def ask(self, request: str) -> str:
        return self._runner.answer(request)

    def stop(self) -> None:
        pass


@dataclass(frozen=True, eq=False)
class Odd:
    """A value that cannot travel. It equals nothing, whatever it says of itself."""

    shown: str

    def __repr__(self) -> str:
        return self.shown


class Error(NamedTuple):
    kind: str
    message: str
    step: str  # Empty if no line of the pupil's is at fault.
    line: int
    like: str = ""  # For an unknown name, a known one that looks like it.


class Call(NamedTuple):
    name: str
    arguments: Sequence[object] = ()
    variables: Variables = {}  # noqa: RUF012

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.arguments))})"


@dataclass
class Outcome:
    call: Call
    value: object = None
    arguments: list[object] = field(default_factory=list)  # As the call left them.
    variables: dict[str, object] = field(default_factory=dict)
    shadowed: list[object] = field(default_factory=list)  # Variables that it hides with its own.
    printed: str = ""
    error: Error | None = None


class Games(NamedTuple):
    turned: list[list[object]]
    illegal: list[object]  # The card that ended the last game, if one did.
    error: Error | None


class Remote:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    async def load(
        self, sources: list[tuple[str, str]], variables: Variables, seed: str
    ) -> list[Error]:
        with _distrust():
            reply = await self._ask(do="load", sources=sources, variables=variables, seed=seed)
            return [_error(error) for error in saves.items(reply.get("errors"), len(sources))]

    async def call(self, calls: Sequence[Call], read: Sequence[str] = ()) -> list[Outcome]:
        """One outcome for each call, up to the first that raises."""
        with _distrust():
            reply = await self._ask(do="call", calls=calls, read=read)
            told = saves.items(reply.get("outcomes"), len(calls))
            outcomes = [_outcome(call, each, read) for call, each in zip(calls, told, strict=False)]
            saves.require(outcomes and (len(told) == len(calls) or outcomes[-1].error), "them all")
            return outcomes

    async def play(self, piles: list[list[int]], most_moves: int) -> Games:
        with _distrust():
            reply = await self._ask(do="play", piles=piles, most_moves=most_moves)
            games = saves.items(reply.get("games"), len(piles))
            return Games(
                [saves.items(game, 2 * most_moves) for game in games],
                [_value(reply["illegal"])] if "illegal" in reply else [],
                _error(reply["error"]) if "error" in reply else None,
            )

    async def _ask(self, **request: object) -> saves.Data:
        return saves.parse(await self._sandbox.ask(json.dumps(request, default=repr)), 1)


@contextmanager
def _distrust() -> Iterator[None]:
    try:
        yield
    except saves.Damaged as error:
        raise Stopped("crash") from error


def _outcome(call: Call, told: object, read: Sequence[str]) -> Outcome:
    data = saves.record(told)
    variables = saves.record(data.get("variables"))
    arguments = [_value(argument) for argument in saves.items(data.get("arguments"), 9)]
    saves.require(len(arguments) == len(call.arguments), "every argument")
    return Outcome(
        call,
        _value(data.get("value")),
        arguments,
        {name: _value(variables.get(name)) for name in read},
        saves.items(data.get("shadowed", []), len(read)),
        saves.text(data.get("printed")),
        _error(data["error"]) if "error" in data else None,
    )


def _error(told: object) -> Error:
    data = saves.record(told)
    kind, message, step, like = (
        saves.text(data.get(k)) for k in ("kind", "message", "step", "like")
    )
    return Error(kind, message, step, saves.integer(data.get("line"), 1, 10**6), like)


def _value(told: object, inside: bool = False) -> object:
    if told is None or type(told) is bool:
        return told
    if type(told) is list and not inside:
        return [_value(item, inside=True) for item in saves.items(told, LONGEST_LIST)]
    if type(told) is str:
        return saves.text(told)
    if type(told) is dict:
        return Odd(saves.text(told.get("shown")))
    saves.number(told)
    return told


def same(found: object, expected: object) -> bool:
    """Equal, without taking a truth value for a number.

    >>> same([1, 0], [1, 0]), same([True, 0], [1, 0]), same(10.0, 10), same(Odd("1"), 1)
    (True, False, True, False)
    """
    if isinstance(found, list) and isinstance(expected, list):
        return len(found) == len(expected) and all(map(same, found, expected))
    return found == expected and isinstance(found, bool) == isinstance(expected, bool)

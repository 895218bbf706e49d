"""The page's end of the line to a `Runner`. Whatever comes back is checked like a damaged save."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from tapis import saves
from tapis.workshop.sandbox.runner import Runner
from tapis.workshop.sandbox.values import LONGEST_LIST

Variables = Mapping[str, object]
Cause = Literal["person", "time", "crash"]


class Stopped(Exception):
    """The code was ended before it had answered."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class Sandbox(Protocol):
    """Somewhere to run code."""

    is_alive: bool  # Whether it has a Python that has not been ended.

    async def renew(self, show: Callable[[str], None]) -> None:
        """Take a Python in which nothing has run. What is printed there goes to `show`."""

    async def ask(self, request: str) -> str:
        """The runner's reply. Raises `Stopped` if there is none in time."""

    def stop(self) -> None:
        """End this Python, and with it any `renew` or `ask` under way."""


class SamePython:
    """No sandbox at all. It is only for our own code, which plays until the pupil presses Run."""

    is_alive = False

    async def renew(self, show: Callable[[str], None]) -> None:
        self._runner, self.is_alive = Runner(show), True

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
    text: str = ""  # The line itself.
    inside: str = ""  # The call of one of our functions, if that is where it was raised.
    in_library: bool = False
    loop: int = 0  # For an interruption, the line of the `while` that was running.
    size: int | None = None  # For an IndexError, the list's length, if it is known.


class Call(NamedTuple):
    name: str
    arguments: Sequence[object] = ()
    variables: Variables = {}  # noqa: RUF012
    source: str = ""  # A teacher's example, as it was typed, in place of the arguments.

    def __str__(self) -> str:
        return self.source or f"{self.name}({', '.join(map(repr, self.arguments))})"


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


class Loading(NamedTuple):
    """With the same calls after it, the same loading gives the same run, chance included."""

    sources: Sequence[tuple[str, str]]  # Each with its step, or `OURS`.
    variables: Variables
    seed: str
    functions: Sequence[str] = ()  # They outlast a variable that takes their name.


class Trial(NamedTuple):
    """Calls to record line by line, and all that led to them. With none, the loading itself."""

    loading: Loading
    before: Sequence[Call] = ()
    calls: Sequence[Call] = ()
    seek: bool = False  # Only the call that goes wrong is wanted, and it is one of these.
    piles: Sequence[list[int]] = ()  # Games that a Memory player played first.


class Remote:
    def __init__(self, sandbox: Sandbox, aside: bool = False) -> None:
        self._sandbox, self._aside = sandbox, aside
        self.loading = Loading([], {}, "")
        self.printed = ""  # By the loading.
        self.settings: Variables = {}  # The table's, as the loading has left them.
        self.history: list[Call] = []  # The calls made since.
        self.waiting: Sequence[Call] = ()  # Those that have not been answered.

    async def load(self, loading: Loading) -> Error | None:
        self.loading, self.history = loading, []
        with distrust():
            reply = await self.ask(do="load", **loading._asdict())
            self.printed = saves.text(reply.get("printed", ""))
            settings = saves.record(reply.get("settings", {}))
            self.settings = {name: read_value(value) for name, value in settings.items()}
            return read_error(reply["error"]) if "error" in reply else None

    async def call(self, calls: Sequence[Call], read: Sequence[str] = ()) -> list[Outcome]:
        """One outcome for each call, up to the first that raises."""
        outcomes: list[Outcome] = []
        with distrust():
            while (rest := calls[len(outcomes) :]) and not (outcomes and outcomes[-1].error):
                self.waiting = rest
                reply = await self.ask(do="call", calls=rest, read=read)
                told = saves.items(reply.get("outcomes"), len(rest))
                saves.require(told, "an outcome")
                outcomes += [_outcome(*each, read) for each in zip(rest, told, strict=False)]
                self.history += rest[: len(told)]
        self.waiting = ()
        return outcomes

    async def play(self, piles: Sequence[list[int]], most_moves: int) -> Games:
        """A slow player gets through only the first few piles."""
        with distrust():
            reply = await self.ask(do="play", piles=piles, most_moves=most_moves)
            games = saves.items(reply.get("games"), len(piles))
            saves.require(games or "error" in reply, "a game")
            return Games(
                [saves.items(game, 2 * most_moves) for game in games],
                [read_value(reply["illegal"])] if "illegal" in reply else [],
                read_error(reply["error"]) if "error" in reply else None,
            )

    def trial(self, call: Call | None = None) -> Trial:
        """The way back to a call that was made, or else to whatever never answered."""
        for place, made in enumerate(self.history):
            if made is call:
                return Trial(self.loading, self.history[:place], [made])
        return Trial(self.loading, [*self.history], self.waiting, seek=True)

    async def ask(self, **request: object) -> saves.Data:
        asked = json.dumps({"aside": self._aside, **request}, default=repr)
        return saves.parse(await self._sandbox.ask(asked), 1)


@contextmanager
def distrust() -> Iterator[None]:
    try:
        yield
    except saves.Damaged as error:
        raise Stopped("crash") from error


def _outcome(call: Call, told: object, read: Sequence[str]) -> Outcome:
    data = saves.record(told)
    variables = saves.record(data.get("variables"))
    arguments = [read_value(argument) for argument in saves.items(data.get("arguments"), 9)]
    saves.require(len(arguments) == len(call.arguments), "every argument")
    return Outcome(
        call,
        read_value(data.get("value")),
        arguments,
        {name: read_value(variables.get(name)) for name in read},
        saves.items(data.get("shadowed", []), len(read)),
        saves.text(data.get("printed")),
        read_error(data["error"]) if "error" in data else None,
    )


def read_error(told: object) -> Error:
    data = saves.record(told)
    kind, message, step, like, text, inside = (
        saves.text(data.get(key)) for key in ("kind", "message", "step", "like", "text", "inside")
    )
    line, loop = saves.integer(data.get("line"), 1, 10**6), saves.integer(data.get("loop"))
    in_library = saves.flag(data.get("in_library"))
    size = None if data.get("size") is None else saves.integer(data["size"])
    return Error(kind, message, step, line, like, text, inside, in_library, loop, size)


def read_value(told: object, inside: bool = False) -> object:
    if told is None or type(told) is bool:
        return told
    if type(told) is list and not inside:
        return [read_value(item, inside=True) for item in saves.items(told, LONGEST_LIST)]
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

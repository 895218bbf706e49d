"""What a session is handed in place of a browser: storage, seeds and time."""

from collections.abc import Callable
from time import localtime, time
from typing import NamedTuple, Protocol

from tapis.player import Player, PlayerStorage
from tapis.slots import Storage

DOUBLE_TAP_MS = 600
FINGER_PX = 32


class Delay(Protocol):
    """One wait. Starting it again replaces the wait under way."""

    def start(self, milliseconds: float, action: Callable[[], None]) -> None: ...

    def cancel(self) -> None: ...


class Visit(NamedTuple):
    storage: Storage  # The player's own.
    timer: Delay
    new_seed: Callable[[], str]
    now: Callable[[], float]  # In milliseconds.
    tab: str  # A reload keeps it; another tab has another.
    reloaded: bool = False
    clock: Callable[[], float] = time  # Seconds since 1970.

    @property
    def today(self) -> str:
        """The date where the player lives, as YYYY-MM-DD."""
        return "{}-{:02}-{:02}".format(*localtime(self.clock()))

    @property
    def device(self) -> Storage:
        """What all the players share: decks, and a teacher's results."""
        return self.storage.device if isinstance(self.storage, PlayerStorage) else self.storage

    @property
    def player(self) -> Player:
        return self.storage.player if isinstance(self.storage, PlayerStorage) else Player()


class Tap(NamedTuple):
    x: float
    y: float
    time: float

    def repeats(self, first: "Tap | None") -> bool:
        """Whether this is the second half of a double tap."""
        if first is None or self.time - first.time > DOUBLE_TAP_MS:
            return False
        return max(abs(self.x - first.x), abs(self.y - first.y)) < FINGER_PX

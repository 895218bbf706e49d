"""The time of a game. It adds to the game's `seconds` only while it is told to run."""

from pyscript import window

from tapis.memory.game import Game
from tapis.web.dom import find, write
from tapis.web.events import Timer


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


class Clock:
    def __init__(self) -> None:
        self._timer = Timer()
        self._since: tuple[Game, float] | None = None

    def update(self, game: Game, running: bool) -> None:
        now = window.performance.now() / 1000
        if self._since:
            timed, since = self._since
            timed.seconds += now - since
        self._since = (game, now) if running else None
        write(find("#time"), duration(game.seconds))
        if running:
            self._timer.start(1010 - game.seconds % 1 * 1000, lambda: self.update(game, True))
        else:
            self._timer.cancel()

"""The time of a game."""

from tapis.memory.session import MemorySession
from tapis.web.events import Timer
from tapis.web.view import view

_tick = Timer()


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def draw(session: MemorySession) -> None:
    seconds = session.play.seconds
    view("#clock").mark("hidden", session.setup.options.hide_clock)
    view("#time").write(duration(seconds))
    _tick.cancel()
    if session.play.is_timed:
        _tick.start(1010 - seconds % 1 * 1000, lambda: draw(session))

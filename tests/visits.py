"""A browser for plain tests: tabs that share a storage, and time that passes when told to."""

from itertools import count

from tapis.player import PlayerStorage, is_timed
from tapis.players.backup import reading
from tapis.players.joining import reconcile
from tapis.slots import Storage
from tapis.tab_storage import TabStorage
from tapis.visit import Visit


class Timer:
    def __init__(self, browser):
        self.browser, self.wait, self.action = browser, None, None

    def start(self, milliseconds, action):
        self.wait, self.action = milliseconds, action

    def cancel(self):
        self.wait = self.action = None

    def ring(self):
        action = self.action
        self.browser.time += self.wait
        self.cancel()
        action()


class Browser:
    def __init__(self, storage=None):
        self.storage, self.time, self._numbers = storage or Storage(), 0, count()

    def new_seed(self):
        return f"seed{next(self._numbers)}"

    def visit(self, reloading=None, player=None):
        """A new tab, or the reload of an earlier visit."""
        tab = reloading.tab if reloading else self.new_seed()
        now = lambda: self.time  # noqa: E731
        device = TabStorage(self.storage, reconcile)
        storage = PlayerStorage(device, player) if player else device
        return Visit(storage, Timer(self), self.new_seed, now, tab, bool(reloading))


def done(coroutine):
    """The result of a coroutine that has nothing to wait for."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    raise AssertionError("it waits")


class Full(Storage):
    def put(self, key, value):
        return False


class Limited(Storage):
    """Holds `room` characters, counted as a browser does: keys and the times of changes too."""

    def __init__(self, room=2_600_000):
        super().__init__()
        self.room, self.used = room, 0

    def put(self, key, value):
        def size(text):
            stamp = f'tapis-vert.changed.{key}{{"version":1,"at":1800000000000}}' * is_timed(key)
            return 0 if text is None else len(f"tapis-vert.{key}{stamp}") + len(text)

        more = size(value) - size(self.get(key))
        if more > 0 and self.used + more > self.room:
            return False
        self.used += more
        return super().put(key, value)


def finished(steps):
    """What a generator returns."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def read_backup(content, piece=500_000):
    pieces = (content[at : at + piece] for at in range(0, len(content), piece))
    return finished(reading(pieces, len(content)))

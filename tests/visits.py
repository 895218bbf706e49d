"""A browser for plain tests: tabs that share a storage, and time that passes when told to."""

from itertools import count

from tapis.player import PlayerStorage
from tapis.slots import Storage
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
        storage = PlayerStorage(self.storage, player) if player else self.storage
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

"""What every session has, and all that the shell needs of one."""

from collections.abc import Callable


class Watched:
    def __init__(self) -> None:
        self.watchers: list[Callable[[], None]] = []

    def refresh(self) -> None:
        """Have everything that shows this drawn again."""
        for watcher in self.watchers:
            watcher()


class BaseSession(Watched):
    """A page's flow without the browser. A move goes one way: press, rules, save, watchers."""

    address: str | None = None  # What a reload should ask for, once the link is outdated.

    def catch_up(self) -> object:
        """Take in what other tabs have saved."""

    def follow_other_tabs(self) -> None:
        self.catch_up()
        self.refresh()

    def set_visible(self, visible: bool) -> None:
        """The tab has been hidden, or has come back, perhaps on another day."""
        self.refresh()

"""Saves in localStorage, which may be blocked or full."""

from collections.abc import Callable
from typing import TypeVar

from pyodide.ffi import JsException
from pyscript import window

from tapis import saves, slots
from tapis.player import Player, PlayerStorage
from tapis.saves import Data
from tapis.texts import Text
from tapis.web import messages

T = TypeVar("T")

PREFIX = "tapis-vert."  # The Pages sites of one account share one origin, and so one storage.
CHANGED = "changed."  # Before a key, it names the time of that key's last change.
CHECK = "check"  # Written as a page starts, to know at once whether storage works.

NOT_KEPT = Text(
    "Non enregistré. Le stockage est bloqué ou plein : rien ne sera conservé ici.",
    "Not saved. Storage is blocked or full: nothing will be kept here.",
)
TO_A_FILE = Text("Garder dans un fichier", "Keep it in a file")
PICTURES_NOT_KEPT = Text(
    "Le stockage IndexedDB est bloqué : on peut jouer, mais vos images ne seront pas conservées.",
    "IndexedDB storage is blocked: you can play, but your pictures will not be kept.",
)


class _LocalStorage(slots.Storage):
    def __init__(self) -> None:
        super().__init__()
        self.refused: dict[str, str | None] = {}  # A file can still take these.
        self._to_retry: dict[str, str | None] = {}  # What their keys held then.

    def get(self, key: str) -> str | None:
        try:
            value = window.localStorage.getItem(PREFIX + key)
        except (JsException, AttributeError):
            return None
        return value if isinstance(value, str) else None

    def stored_keys(self) -> list[str]:
        return [key for key in self._keys() if not key.startswith(CHANGED)]

    def put(self, key: str, value: str | None) -> bool:
        before = self.get(key)
        self._to_retry.pop(key, None)
        if value is not None and value == before:
            return True
        if not self._keep(key, value):
            self.refused[key], self._to_retry[key] = value, before
            super().note_change(key)
            messages.pin(NOT_KEPT, "backup-save", TO_A_FILE)
            return False
        if self.refused and (value is not None or key in self.refused):
            self._catch_up(key)
        return True

    def _catch_up(self, kept: str) -> None:
        """Storage works again: store what it refused, unless another tab has changed that since."""
        self.refused = {key: v for key, v in self.refused.items() if key not in (kept, CHECK)}
        for key, value in [*self.refused.items()]:
            if (key, self.get(key)) in self._to_retry.items() and self._keep(key, value):
                del self.refused[key]
        if not self.refused:
            messages.withdraw(NOT_KEPT)

    def _keep(self, key: str, value: str | None) -> bool:
        if not self._write(key, value):
            return False
        if value is None:
            self._write(CHANGED + key, None)
        else:
            self.note_change(key)
        return True

    def change_times(self) -> dict[str, int]:
        keys = (key.removeprefix(CHANGED) for key in self._keys() if key.startswith(CHANGED))
        refused = {key: self._times[key] for key in self.refused}
        return {key: self.changed_at(key) for key in keys} | refused

    def changed_at(self, key: str) -> int:
        try:
            return saves.integer(saves.parse(self.get(CHANGED + key) or "", 1).get("at"))
        except saves.Damaged:
            return 0

    def note_change(self, key: str, at: int | None = None) -> None:
        super().note_change(key, at)
        self._write(CHANGED + key, saves.dump(1, {"at": super().changed_at(key)}))

    def _keys(self) -> list[str]:
        try:
            keys = list(window.Object.keys(window.localStorage))
        except (JsException, AttributeError):
            return []
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]

    def _write(self, key: str, value: str | None) -> bool:
        try:
            if value is None:
                window.localStorage.removeItem(PREFIX + key)
            else:
                window.localStorage.setItem(PREFIX + key, value)
        except (JsException, AttributeError):
            return False
        return True

    def warn(self, warning: Text) -> None:
        if warning not in self.warnings and not self.refused:
            super().warn(warning)
            messages.notify(warning)


BROWSER = _LocalStorage()
PLAYER = PlayerStorage(BROWSER, Player())  # The shell sets whose it is.


class Slot(slots.Slot[T]):
    """A value kept in this browser, for the one who is playing."""

    def __init__(
        self, name: str, version: int, read: Callable[[Data], T], write: Callable[[T], Data]
    ) -> None:
        super().__init__(name, version, read, write, PLAYER)

"""Saves in localStorage, which may be blocked or full."""

from collections.abc import Callable
from typing import TypeVar

from pyodide.ffi import JsException
from pyscript import window

from tapis import slots
from tapis.saves import Data
from tapis.texts import Text
from tapis.web.messages import notify

T = TypeVar("T")

PREFIX = "tapis-vert."  # The Pages sites of one account share one origin, and so one storage.

NOT_KEPT = Text(
    "Le stockage de ce navigateur est bloqué ou plein : on peut jouer, mais rien ne sera conservé.",
    "This browser's storage is blocked or full: you can play, but nothing will be kept.",
)
PICTURES_NOT_KEPT = Text(
    "Le stockage IndexedDB est bloqué : on peut jouer, mais vos images ne seront pas conservées.",
    "IndexedDB storage is blocked: you can play, but your pictures will not be kept.",
)


class _LocalStorage(slots.Storage):
    def get(self, key: str) -> str | None:
        try:
            value = window.localStorage.getItem(PREFIX + key)
        except (JsException, AttributeError):
            return None
        return value if isinstance(value, str) else None

    def stored_keys(self) -> list[str]:
        try:
            keys = list(window.Object.keys(window.localStorage))
        except (JsException, AttributeError):
            return []
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]

    def put(self, key: str, value: str | None) -> bool:
        try:
            if value is None:
                window.localStorage.removeItem(PREFIX + key)
            else:
                window.localStorage.setItem(PREFIX + key, value)
        except (JsException, AttributeError):
            self.warn(NOT_KEPT)
            return False
        return True

    def warn(self, warning: Text) -> None:
        if warning not in self.warnings and NOT_KEPT not in self.warnings:
            super().warn(warning)
            notify(warning)


BROWSER = _LocalStorage()


class Slot(slots.Slot[T]):
    """A value kept in this browser."""

    def __init__(
        self, name: str, version: int, read: Callable[[Data], T], write: Callable[[T], Data]
    ) -> None:
        super().__init__(name, version, read, write, BROWSER)

"""Saves in localStorage, which may be blocked, full, damaged or changed by another tab."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pyodide.ffi import JsException
from pyscript import window

from tapis import saves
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
DAMAGED = Text(
    "Une sauvegarde abîmée a été mise de côté, sans être effacée.",
    "A damaged save was set aside, not erased.",
)
NEWER = Text(
    "Une sauvegarde d'une version plus récente a été mise de côté, sans être effacée.",
    "A save from a newer version was set aside, not erased.",
)

_warned: list[Text] = []


def warn_once(warning: Text) -> None:
    if warning not in _warned and NOT_KEPT not in _warned:
        _warned.append(warning)
        notify(warning)


def get(key: str) -> str | None:
    try:
        value = window.localStorage.getItem(PREFIX + key)
    except (JsException, AttributeError):
        return None
    return value if isinstance(value, str) else None


def put(key: str, value: str | None) -> bool:
    """Store a value, or remove it with None. False if the browser refused."""
    try:
        if value is None:
            window.localStorage.removeItem(PREFIX + key)
        else:
            window.localStorage.setItem(PREFIX + key, value)
    except (JsException, AttributeError):
        warn_once(NOT_KEPT)
        return False
    return True


class Slot(Generic[T]):
    """One stored value. To change it, load, change and save in one go: other tabs write too.

    A save that `read` refuses is never overwritten. It stays where it is, for the release that can
    read it, and the slot moves on to the next key: `name~1`, `name~2`...
    """

    def __init__(
        self, name: str, version: int, read: Callable[[Data], T], write: Callable[[T], Data]
    ) -> None:
        self._name, self._version, self._read, self._write = name, version, read, write
        self._key = name
        self._source: str | None = None  # What the key held when this tab last looked.
        self._value: T | None = None
        self._refused: dict[str, Text] = {}

    def load(self) -> T | None:
        """The stored value. Where storage refuses to keep it, the last one saved by this page."""
        key, skipped, warning = self._name, 0, None
        while (source := get(key)) is not None and source != self._source:
            if source not in self._refused:
                try:
                    self._value = self._read(saves.parse(source, self._version))
                    break
                except saves.Damaged as refusal:
                    self._refused[source] = NEWER if isinstance(refusal, saves.Newer) else DAMAGED
            warning = self._refused[source]
            skipped += 1
            key = f"{self._name}~{skipped}"
        if source is None:
            if self._source is not None:
                self._value = None
            if warning:
                warn_once(warning)
        self._key, self._source = key, source
        return self._value

    def save(self, value: T) -> bool:
        self.load()
        self._value = value
        source = saves.dump(self._version, self._write(value))
        kept = put(self._key, source)
        if kept:
            self._source = source
        return kept

    def erase(self) -> None:
        self.load()
        self._value = None
        put(self._key, None)

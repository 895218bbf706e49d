"""Stored values, which may be damaged, or changed by another tab or a later release."""

from collections.abc import Callable, Collection
from time import time_ns
from typing import Any, Generic, TypeVar

from tapis import saves
from tapis.saves import Data
from tapis.texts import Text

T = TypeVar("T")

DAMAGED = Text(
    "Une sauvegarde abîmée a été mise de côté, sans être effacée.",
    "A damaged save was set aside, not erased.",
)
NEWER = Text(
    "Une sauvegarde d'une version plus récente a été mise de côté, sans être effacée.",
    "A save from a newer version was set aside, not erased.",
)


class Storage:
    """Texts by key. This one is in memory; `tapis.web.storage` has the browser's."""

    def __init__(self) -> None:
        self.values: dict[str, str | None] = {}
        self.warnings: list[Text] = []
        self._times: dict[str, int] = {}

    def get(self, key: str) -> str | None:
        return self.values.get(key)

    def stored_keys(self) -> list[str]:
        return [key for key, value in self.values.items() if value is not None]

    def names(self, prefix: str) -> list[str]:
        """What follows `prefix` in the name of each slot that starts with it."""
        keys = (key for key in self.stored_keys() if key.startswith(prefix))
        return sorted({key[len(prefix) :].partition("~")[0] for key in keys})

    @property
    def unsaved(self) -> Collection[str]:
        """The keys whose last change lasts only as long as the page: see `TabStorage`."""
        return ()

    def put(self, key: str, value: str | None) -> bool:
        """Store a value, or remove it with None. False if that was refused."""
        if value != self.values.get(key):
            self.note_change(key)
        self.values[key] = value
        return True

    def forget(self, key: str) -> None:
        """Give up an unsaved change."""

    def warn(self, warning: Text) -> None:
        self.warnings.append(warning)

    def changed_at(self, key: str) -> int:
        """In milliseconds since 1970, or 0 if that is not known. Only preferences rely on it."""
        return self._times.get(key, 0)

    def change_times(self) -> dict[str, int]:
        return dict(self._times)

    def note_change(self, key: str, at: int | None = None) -> None:
        """`put` does it for a whole key. `KEY/PART` names one thing inside it.

        A change is later than the one that it replaces, whatever the clock said then.
        """
        self._times[key] = max(time_ns() // 10**6, self.changed_at(key) + 1) if at is None else at


class Slot(Generic[T]):
    """One stored value. To change it, load, change and save in one go: other tabs write too.

    A save that `read` refuses is never overwritten. It stays where it is, for the release that can
    read it, and the slot moves on to the next key: `name~1`, `name~2`...
    """

    def __init__(
        self,
        name: str,
        version: int,
        read: Callable[[Data], T],
        write: Callable[[T], Data],
        storage: Storage,
    ) -> None:
        self._storage = storage
        self._name, self._version, self._read, self._write = name, version, read, write
        self._key = name
        self._source: str | None = None  # What the key held when this tab last looked.
        self._value: T | None = None
        self._refused: dict[str, Text] = {}

    @property
    def key(self) -> str:
        self.load()
        return self._key

    def load(self) -> T | None:
        """The stored value. Where storage refuses to keep it, the last one saved by this page."""
        key, skipped, warning = self._name, 0, None
        while (source := self._storage.get(key)) is not None and source != self._source:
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
                self._storage.warn(warning)
        self._key, self._source = key, source
        return self._value

    def save(self, value: T) -> bool:
        self.load()
        self._value = value
        source = saves.dump(self._version, self._write(value))
        kept = self._storage.put(self._key, source)
        if kept or self._key in self._storage.unsaved:
            self._source = source
        return kept

    def update(self, default: T, changes: dict[str, Any]) -> None:
        """Change some fields of a named tuple, and keep what other tabs did to the others."""
        kept: Any = self.load() or default
        if (wanted := kept._replace(**changes)) != kept:
            self.save(wanted)

    def erase(self) -> None:
        self.load()
        self._value = None
        self._storage.put(self._key, None)


class Slots(Generic[T]):
    """Values of one kind, each under a key of its own: `prefix`, then its id."""

    def __init__(
        self,
        prefix: str,
        version: int,
        read: Callable[[Data], T],
        write: Callable[[T], Data],
        storage: Storage,
    ) -> None:
        self._prefix, self._storage, self._format = prefix, storage, (version, read, write)
        self._slots: dict[str, Slot[T]] = {}

    def __getitem__(self, id: str) -> Slot[T]:
        if id not in self._slots:
            self._slots[id] = Slot(self._prefix + id, *self._format, self._storage)
        return self._slots[id]

    @property
    def ids(self) -> list[str]:
        return self._storage.names(self._prefix)

    def load(self) -> dict[str, T]:
        """By id. Only what has changed since the last time is read again."""
        return {id: value for id in self.ids if (value := self[id].load()) is not None}

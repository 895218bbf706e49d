"""The device's storage as one tab sees it: nothing that the tab writes is lost while it is open."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tapis.slots import Storage
from tapis.texts import Text

Reconcile = Callable[[str, str | None, str, str], str]
"""Given a key, the value that two others both came from if it is known, and those two."""

_WRITES_REMEMBERED = 64


class _Unsaved(NamedTuple):
    base: str | None  # What the device held when this tab first changed it.
    value: str | None


class _Write(NamedTuple):
    """Hashes, since values can be large."""

    replaced: int
    written: int | None = None  # None for another tab's value that is joined in late.


class TabStorage(Storage):
    """What the device refuses is read back and listed all the same, and saved once there is room.

    Where another tab has written too, the two values are joined. That takes `reconcile`, which a
    page loads only when it is needed.
    """

    def __init__(self, shared: Storage, reconcile: Reconcile | None = None) -> None:
        super().__init__()
        self.shared, self.reconcile = shared, reconcile
        self._unsaved: dict[str, _Unsaved] = {}
        self._writes: dict[str, deque[_Write]] = {}
        self.missed: list[tuple[str, str | None, str]] = []  # Overwritten unseen, with their base.

    @property
    def unsaved(self) -> list[str]:
        return [*self._unsaved]

    def get(self, key: str) -> str | None:
        return self._unsaved[key].value if key in self._unsaved else self.shared.get(key)

    def stored_keys(self) -> list[str]:
        saved = (key for key in self.shared.stored_keys() if key not in self._unsaved)
        return [*saved, *(key for key, each in self._unsaved.items() if each.value is not None)]

    def put(self, key: str, value: str | None) -> bool:
        self._change(key, value)
        if self._save(key):
            self.settle()
        else:
            super().note_change(key)
        return key not in self._unsaved

    def forget(self, key: str) -> None:
        self._unsaved.pop(key, None)

    def notice(self, key: str, old: str | None, new: str | None) -> None:
        """Another tab has replaced `old`. If this one did too, at that instant, one write is lost.

        A tab that has seen this one's last write knows what it does: its removals stand.
        """
        if not (writes := self._writes.get(key)):
            return
        replaced, own = {write.replaced for write in writes}, [write.written for write in writes]
        if hash(old) == next(filter(None, reversed(own)), None):
            del self._writes[key]
        elif new is not None and hash(old) in replaced and hash(new) not in replaced:
            writes.append(_Write(hash(new)))
            # The browser names what was there, which the other tab may not have seen if it is ours.
            self.missed.append((key, None if hash(old) in own else old, new))

    def settle(self) -> None:
        """Join in what was missed, and offer the device again what it refused."""
        while self.missed and self.reconcile:
            key, base, theirs = self.missed.pop(0)
            mine = self.get(key)
            self._change(key, theirs if mine is None else self.reconcile(key, base, mine, theirs))
        for key in self.unsaved:
            self._save(key)

    def _change(self, key: str, value: str | None) -> None:
        base = self._unsaved[key].base if key in self._unsaved else self.shared.get(key)
        self._unsaved[key] = _Unsaved(base, value)

    def _save(self, key: str) -> bool:
        (base, value), there = self._unsaved[key], self.shared.get(key)
        if there != base and there is not None and there != value:
            if value is None or value == base:
                value = there
            elif self.reconcile:
                value = self.reconcile(key, base, value, there)
            else:
                return False
        if value != there:
            if not self.shared.put(key, value):
                self._unsaved[key] = _Unsaved(there, value)
                return False
            writes = self._writes.setdefault(key, deque(maxlen=_WRITES_REMEMBERED))
            writes.append(_Write(hash(there), hash(value)))
        del self._unsaved[key]
        return True

    def warn(self, warning: Text) -> None:
        self.shared.warn(warning)

    def changed_at(self, key: str) -> int:
        saved = self.shared.changed_at(key)
        return self._times.get(key, saved) if key in self._unsaved else saved

    def change_times(self) -> dict[str, int]:
        return self.shared.change_times() | {key: self.changed_at(key) for key in self._unsaved}

    def note_change(self, key: str, at: int | None = None) -> None:
        if key in self._unsaved:
            super().note_change(key, at)
        else:
            self.shared.note_change(key, at)

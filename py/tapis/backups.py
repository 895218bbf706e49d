"""When the last backup was made, and whether some work is in none."""

from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from tapis import saves
from tapis.player import OF_THE_DEVICE, name_of
from tapis.saves import Data
from tapis.slots import Slot, Storage

KEY = "device.backup"
PLANS = "memory.lesson-recalls."


class LastBackup(NamedTuple):
    at: int = 0  # In seconds since 1970.
    digests: frozenset[int] = frozenset()  # Of the values that a file holds. No clock is trusted.


def last_backup(device: Storage) -> LastBackup:
    return _slot(device).load() or LastBackup()


def note_backup(device: Storage, values: Mapping[str, str], at: int = 0) -> None:
    """A file holds these values. With `at`, it has just been made, of the whole device."""
    last = last_backup(device)
    watched = (key for key in values if name_of(key).startswith((*OF_THE_DEVICE, PLANS)))
    digests = {_digest(key, values[key]) for key in watched}
    noted = LastBackup(at or last.at, frozenset(digests if at else digests | last.digests))
    if not _slot(device).save(noted):
        device.put(KEY, None if last == LastBackup() else saves.dump(1, _write(last)))


def is_in_no_backup(device: Storage, starts: tuple[str, ...]) -> bool:
    """About the device's keys that start so: its own, or a player's revision plans."""
    digests, keys = last_backup(device).digests, device.stored_keys()
    return any(_digest(k, device.get(k) or "") not in digests for k in keys if k.startswith(starts))


def _digest(key: str, value: str) -> int:
    return crc32(f"{name_of(key)}{value}".encode(errors="replace"))


def _slot(device: Storage) -> Slot[LastBackup]:
    return Slot(KEY, 1, _read, _write, device)


def _write(last: LastBackup) -> Data:
    return {"at": last.at, "digests": sorted(last.digests)}


def _read(data: Data) -> LastBackup:
    digests = map(saves.integer, saves.items(data.get("digests")))
    return LastBackup(saves.integer(data.get("at"), 0, 2**35), frozenset(digests))

"""The free lessons that a player has handed in under their name, which then ask who is there."""

from tapis import saves
from tapis.saves import Data
from tapis.slots import Slot, Storage


def signed_slot(storage: Storage) -> Slot[set[str]]:
    return Slot("memory.lessons-signed", 1, _read, _write, storage)


def joined_signed(one: Data, other: Data) -> Data:
    return _write(_read(one) | _read(other))


def _read(data: Data) -> set[str]:
    return {*map(saves.text, saves.items(data.get("lessons")))}


def _write(keys: set[str]) -> Data:
    return {"lessons": sorted(keys)}

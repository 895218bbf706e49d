"""Joins stored values as their kinds say, and stores the outcome whole or not at all."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count

from tapis import saves
from tapis.copies import spelled
from tapis.players.joins import Kind, kind_of
from tapis.saves import Data
from tapis.slots import Storage


def joined(key: str, older: str, newer: str, here: str) -> str:
    """One of the two to the letter if the other adds nothing, and first the one that is `here`."""
    kind, id = kind_of(key)
    if older == newer or kind is None:
        return newer
    old, new = (saves.parse(source, kind.version) for source in (older, newer))
    if kind.join is None:
        return newer
    if kind.takes_id:
        old["id"] = new["id"] = id
    both = _bare(kind.join(old, new))
    for source, data in ((newer, new), (older, old))[:: 1 if here == newer else -1]:
        if spelled(both) == spelled(_bare(kind.join(data, data))):
            return source
    return saves.dump(kind.version, both)


def is_work(key: str, source: str) -> bool:
    """Whether it took more than a look at a page, or a preference."""
    kind, _ = kind_of(key)
    with suppress(saves.Damaged):
        return kind is None or kind.is_work(saves.parse(source, kind.version))
    return True


def reconcile(key: str, base: str | None, mine: str, theirs: str) -> str:
    """For two tabs. What either has taken out of `base` stays out."""
    kind, _ = kind_of(key)
    try:
        if kind and kind.removable and base:
            was, one, other = (saves.parse(each, kind.version) for each in (base, mine, theirs))
            mine, theirs = _without(kind, one, was, other), _without(kind, other, was, one)
        return joined(key, theirs, mine, theirs)
    except saves.Damaged:  # As everywhere, what cannot be read is not overwritten.
        return mine if _is_sound(key, theirs) else theirs


def _without(kind: Kind, data: Data, base: Data, other: Data) -> str:
    kept: Data = {}
    for name in kind.removable:
        had, has = ({*map(spelled, saves.items(each.get(name)))} for each in (base, other))
        gone = had - has
        kept[name] = [item for item in saves.items(data.get(name)) if spelled(item) not in gone]
    return saves.dump(saves.integer(data["version"]), data | kept)


def _bare(data: Data) -> Data:
    return {name: value for name, value in data.items() if name != "version"}


def _is_sound(key: str, source: str) -> bool:
    kind, id = kind_of(key)
    try:
        if kind:
            data = saves.parse(source, kind.version) | ({"id": id} if kind.takes_id else {})
            if kind.join:
                kind.join(data, data)
    except saves.Damaged:
        return False
    return True


class Changes:
    """What is to be added to a device. Nothing is stored until `store`."""

    def __init__(self, device: Storage) -> None:
        self.device = device
        self.values: dict[str, str] = {}
        self.times: dict[str, int] = {}
        self._bases: dict[str, str | None] = {}

    def replace(self, key: str, value: str) -> None:
        self._bases.setdefault(key, self.device.get(key))
        self.values[key] = value

    def add(self, key: str, source: str, at: int) -> bool:
        """True if it brings something. A copy that cannot be joined is kept under the next key."""
        for place in _places(key):
            here = self.values.get(place) or self.device.get(place)
            changed = self.times.get(place, self.device.changed_at(place))
            if here is None:
                value, changed = source, at
            else:
                (_, older), (_, newer) = sorted([(changed, here), (at, source)])
                try:
                    value = joined(key, older, newer, here)
                except saves.Damaged:
                    continue
            if value != here:
                self.replace(place, value)
            if value != here or at > changed:
                self.times[place] = max(at, changed)
            break
        return value != here

    def store(self) -> bool:
        """False if there is no room, and then nothing has changed."""
        *_, is_kept = self.storing()
        return is_kept

    def storing(self) -> Iterator[bool]:
        """A step for each key. The last says whether all are kept."""
        before: dict[str, tuple[str | None, int]] = {}
        for key, value in self.values.items():
            before[key] = (here := self.device.get(key)), self.device.changed_at(key)
            if here and here != self._bases[key]:  # It has changed between two steps.
                value = reconcile(key, self._bases[key], value, here)
            if not self.device.put(key, value):
                self._put_back(before)
                yield False
                return
            self.device.note_change(key, self.times.get(key))
            yield True
        for key in self.times.keys() - self.values.keys():
            self.device.note_change(key, self.times[key])
        yield True

    def _put_back(self, before: Mapping[str, tuple[str | None, int]]) -> None:
        for key, (value, at) in reversed([*before.items()]):
            self.device.put(key, value)
            if value is not None:
                self.device.note_change(key, at)


def _places(key: str) -> Iterator[str]:
    name = key.partition("~")[0]
    return (f"{name}~{skipped}" if skipped else name for skipped in count())

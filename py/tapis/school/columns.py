"""An assignment in the mark book, with the attempts that were handed in for it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tapis import saves
from tapis.saves import Data

VERSION = 1
PREFIX = "device.marks."
LONGEST_ADDRESS = 2**21


class Part(NamedTuple):
    """One item of an attempt that is marked item by item, such as a step of the workshop."""

    item: int
    text: str  # Short, such as "✓".
    label: str = ""
    address: str = ""
    value: str = ""  # For a spreadsheet, if that is not `text`.


class Attempt(NamedTuple):
    id: str
    name: str  # As the pupil gave it.
    right: int
    total: int  # 0 when no mark can be given.
    missed: tuple[int, ...] = ()  # Among the column's `items`.
    note: str = ""
    address: str = ""  # In this site: where the work can be seen.
    parts: tuple[Part, ...] = ()
    mistakes: int | None = None
    pupil: str = ""  # The teacher has said whose it is.
    chosen: bool = False  # The teacher wants it to count, and not the best one.

    @property
    def share(self) -> float | None:
        return self.right / self.total if self.total else None


class Column(NamedTuple):
    id: str
    title: str
    date: int = 0  # In seconds since 1970.
    items: Mapping[int, str] = {}  # What can be missed.
    address: str = ""  # The link to give out.
    details: object = None  # For its maker to read back.
    withdrawn: bool = False  # It shows only if something is handed in after all.
    attempts: tuple[Attempt, ...] = ()
    damaged: tuple[object, ...] = ()  # Stored attempts that cannot be read. They stay as they are.

    def receiving(self, attempts: Iterable[Attempt]) -> "Column":
        """An attempt that comes again keeps its name, if it now has none, and what was decided."""
        known = {attempt.id: attempt for attempt in self.attempts}
        for new in attempts:
            if old := known.get(new.id):
                new = new._replace(name=new.name or old.name, pupil=old.pupil, chosen=old.chosen)
            known[new.id] = new
        return self._replace(attempts=tuple(known.values()))


def write_column(column: Column) -> Data:
    rest = {
        "items": [*column.items.items()],
        "attempts": [*map(_write, column.attempts), *column.damaged],
    }
    return {name: value for name, value in column._asdict().items() if name != "damaged"} | rest


def read_column(data: Data) -> Column:
    attempts, damaged = [], []
    for value in saves.items(data.get("attempts")):
        try:
            attempts.append(_read(value))
        except saves.Damaged:
            damaged.append(value)
    items = [saves.items(item, 2) for item in saves.items(data.get("items"))]
    saves.require(all(len(item) == 2 for item in items), "a number and a name")
    return Column(
        saves.text(data.get("id"), 32),
        saves.text(data.get("title")),
        saves.integer(data.get("date"), 0, 2**35),
        {saves.integer(number): saves.text(name) for number, name in items},
        _read_address(data.get("address")),
        data.get("details"),
        saves.flag(data.get("withdrawn")),
        tuple(attempts),
        tuple(damaged),
    )


def merged_columns(older: Data, newer: Data) -> Data:
    """For a backup: two devices may each have received results."""
    old, new = read_column(older), read_column(newer)
    known = {attempt.id for attempt in new.attempts}
    others = (attempt for attempt in old.attempts if attempt.id not in known)
    described = new if new.items or not old.items else old
    return write_column(described._replace(attempts=(*new.attempts, *others)))


def _write(attempt: Attempt) -> list[object]:
    """A short list, since a year has thousands. What few attempts have comes last, by name."""
    rare = {name: value for name in _RARE if (value := getattr(attempt, name))}
    return [*attempt[:5], attempt.mistakes, *([rare] if rare else [])]


_RARE = ("note", "address", "parts", "pupil", "chosen")


def _read(value: Any) -> Attempt:
    """Checked in one go: a call for each value would make a full book twice as slow to open."""
    try:
        id, name, right, total, missed, mistakes, *rare = value
        is_sound = (id + name).encode() and 0 <= right <= total < 2**32
        is_sound = is_sound and {*map(type, (*missed, right, total, mistakes or 0))} == {int}
    except (AttributeError, TypeError, ValueError):
        is_sound = False
    saves.require(is_sound, "an attempt")
    attempt = Attempt(id, name, right, total, (*missed,), "", "", (), mistakes)
    return _with_rare(attempt, saves.record(rare[0])) if rare else attempt


def _with_rare(attempt: Attempt, rare: Data) -> Attempt:
    return attempt._replace(
        note=saves.text(rare.get("note", "")),
        address=_read_address(rare.get("address", "")),
        parts=tuple(map(_read_part, saves.items(rare.get("parts", [])))),
        pupil=saves.text(rare.get("pupil", "")),
        chosen=saves.flag(rare.get("chosen", False)),
    )


def _read_part(value: object) -> Part:
    saves.require(len(fields := saves.items(value)) == len(Part._fields), "a part")
    item, text, label, address, written = fields
    return Part(
        saves.integer(item),
        saves.text(text),
        saves.text(label),
        _read_address(address),
        saves.text(written),
    )


def _read_address(value: object) -> str:
    """A page of this site and no other address, since a backup may come from anyone."""
    address = saves.text(value, LONGEST_ADDRESS)
    saves.require(not address or address.partition(".html")[0].isalpha(), "a page of the site")
    return address

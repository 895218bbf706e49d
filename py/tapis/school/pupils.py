"""The pupils that a teacher has listed, and all that the teacher has settled about who is who."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tapis import saves
from tapis.copies import best_of_each, spelled
from tapis.saves import Data

VERSION = 2
KEY = "device.pupils"
# The starts of the keys of decisions. The first four lead to the id of a pupil.
MAKER, NAME, ATTEMPT, MERGED = "m:", "n:", "a:", "p:"
APART, GIVEN_TO = "not:", "to:"


class Pupil(NamedTuple):
    id: str  # Empty for someone who is known only from a result.
    name: str
    group: str = ""  # Their class.
    identifier: str = ""  # An e-mail or a number, by which the school's own tools know them.
    place: int = -1  # In their roster, if they were on one.
    twin: int = 0  # How many of that very name come before them there.
    turn: int = 0  # Goes up at each change: no clock is trusted.

    @property
    def is_listed(self) -> bool:
        return self.place >= 0


class Register(NamedTuple):
    pupils: tuple[Pupil, ...] = ()
    decisions: Mapping[str, tuple[int, str]] = {}  # Each with its turn. An empty one is undone.

    def decided(self, key: str) -> str:
        return self.decisions[key][1] if key in self.decisions else ""

    def is_given(self, column: str, group: str) -> bool:
        """The teacher has said that this class has this assignment."""
        return bool(self.decided(f"{GIVEN_TO}{column}/{group}"))

    def given(self) -> dict[str, set[str]]:
        """Those classes, for each assignment that has some."""
        groups: dict[str, set[str]] = {}
        for key in self.decisions:
            if key.startswith(GIVEN_TO) and self.decided(key):
                column, _, group = key.removeprefix(GIVEN_TO).partition("/")
                groups.setdefault(column, set()).add(group)
        return groups

    def deciding(self, decisions: Mapping[str, str]) -> "Register":
        turn = 1 + max((turn for turn, _ in self.decisions.values()), default=0)
        new = {key: (turn, value) for key, value in decisions.items() if value != self.decided(key)}
        return self._replace(decisions={**self.decisions, **new})

    def having(self, pupils: Iterable[Pupil]) -> "Register":
        """With these pupils, new or changed."""
        new = {pupil.id: pupil._replace(turn=pupil.turn + 1) for pupil in pupils}
        return self._replace(pupils=(*(p for p in self.pupils if p.id not in new), *new.values()))

    def by_id(self) -> dict[str, Pupil]:
        """A class that was pasted on two devices is one class, so two ids may lead to one pupil."""
        found, seats = {}, dict[object, Pupil]()
        for pupil in sorted(self.pupils, key=lambda pupil: (-pupil.turn, pupil.id)):
            seat = (pupil.group, pupil.name, pupil.twin) if pupil.is_listed else pupil.id
            found[pupil.id] = seats.setdefault(seat, pupil)
        for id in sorted(found):
            if other := found.get(self.decided(MERGED + id)):
                found = {n: other if p == found[id] else p for n, p in found.items()}
        return found


def write_register(register: Register) -> Data:
    pupils = [pupil._asdict() for pupil in sorted(register.pupils)]
    return {"pupils": pupils, "decisions": dict(sorted(register.decisions.items()))}


def read_register(data: Data) -> Register:
    stored = [*map(saves.record, saves.items(data.get("pupils")))]
    if data.get("version") == 1:
        return _read_version_1(stored)
    decisions = {}
    for key, value in saves.record(data.get("decisions")).items():
        turn, decided = [*saves.items(value, 2), None, None][:2]
        decisions[saves.text(key)] = saves.integer(turn), saves.text(decided)
    return Register((*map(_read_pupil, stored),), decisions)


def joined_registers(one: Data, other: Data) -> Data:
    a, b = read_register(one), read_register(other)
    pupils = best_of_each([*a.pupils, *b.pupils], lambda p: p.id, lambda p: (p.turn, spelled(p)))
    decisions = dict(sorted([*a.decisions.items(), *b.decisions.items()]))
    return write_register(Register((*pupils,), decisions))


def _read_pupil(data: Data) -> Pupil:
    id, name, group, identifier = (saves.text(data.get(field)) for field in Pupil._fields[:4])
    place, twin, turn = (saves.integer(data.get(field), -1) for field in Pupil._fields[4:])
    return Pupil(id, name, group, identifier, place, twin, turn)


def _read_version_1(stored: list[Data]) -> Register:
    """It had the other names of each pupil, and those that were not theirs."""
    pupils, decisions = list[Pupil](), {}
    for place, data in enumerate(stored):
        id, name, group = (saves.text(data.get(field)) for field in ("id", "name", "group"))
        twin = sum((each.name, each.group) == (name, group) for each in pupils)
        pupils.append(Pupil(id, name, group, "", place, twin))
        for alias in map(saves.text, saves.items(data.get("aliases"))):
            decisions[NAME + alias] = 0, id
        for other in map(saves.text, saves.items(data.get("others"))):
            decisions[f"{APART}{NAME}{other}/{id}"] = 0, "1"
    return Register((*pupils,), decisions)

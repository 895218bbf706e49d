"""The pupils that a teacher has listed, and the other names that they have signed with."""

from typing import NamedTuple

from tapis import saves
from tapis.saves import Data

VERSION = 1
KEY = "device.pupils"


class Pupil(NamedTuple):
    id: str  # Empty for someone who is known only from a result.
    name: str
    group: str = ""  # Their class.
    aliases: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # Names like theirs, which the teacher has said are not.


Pupils = tuple[Pupil, ...]


def write_pupils(pupils: Pupils) -> Data:
    return {"pupils": [pupil._asdict() for pupil in pupils]}


def read_pupils(data: Data) -> Pupils:
    return tuple(_read(saves.record(pupil)) for pupil in saves.items(data.get("pupils")))


def merged_pupils(older: Data, newer: Data) -> Data:
    """For a backup. A class that was pasted on two devices is still one class."""
    new = read_pupils(newer)
    ids, places = {pupil.id for pupil in new}, {(pupil.name, pupil.group) for pupil in new}
    old = (p for p in read_pupils(older) if p.id not in ids and (p.name, p.group) not in places)
    return write_pupils((*new, *old))


def _read(data: Data) -> Pupil:
    id, name, group = (saves.text(data.get(field)) for field in ("id", "name", "group"))
    aliases, others = (saves.items(data.get(field)) for field in ("aliases", "others"))
    return Pupil(id, name, group, (*map(saves.text, aliases),), (*map(saves.text, others),))

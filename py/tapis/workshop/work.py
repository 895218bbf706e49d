"""A pupil's work on the whole workshop or on one assignment, and its save."""

import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from tapis import saves
from tapis.saves import Data
from tapis.workshop.assignments import (
    Assignment,
    read_assignment,
    read_id,
    read_step_id,
    write_assignment,
)
from tapis.workshop.steps import STEPS, Step, longest_code

VERSION = 2
LONGEST_NAME = 60
MOST_VERSIONS = 8  # Of each step.


class Version(NamedTuple):
    """A step's code before something replaced it."""

    code: str
    passed: bool
    change: int  # The versions that one reset or file replaced share this number.


@dataclass
class Work:
    name: str = ""
    code: dict[str, str] = field(default_factory=dict)  # By step. An untouched step has none.
    id: str = ""  # It goes into files and links, so a teacher's table knows them for one work.
    assignment: Assignment | None = None
    hints: dict[str, int] = field(default_factory=dict)  # How many have been shown.
    solutions: set[str] = field(default_factory=set)  # Those that have been opened.
    time: int = 0  # When it was handed in.
    step: str = next(iter(STEPS))  # The last one opened.
    passed: set[str] = field(default_factory=set)  # With the code as it now is.
    tried: set[str] = field(default_factory=set)
    earlier: dict[str, list[Version]] = field(default_factory=dict)  # The oldest first.
    replaced: set[str] = field(default_factory=set)  # The steps that offer to undo that.
    former: "tuple[int, Work] | None" = None  # A change that took the name, and whose it was.

    @property
    def steps(self) -> dict[str, Step]:
        return {step.id: step for step in self.assignment.steps} if self.assignment else STEPS

    def written(self) -> dict[str, str]:
        """The code of the steps that the pupil has worked on, in order."""
        steps = self.steps.items()
        return {id: self.code[id] for id, step in steps if step.is_attempt(self.code.get(id, ""))}


def write_hand_in(work: Work) -> Data:
    """What a file or a link carries."""
    assignment = write_assignment(work.assignment) if work.assignment else None
    told = {"name": work.name, "code": work.code, "id": work.id, "assignment": assignment}
    return told | {"hints": work.hints, "solutions": sorted(work.solutions), "time": work.time}


def read_hand_in(data: Data) -> Work:
    """Version 1 has only a name and the code."""
    hints = saves.record(data.get("hints", {}))
    return Work(
        tidy_name(saves.text(data.get("name"))),
        _codes(data.get("code")),
        read_id(data["id"]) if data.get("id") else "",
        read_assignment(data["assignment"]) if data.get("assignment") else None,
        {read_step_id(id): saves.integer(shown, 0, 9) for id, shown in hints.items()},
        _steps(data.get("solutions", [])),
        saves.integer(data.get("time", 0), 0, 2**34),
    )


def write_save(work: Work) -> Data:
    former = work.former and {"change": work.former[0], **write_save(work.former[1])}
    steps = {key: sorted(getattr(work, key)) for key in ("passed", "tried", "replaced")}
    return (
        write_hand_in(work) | steps | {"step": work.step, "earlier": work.earlier, "former": former}
    )


def read_save(data: Data) -> Work:
    work = read_hand_in(data)
    work.step = read_step_id(data.get("step"))
    work.passed, work.tried = _steps(data.get("passed")), _steps(data.get("tried"))
    if data.get("version") == 1:  # It kept the code that the last change had replaced.
        replaced = _codes(data.get("replaced"))
        work.earlier = {id: [Version(code, False, 1)] for id, code in replaced.items()}
    else:
        for id, versions in saves.record(data.get("earlier")).items():
            work.earlier[read_step_id(id)] = [_version(id, each) for each in saves.items(versions)]
        replaced = dict.fromkeys(_steps(data.get("replaced")), "")
    work.replaced = {id for id in replaced if work.earlier.get(id)}
    if data.get("former"):
        former = saves.record(data["former"])
        work.former = saves.integer(former.get("change")), read_save(former)
    return work


def _steps(value: object) -> set[str]:
    return {*map(read_step_id, saves.items(value))}


def _codes(value: object) -> dict[str, str]:
    codes = saves.record(value).items()
    return {read_step_id(id): saves.text(code, longest_code(id)) for id, code in codes}


def _version(id: str, value: object) -> Version:
    code, passed, change = [*saves.items(value, 3), None, None, None][:3]
    return Version(saves.text(code, longest_code(id)), saves.flag(passed), saves.integer(change))


def tidy_name(name: str, longest: int = LONGEST_NAME) -> str:
    r"""Without what cannot be seen, and could turn the rest of a line round. Joiners stay.

    >>> tidy_name(" L\u202eéa\n N\0")
    'Léa N'
    """
    words = " ".join(name.encode(errors="replace").decode().split())
    seen = (c for c in words if unicodedata.category(c) not in ("Cc", "Cf") or c in "\u200c\u200d")
    return "".join(seen).strip()[:longest]


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def name_key(name: str) -> str:
    """Without accents or capitals."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

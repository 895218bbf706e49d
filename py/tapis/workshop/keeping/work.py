"""A pupil's work on the whole workshop or on one assignment, and its save."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tapis import saves
from tapis.names import tidy_name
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
    changed: dict[str, int] = field(default_factory=dict)  # When each step's code last was.

    @property
    def steps(self) -> dict[str, Step]:
        return {step.id: step for step in self.assignment.steps} if self.assignment else STEPS

    def keep(self, step_id: str, version: Version) -> None:
        others = [each for each in self.earlier.get(step_id, []) if each.code != version.code]
        self.earlier[step_id] = [*others, version][-MOST_VERSIONS:]

    def add_help(self, other: "Work") -> None:
        """What was opened elsewhere has been opened."""
        self.solutions |= other.solutions
        self.hints |= {id: max(n, self.hints.get(id, 0)) for id, n in other.hints.items()}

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
    steps = {key: sorted(getattr(work, key)) for key in ("passed", "tried", "replaced")}
    rest = {"step": work.step, "earlier": work.earlier, "changed": work.changed}
    return write_hand_in(work) | steps | rest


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
    changed = saves.record(data.get("changed", {}))
    work.changed = {read_step_id(id): saves.integer(time) for id, time in changed.items()}
    return work


def joined_saves(older: Data, newer: Data) -> Data:
    """For a backup, step by step. The code that was changed last wins, and the other is kept."""
    for data in (older, newer):
        saves.integer(data.get("version"), 1, VERSION)
    other, work = read_save(older), read_save(newer)
    for id in sorted(other.code.keys() | other.changed.keys()):
        if other.code.get(id) == work.code.get(id):
            work.passed |= other.passed & {id}
            continue
        ranks = [(each.changed.get(id, 0), id in each.code) for each in (other, work)]
        winner, loser = (other, work) if ranks[0] > ranks[1] else (work, other)
        code, passed, time = winner.code.get(id), id in winner.passed, winner.changed.get(id, 0)
        if id in loser.code and loser.code[id] not in [v.code for v in work.earlier.get(id, [])]:
            work.keep(id, Version(loser.code[id], id in loser.passed, 0))
            work.replaced.discard(id)
        if winner is other:
            work.code.pop(id, None)
            work.code |= {} if code is None else {id: code}
            work.passed, work.changed[id] = work.passed - {id} | ({id} if passed else set()), time
    work.name, work.tried = work.name or other.name, work.tried | other.tried
    work.add_help(other)
    return {"version": VERSION, **write_save(work)}


def _steps(value: object) -> set[str]:
    return {*map(read_step_id, saves.items(value))}


def _codes(value: object) -> dict[str, str]:
    codes = saves.record(value).items()
    return {read_step_id(id): saves.text(code, longest_code(id)) for id, code in codes}


def _version(id: str, value: object) -> Version:
    code, passed, change = [*saves.items(value, 3), None, None, None][:3]
    return Version(saves.text(code, longest_code(id)), saves.flag(passed), saves.integer(change))

"""A pupil's work on the whole workshop or on one assignment, and its save."""

from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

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

VERSION = 3
MOST_VERSIONS = 8  # Of each step.


class Version(NamedTuple):
    """A step's code before something replaced it."""

    code: str
    passed: bool
    change: int  # The versions that one reset or file replaced share this number.


@dataclass
class Work:
    name: str = ""  # Empty until it has been handed in under one.
    code: dict[str, str] = field(default_factory=dict)  # By step. An untouched step has none.
    id: str = ""  # A hand-in's own.
    assignment: Assignment | None = None
    hints: dict[str, int] = field(default_factory=dict)  # How many have been shown.
    solutions: set[str] = field(default_factory=set)  # Those that have been opened.
    time: int = 0  # When it was last handed in, in milliseconds since 1970.
    player: str = ""  # The id of whoever signed it.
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
        self.earlier[step_id] = [*others, version][-max(MOST_VERSIONS, len(others)) :]

    def follow(self, assignment: Assignment) -> None:
        """Take a correction, but never an earlier revision. A tick that no longer holds goes."""
        if not self.assignment or self.assignment.revision <= assignment.revision:
            before, self.assignment = self.steps, assignment
            changed = (s for s in assignment.steps if before.get(s.id, s).examples != s.examples)
            self.passed -= {step.id for step in changed}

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
    help = {"hints": dict(sorted(work.hints.items())), "solutions": sorted(work.solutions)}
    return told | help | {"time": work.time, "player": work.player}


def read_hand_in(data: Data) -> Work:
    """Version 1 has only a name and the code."""
    hints = saves.record(data.get("hints", {}))
    work = Work(
        tidy_name(saves.text(data.get("name"))),
        _codes(data.get("code")),
        read_id(data["id"]) if data.get("id") else "",
        read_assignment(data["assignment"]) if data.get("assignment") else None,
        {read_step_id(id): saves.integer(shown, 0, 9) for id, shown in hints.items()},
        _steps(data.get("solutions", [])),
        saves.integer(data.get("time", 0), 0, 2**45),
        read_id(data["player"]) if data.get("player") else "",
    )
    if data.get("version") == 2:  # It counted seconds, and its id went with every copy.
        work.time *= 1000
        work.player = work.id and f"{crc32((work.id + work.name).encode()):x}"
    return work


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


def joined_saves(one: Data, other: Data) -> Data:
    """In each step the code that was changed last is shown, and the other is kept below it."""
    both = [read_save(one), read_save(other)]
    a, b = both
    given = [each.assignment for each in both if each.assignment]
    latest = max(given, key=lambda a: (a.revision, repr(write_assignment(a))), default=None)
    work = Work(max(a.name, b.name), assignment=latest, step=max(a.step, b.step))
    for each in both:
        if latest:
            each.follow(latest)
        work.add_help(each)
    for id in sorted({id for each in both for id in (*each.code, *each.changed, *each.earlier)}):
        last = max(both, key=lambda each: (each.changed.get(id, 0), each.code.get(id, "")))
        work.code |= {id: last.code[id]} if id in last.code else {}
        work.changed |= {id: last.changed[id]} if id in last.changed else {}
        versions = [version for each in both for version in each.earlier.get(id, [])]
        versions += [Version(w.code[id], id in w.passed, 0) for w in both if id in w.code]
        passing = {version.code for version in versions if version.passed}
        changes = {v.code: v.change for v in sorted(versions, key=lambda v: v.change)}
        if id in work.code:
            del changes[work.code[id]]
            work.passed |= {id for w in both if id in w.passed and w.code.get(id) == work.code[id]}
        order = sorted(changes, key=lambda code: (changes[code], code))
        work.earlier |= {id: [Version(c, c in passing, changes[c]) for c in order]} if order else {}
    work.time = max(a.time, b.time)
    work.tried, work.replaced = a.tried | b.tried, a.replaced & b.replaced & work.earlier.keys()
    return {"version": VERSION, **write_save(work)}


def _steps(value: object) -> set[str]:
    return {*map(read_step_id, saves.items(value))}


def _codes(value: object) -> dict[str, str]:
    codes = saves.record(value).items()
    return {read_step_id(id): saves.text(code, longest_code(id)) for id, code in codes}


def _version(id: str, value: object) -> Version:
    code, passed, change = [*saves.items(value, 3), None, None, None][:3]
    return Version(saves.text(code, longest_code(id)), saves.flag(passed), saves.integer(change))

"""One row of a class's table: a pupil's hand-in, and what each step of it came to."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tapis import saves
from tapis.links import query
from tapis.saves import Data
from tapis.texts import Text, figure, listed
from tapis.workshop.assignments import Assignment, read_id, read_step_id, write_assignment
from tapis.workshop.keeping.fragments import write_fragment
from tapis.workshop.keeping.work import Work, read_hand_in, write_hand_in
from tapis.workshop.running.verdicts import Result
from tapis.workshop.steps import Step, essence

RESULTS: dict[Result, Text] = {
    "pass": Text("réussi", "passed"),
    "fail": Text("faux", "wrong"),
    "error": Text("erreur", "error"),
    "stopped": Text("interrompu", "stopped"),
}
SIGNS = {"pass": "✓", "fail": "✗", "error": "!", "stopped": "∞"}
UNCHECKED = Text("pas encore vérifié", "not checked yet")
NOT_MARKED = Text("écrit, non noté", "written, not marked")
HINTS = Text("Indices ouverts : {steps}.", "Hints opened: {steps}.")
SOLUTIONS = Text("Solutions ouvertes : {steps}.", "Solutions opened: {steps}.")
OUR_WORDS = Text("Identique à notre solution : {steps}.", "The same as our solution: {steps}.")
UNKNOWN = Text(
    "Vérifié d'après sa propre copie du devoir : déposez ici le lien ou le fichier d'origine.",
    "Checked against their own copy of the assignment: drop the original link or file here.",
)


class Mark(NamedTuple):
    result: Result
    score: float | None
    message: str


@dataclass
class Pupil:
    key: str
    name: str
    source: str
    work: Work
    problem: str = ""  # Why there is nothing to check.
    has_teachers_copy: bool = False  # Of the assignment.
    marks: dict[str, Mark] = field(default_factory=dict)

    @property
    def group(self) -> str:
        return self.work.assignment.id if self.work.assignment else ""

    @property
    def passed(self) -> list[str]:
        return [id for id, mark in self.marks.items() if mark.result == "pass"]

    @property
    def unchecked(self) -> list[Step]:
        waiting = self.work.code.keys() - self.marks.keys()
        return [step for id, step in self.work.steps.items() if id in waiting and not step.is_free]

    def follow(self, given: Assignment) -> bool:
        """Take the teacher's copy of the assignment, and say whether that changes anything."""
        before, old = self.work.steps, self.work.assignment
        if self.has_teachers_copy and old and write_assignment(old) == write_assignment(given):
            return False
        self.work.assignment, self.has_teachers_copy = given, True
        same = {
            step.id for step in given.steps if before.get(step.id, step).examples == step.examples
        }
        self.marks = {id: mark for id, mark in self.marks.items() if id in same}
        return True

    def result(self, step: Step) -> str:
        """In words, or as a score. Empty only for a step that was not written."""
        if mark := self.marks.get(step.id):
            if mark.score is None:
                return RESULTS[mark.result]()
            return figure(mark.score, ".2f" if step.course == "memory" else "+.2%")
        return (NOT_MARKED if step.is_free else UNCHECKED)() * (step.id in self.work.code)

    def sign(self, step: Step) -> str:
        if mark := self.marks.get(step.id):
            return SIGNS[mark.result] if mark.score is None else self.result(step)
        return "✎" if step.is_free else "…"

    @property
    def remark(self) -> str:
        work, steps = self.work, self.work.steps.values()
        codes = {id: essence(code) for id, code in work.code.items()}
        lists = {
            HINTS: [f"{s.title()} ({work.hints[s.id]})" for s in steps if work.hints.get(s.id)],
            SOLUTIONS: [s.title() for s in steps if s.id in work.solutions],
            OUR_WORDS: [s.title() for s in steps if codes.get(s.id) == essence(s.solution)],
        }
        remarks = [
            text(steps=listed(each, is_closed=False)) for text, each in lists.items() if each
        ]
        is_unknown = self.group and not (self.has_teachers_copy or self.problem)
        return " ".join(filter(None, [self.problem, UNKNOWN() if is_unknown else "", *remarks]))

    def address(self, step_id: str | None = None) -> str:
        """Where their code opens, apart from the teacher's own."""
        asked = query({"step": step_id, "guest": True})
        return f"workshop.html{asked}{write_fragment(replace(self.work, name=self.name))}"


def write_pupil(pupil: Pupil) -> Data:
    return vars(pupil) | {"work": write_hand_in(pupil.work)}


def read_pupil(data: Data) -> Pupil:
    marks = {}
    for id, mark in saves.record(data.get("marks")).items():
        result, score, message = [*saves.items(mark, 3), None, None, None][:3]
        score = None if score is None else saves.number(score)
        marks[read_step_id(id)] = Mark(saves.one_of(result, RESULTS), score, saves.text(message))
    name, source, problem = (saves.text(data.get(key)) for key in ("name", "source", "problem"))
    work, is_known = read_hand_in(saves.record(data.get("work"))), data.get("has_teachers_copy")
    saves.require(work.assignment or work.code.keys() <= work.steps.keys(), "known steps")
    return Pupil(read_id(data.get("key")), name, source, work, problem, saves.flag(is_known), marks)

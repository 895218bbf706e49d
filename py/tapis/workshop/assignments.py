"""What a teacher sets, as the pupils get it. It holds no solution of the teacher's."""

import re
from typing import NamedTuple

from tapis import saves
from tapis.saves import Data
from tapis.texts import Computed, Text
from tapis.workshop.sandbox.values import LONGEST_TEXT
from tapis.workshop.steps import OWN, STEPS, Example, Step

MOST_STEPS, MOST_EXAMPLES = 30, 20
LONGEST_TITLE, LONGEST_STATEMENT, LONGEST_STARTER, LONGEST_CALL = 80, 4000, 4000, 200
OWN_STEP = rf"{OWN}-[a-z0-9]{{1,32}}"
CALL = re.compile(r"\w+ *\(.*\)")


class Assignment(NamedTuple):
    id: str
    title: str
    steps: tuple[Step, ...]
    hints: bool = True
    solutions: bool = True
    revision: int = 0  # A correction keeps the id, and raises this.


def own_step(
    id: str, title: str, statement: str, starter: str, examples: tuple[Example, ...]
) -> Step:
    return Step(id, as_text(title), starter, statement=statement, examples=examples)


def as_text(words: str) -> Text:
    """Someone's own words, the same in every language."""
    return Computed(lambda: words)


def write_assignment(assignment: Assignment) -> Data:
    return assignment._asdict() | {"steps": [write_step(step) for step in assignment.steps]}


def write_step(step: Step) -> Data:
    data: Data = {"id": step.id, "statement": step.statement}
    if step.course == OWN:
        data |= {"title": step.title(), "starter": step.starter_source, "examples": step.examples}
    return data


def read_assignment(value: object) -> Assignment:
    data = saves.record(value)
    steps = tuple(map(_read_step, saves.items(data.get("steps"), MOST_STEPS)))
    saves.require(0 < len(steps) == len({step.id for step in steps}), "distinct steps")
    title = saves.text(data.get("title"), LONGEST_TITLE)
    hints, solutions = saves.flag(data.get("hints")), saves.flag(data.get("solutions"))
    revision = saves.integer(data.get("revision", 0), 0, 2**35)
    return Assignment(read_id(data.get("id")), title, steps, hints, solutions, revision)


def _read_step(value: object) -> Step:
    data = saves.record(value)
    id = read_step_id(data.get("id"))
    statement = saves.text(data.get("statement"), LONGEST_STATEMENT)
    if id in STEPS:
        return STEPS[id]._replace(statement=statement)
    examples = read_examples(data.get("examples"))
    saves.require(examples, "an example")
    title = saves.text(data.get("title"), LONGEST_TITLE)
    starter = saves.text(data.get("starter"), LONGEST_STARTER)
    return own_step(id, title, statement, starter, examples)


def read_examples(value: object) -> tuple[Example, ...]:
    examples = []
    for each in saves.items(value, MOST_EXAMPLES):
        texts = [saves.text(text) for text in saves.items(each, 3)]
        saves.require(len(texts) == 3 and CALL.fullmatch(texts[0]), "a call and what it gives")
        saves.require(len(texts[0]) <= LONGEST_CALL and len(texts[1]) <= LONGEST_TEXT, "less")
        examples.append(Example(*texts))
    return tuple(examples)


def read_id(value: object) -> str:
    id = saves.text(value, 32)
    saves.require(id.isascii() and id.isalnum(), "an id")
    return id


def read_step_id(value: object) -> str:
    id = saves.text(value)
    saves.require(id in STEPS or re.fullmatch(OWN_STEP, id), "a step")
    return id

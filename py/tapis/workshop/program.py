"""One game from a pupil's steps. The table, « Mon jeu » and the download all play this one.

A step gives it its definitions, and the data that they need. Its trials are left out.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from tapis.languages import unmarked
from tapis.texts import LANGUAGES, Text, written_in
from tapis.workshop.sandbox.errors import OURS
from tapis.workshop.statements import Statement, statements
from tapis.workshop.steps import STEPS, VARIABLES, Step, essence, game_functions, lessons

PAIRS = 6
TABLE = Text("Les variables de la table", "The table's variables")
OUR_CODE = Text("{title} (le code de Tapis Vert)", "{title} (Tapis Vert's code)")
SETTINGS = Text("Les réglages de la table", "The table's settings")

Codes = Mapping[str, str]  # By step.
Sources = list[tuple[str, str]]


class Part(NamedTuple):
    step: Step
    is_ours: bool
    code: str
    kept: list[Statement]

    @property
    def defines(self) -> set[str]:
        return {name for statement in self.kept for name in statement.binds}

    def lines(self, in_place_of_the_rest: str) -> str:
        if self.is_ours:
            return self.code
        kept = {line for statement in self.kept for line in statement.lines}
        left = {
            line for statement in statements(self.code) or () for line in statement.lines
        } - kept
        lines = enumerate(self.code.split("\n"))
        return "".join(in_place_of_the_rest if n in left else f"{line}\n" for n, line in lines)

    @property
    def source(self) -> tuple[str, str]:
        """For the runner. Its lines keep their numbers."""
        return OURS if self.is_ours else self.step.id, self.lines("\n")


class Game:
    def __init__(self, course: str, codes: Codes) -> None:
        self.course = course
        steps, functions = lessons(course), game_functions(course)
        written = [step for step in steps if step.is_attempt(codes.get(step.id, ""))]
        self.unreadable = [step for step in written if statements(codes[step.id]) is None]
        theirs = _needed([(step, codes[step.id]) for step in written], None, course)
        self.yours = {name for part in theirs for name in part.defines} & {*functions}
        self.parts: list[Part] = []
        for step in steps:
            if {*step.functions} - self.yours:
                code = step.standing_in(Text.language)
                self.parts.append(Part(step, True, _without(code, self.yours), []))
            self.parts += [part for part in theirs if part.step.id == step.id]

    @property
    def _imports(self) -> str:
        """Memory's checks let a step use the `random` that our shuffle imports."""
        lacking = (p for p in self.parts if "random" not in p.defines)
        is_used = any("random" in statement.uses for part in lacking for statement in part.kept)
        return "import random\n" if is_used and self.course == "memory" else ""

    @property
    def sources(self) -> Sources:
        return [(OURS, self._imports), *(part.source for part in self.parts)]

    def text(self, pairs: int = PAIRS) -> str:
        """The same game as one program."""
        variables = "\n".join(f"{name} = {v!r}" for name, v in VARIABLES[self.course].items())
        sections = [(TABLE, variables)]
        if self.course == "memory":
            sections.insert(0, (SETTINGS, f"NB_PAIRES = {pairs}\nCARTES_PAR_COUP = 2"))
        for part in self.parts:
            title = OUR_CODE.filled(title=part.step.title) if part.is_ours else part.step.title
            sections.append((title, part.lines("").strip("\n")))
        text = "\n\n\n".join(f"# {_heading(title)}\n{code}" for title, code in sections)
        return f"{self._imports}\n\n{text}\n".lstrip()


def _without(our_code: str, functions: Collection[str]) -> str:
    blocks = our_code.split("\n\n\n")
    return "\n\n\n".join(b for b in blocks if not any(f"def {name}(" in b for name in functions))


def _heading(title: Text) -> str:
    """A translation keeps the English beside it, which `read_game` knows in any language."""
    shown, english = " ".join(unmarked(title()).split()), written_in("en", title)
    return title() if Text.language in LANGUAGES or shown == english else f"{shown} · {english}"


def stand_ins(step: Step) -> Sources:
    """Our functions for the other steps of its game."""
    others = lessons(step.course) if step.is_lesson else []
    return [(OURS, other.standing_in("fr")) for other in others if other.id != step.id]


def helpers(step: Step, codes: Codes, steps: Iterable[Step]) -> Sources:
    """What a step's code uses, and only the pupil's other steps define."""
    own = statements(codes[step.id]) or ()
    wanted = {n for each in own for n in each.uses} - {n for each in own for n in each.binds}
    others = [
        (other, codes[other.id])
        for other in steps
        if other.course == step.course and other.id in codes.keys() - {step.id}
        if not other.is_free
    ]
    return [part.source for part in _needed(others, wanted, step.course)]


def _needed(
    codes: list[tuple[Step, str]], wanted: Collection[str] | None, course: str
) -> list[Part]:
    """The statements that these names depend on. With None, that all the definitions do."""
    reserved = {*game_functions(course), *VARIABLES.get(course, ())}
    parts = [Part(step, False, code, []) for step, code in codes]
    waiting = [(part, each) for part in parts for each in statements(part.code) or ()]
    helper_uses = {n: s.uses for _, s in waiting if s.is_definition for n in s.binds - reserved}
    names = {*(wanted or ())} - reserved

    def is_needed(part: Part, statement: Statement) -> bool:
        if statement.is_definition:
            return wanted is None or bool(statement.binds & names)
        if wanted is None and (own := statement.binds & {*part.step.functions}):
            defined = (each.binds for each in statements(part.code) or () if each.is_definition)
            if own.difference(*defined):  # As in `valeur = POINTS.get`.
                return True
        altered = statement.alters.union(*(helper_uses.get(n, ()) for n in statement.alters))
        return bool((statement.binds | altered.difference(helper_uses)) & names)

    while found := [each for each in waiting if is_needed(*each)]:
        waiting = [each for each in waiting if not is_needed(*each)]
        for part, statement in found:
            part.kept.append(statement)
            names |= statement.uses - reserved
    return [part for part in parts if part.kept]


def read_game(text: str) -> dict[str, str] | None:
    """The pupil's steps in what `Game.text` wrote, without our code. None for any other text."""
    steps: dict[str, tuple[Step, bool] | None] = {}
    for language in LANGUAGES:
        steps |= dict.fromkeys(getattr(title, language) for title in (TABLE, SETTINGS))
        for step in (step for step in STEPS.values() if step.is_lesson):
            title = getattr(step.title, language)
            steps[title] = step, False
            steps[getattr(OUR_CODE, language).format(title=title)] = step, True
    titles = "|".join(re.escape(title).replace("\xa0", "[ \xa0]") for title in steps)
    top, *rest = re.split(rf"^# (?:.* · )?({titles})[ \t]*\n", text, flags=re.MULTILINE)
    steps = {title.replace("\xa0", " "): found for title, found in steps.items()}
    marks = [steps[title.replace("\xa0", " ")] for title in rest[::2]]
    if not any(mark is None or mark[1] for mark in marks):
        return None
    codes: dict[str, str] = {}
    for mark, code in zip(marks, rest[1::2], strict=True):
        if mark:
            step, is_ours = mark
            ours = (essence(step.solution), essence(step.stand_in))
            if not (is_ours and any(essence(code) in each for each in ours)):
                above = top.strip() + "\n\n\n" if essence(top) and "random" in code else ""
                codes[step.id] = codes.get(step.id, above) + code.rstrip() + "\n"
    return codes

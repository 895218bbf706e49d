"""A teacher's assignments as they are being written, with the solutions that pupils never get."""

from dataclasses import asdict, dataclass, field

from tapis import saves
from tapis.refusal import Refusal
from tapis.saves import Data
from tapis.sessions import Watched
from tapis.slots import Slot, Storage
from tapis.texts import Text
from tapis.visit import Visit
from tapis.workshop import assignments
from tapis.workshop.assignments import Assignment, own_step
from tapis.workshop.checking.exercise_checks import expected_results
from tapis.workshop.keeping.invisible_characters import cleaned
from tapis.workshop.running.remote import Remote, Sandbox
from tapis.workshop.steps import LONGEST_CODE, OWN, STEPS, Example, Step, essence

DRAFT, GIVEN = "device.workshop.draft.", "device.workshop.given."
MOST_DRAFTS = 50
LONGEST = {
    "title": assignments.LONGEST_TITLE,
    "statement": assignments.LONGEST_STATEMENT,
    "starter": assignments.LONGEST_STARTER,
    "solution": LONGEST_CODE,
    "calls": 5000,
}

TOO_MANY = Text(
    "Cet appareil garde au plus {most} devoirs : supprimez-en un.",
    "This device keeps {most} assignments at most: delete one.",
).filled(most=MOST_DRAFTS)
FULL = Text(
    "Un devoir compte au plus {most} étapes.", "An assignment has {most} steps at most."
).filled(most=assignments.MOST_STEPS)
TOO_LONG = Text(
    "Ce champ est limité à {n:caractère|caractères}.",
    "This field is limited to {n:character|characters}.",
)
NO_TITLE = Text("Donnez un titre au devoir.", "Give the assignment a title.")
NO_STEP = Text("Ajoutez au moins une étape ou un exercice.", "Add at least one step or exercise.")
UNFINISHED = Text("Exercice {n} : {why}", "Exercise {n}: {why}")
NO_WORDS = Text("Il lui faut un titre et un énoncé.", "It needs a title and a statement.")
GIVEN_AWAY = Text(
    "Son énoncé ou son code de départ contient votre solution.",
    "Its statement or its starter code holds your solution.",
)


@dataclass
class Task:
    """One of our steps, perhaps with another statement, or an exercise of the teacher's own."""

    id: str
    statement: str = ""
    title: str = ""
    starter: str = ""
    solution: str = ""
    calls: str = ""
    examples: tuple[Example, ...] = ()  # Empty until the solution, as it now is, has been run.

    @property
    def is_own(self) -> bool:
        return self.id not in STEPS

    @property
    def step(self) -> Step:
        statement = self.statement.strip()
        if not self.is_own:
            return STEPS[self.id]._replace(statement=statement)
        starter = cleaned(self.starter)[: LONGEST["starter"]]
        return own_step(self.id, self.title.strip(), statement, starter, self.examples)


@dataclass
class Draft:
    id: str
    title: str = ""
    hints: bool = True
    solutions: bool = False
    tasks: list[Task] = field(default_factory=list)


def given_slot(device: Storage, id: str) -> Slot[Assignment]:
    """The assignment as it was last given out, which is what hand-ins are checked against."""
    return Slot(GIVEN + id, 1, assignments.read_assignment, assignments.write_assignment, device)


class Drafts(Watched):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._slots: dict[str, Slot[Draft]] = {}
        self.draft = Draft("")  # The one that is open.
        self.problems: dict[str, Text] = {}  # By exercise.
        self.removed: tuple[int, Task] | None = None
        self.deleted: Draft | None = None
        self.is_saved = True

    def _slot(self, id: str) -> Slot[Draft]:
        if id not in self._slots:
            self._slots[id] = Slot(DRAFT + id, 1, _read_draft, asdict, self._visit.device)
        return self._slots[id]

    @property
    def all(self) -> list[Draft]:
        keys = (key for key in self._visit.device.stored_keys() if key.startswith(DRAFT))
        ids = {key.removeprefix(DRAFT).partition("~")[0] for key in keys} | self._slots.keys()
        drafts = filter(None, (self._slot(id).load() for id in ids))
        return sorted(drafts, key=lambda draft: (draft.title.casefold(), draft.id))

    def open(self, id: str | None) -> None:
        """With no id, a new one. It is stored from its first change."""
        if not id and len(self.all) >= MOST_DRAFTS:
            raise Refusal(TOO_MANY)
        self.draft = (self._slot(id).load() if id else None) or Draft(self._visit.new_seed())
        self.problems, self.removed = {}, None
        self.refresh()

    def catch_up(self) -> None:
        self.draft = self._slot(self.draft.id).load() or self.draft

    def _save(self) -> None:
        self.is_saved = self._slot(self.draft.id).save(self.draft)
        self.refresh()

    def delete(self, id: str) -> None:
        self.deleted = self._slot(id).load()
        self._slot(id).erase()
        self.refresh()

    def undelete(self) -> None:
        if self.deleted:
            self.draft, self.deleted = self.deleted, None
            self._save()

    def write(self, place: int | None, name: str, value: str | bool) -> None:
        """Set a field of the draft, or of its task at this place."""
        if isinstance(value, str):
            if len(value) > LONGEST[name]:
                raise Refusal(TOO_LONG.filled(n=LONGEST[name]))
            value = value.encode(errors="replace").decode()
        setattr(self.draft if place is None else self.draft.tasks[place], name, value)
        if place is not None:
            self.problems.pop(self.draft.tasks[place].id, None)
            if name in ("solution", "calls"):
                self.draft.tasks[place].examples = ()
        self._save()

    def add(self, ids: list[str]) -> None:
        new = [id for id in ids if id not in {task.id for task in self.draft.tasks}]
        if len(self.draft.tasks) + len(new) > assignments.MOST_STEPS:
            raise Refusal(FULL)
        self.draft.tasks += map(Task, new)
        self._save()

    def add_exercise(self) -> None:
        self.add([f"{OWN}-{self._visit.new_seed()[-8:]}"])

    def move(self, place: int, by: int) -> None:
        tasks = self.draft.tasks
        tasks.insert(max(0, place + by), tasks.pop(place))
        self._save()

    def remove(self, place: int) -> None:
        self.removed = place, self.draft.tasks.pop(place)
        self._save()

    def put_back(self) -> None:
        if self.removed:
            (place, task), tasks = self.removed, self.draft.tasks
            tasks[:] = [each for each in tasks if each.id != task.id]
            if len(tasks) >= assignments.MOST_STEPS:
                raise Refusal(FULL)
            tasks.insert(place, task)
            self.removed = None
            self._save()

    async def run_solution(self, task: Task, sandbox: Sandbox) -> None:
        """It gives the exercise its examples, or else a problem."""
        asked, examples = (task.solution, task.calls), tuple[Example, ...]()
        self.problems.pop(task.id, None)
        try:
            await sandbox.renew(lambda _: None)
            examples = await expected_results(Remote(sandbox), *map(cleaned, asked))
        except Refusal as refusal:
            self.problems[task.id] = refusal.reason
        if asked == (task.solution, task.calls):
            task.examples = examples
        self._save()

    async def give_out(self, sandbox: Sandbox) -> Assignment:
        """What the pupils get. It is refused while anything is missing."""
        draft = self.draft
        if not draft.title.strip():
            raise Refusal(NO_TITLE)
        if not draft.tasks:
            raise Refusal(NO_STEP)
        for number, task in enumerate(draft.tasks, 1):
            if not task.is_own:
                continue
            if not task.examples:
                await self.run_solution(task, sandbox)
            if not (task.title.strip() and task.statement.strip()):
                self.problems[task.id] = NO_WORDS
            elif task.examples and essence(task.solution) in essence(task.starter + task.statement):
                self.problems[task.id] = GIVEN_AWAY
            if task.id in self.problems or not task.examples:
                self.refresh()
                raise Refusal(UNFINISHED.filled(n=number, why=self.problems.get(task.id, "…")))
        steps = tuple(task.step for task in draft.tasks)
        assignment = Assignment(draft.id, draft.title.strip(), steps, draft.hints, draft.solutions)
        given_slot(self._visit.device, draft.id).save(assignment)
        return assignment


def _read_draft(data: Data) -> Draft:
    tasks = []
    for task in map(saves.record, saves.items(data.get("tasks"), assignments.MOST_STEPS)):
        texts = {name: saves.text(task.get(name), longest) for name, longest in LONGEST.items()}
        examples = assignments.read_examples(task.get("examples"))
        tasks.append(Task(assignments.read_step_id(task.get("id")), examples=examples, **texts))
    id, title = assignments.read_id(data.get("id")), saves.text(data.get("title"), LONGEST["title"])
    return Draft(id, title, saves.flag(data.get("hints")), saves.flag(data.get("solutions")), tasks)

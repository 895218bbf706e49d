"""A teacher's assignments as they are being written, with the solutions that pupils never get."""

from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace

from tapis import saves
from tapis.copies import best_of_each, spelled
from tapis.refusal import Refusal
from tapis.saves import Data
from tapis.school.book import Book
from tapis.school.giving import give
from tapis.sessions import Watched
from tapis.slots import Slots
from tapis.texts import Text
from tapis.visit import Visit
from tapis.workshop import assignments
from tapis.workshop.assignments import Assignment, own_step, write_assignment, write_step
from tapis.workshop.checking.exercise_checks import expected_results
from tapis.workshop.keeping.invisible_characters import cleaned
from tapis.workshop.running.remote import Remote, Sandbox
from tapis.workshop.steps import LONGEST_CODE, OWN, STEPS, Example, Step, essence

DRAFT = "device.workshop.draft."
LONGEST = {
    "title": assignments.LONGEST_TITLE,
    "statement": assignments.LONGEST_STATEMENT,
    "starter": assignments.LONGEST_STARTER,
    "solution": LONGEST_CODE,
    "calls": 5000,
}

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
    edits: int = 0  # Of two copies, the one that was changed most often is shown.
    aside: list[Task] = field(default_factory=list)  # Removed, or the other copy's: to put back.

    @property
    def assignment(self) -> Assignment:
        steps = tuple(task.step for task in self.tasks)
        return Assignment(self.id, self.title.strip(), steps, self.hints, self.solutions)

    def is_ahead_of(self, given: Assignment) -> bool:
        """It has changes that pupils have not been given."""
        written = write_assignment(self.assignment._replace(revision=given.revision))
        return self.edits >= given.revision and written != write_assignment(given)


def draft_of(assignment: Assignment) -> Draft:
    """For one that was written on another device, where its solutions are."""
    tasks = [Task(step.id, step.statement, examples=step.examples) for step in assignment.steps]
    for task, step in zip(tasks, assignment.steps, strict=True):
        if task.is_own:
            task.title, task.starter = step.title(), step.starter_source
            task.calls = "\n".join(example.source for example in step.examples)
    return Draft(assignment.id, assignment.title, assignment.hints, assignment.solutions, tasks)


class Drafts(Watched):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self.slots = Slots(DRAFT, 1, _read_draft, asdict, visit.device)
        self.draft = Draft("")  # The one that is open.
        self.problems: dict[str, Text] = {}  # By exercise.
        self._removed_from: int | None = None

    def open(self, id: str = "", given: Assignment | None = None, as_copy: bool = False) -> None:
        """With no id, a new one. It is stored from its first change."""
        draft = self.slots[id].load() if id else None
        if given and (draft is None or draft.edits < given.revision):  # Corrected elsewhere.
            own, draft = {task.id: task for task in draft.tasks} if draft else {}, draft_of(given)
            draft.tasks = [
                own[t.id] if _gives_the_same(own.get(t.id), t) else t for t in draft.tasks
            ]
            draft.aside = [task for task in own.values() if task not in draft.tasks]
            draft.edits = given.revision
        self.draft = deepcopy(draft) if draft else Draft("")
        if as_copy or not draft:
            self.draft.id, self.draft.edits, self.draft.aside = self._visit.new_seed(), 0, []
        self.problems, self._removed_from = {}, None
        self.refresh()

    def catch_up(self) -> None:
        if (stored := self.slots[self.draft.id].load()) and stored.edits > self.draft.edits:
            self.draft = stored

    def _save(self) -> None:
        self.draft.edits += 1
        self.slots[self.draft.id].save(self.draft)
        self.refresh()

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
        self.draft.aside.append(self.draft.tasks.pop(place))
        self._removed_from = place
        self._save()

    def put_back(self) -> None:
        """A task that has another version in the list changes places with it."""
        tasks, aside = self.draft.tasks, self.draft.aside
        if aside:
            ids = [task.id for task in tasks]
            if aside[-1].id in ids:
                place = ids.index(aside[-1].id)
                tasks[place], aside[-1] = aside[-1], tasks[place]
            elif len(tasks) >= assignments.MOST_STEPS:
                raise Refusal(FULL)
            else:
                tasks.insert(
                    len(tasks) if self._removed_from is None else self._removed_from, aside.pop()
                )
            self._save()

    def forget_aside(self) -> None:
        del self.draft.aside[-1:]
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

    async def give_out(self, sandbox: Sandbox, book: Book) -> Assignment:
        """Make or correct the assignment. It is refused while anything is missing."""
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
            elif (
                task.solution
                and task.examples
                and essence(task.solution) in essence(task.starter + task.statement)
            ):
                self.problems[task.id] = GIVEN_AWAY
            if task.id in self.problems or not task.examples:
                self.refresh()
                raise Refusal(UNFINISHED.filled(n=number, why=self.problems.get(task.id, "…")))
        assignment = give(book, draft.assignment, self._visit.clock())
        draft.edits = max(draft.edits, assignment.revision)
        self._save()
        return assignment


def _gives_the_same(own: Task | None, task: Task) -> bool:
    return own is not None and write_step(own.step) == write_step(task.step)


def joined_drafts(one: Data, other: Data) -> Data:
    """The other copy's exercises are kept aside, where they differ."""
    both = _read_draft(one), _read_draft(other)
    draft = max(both, key=lambda each: (each.edits, spelled(asdict(replace(each, aside=[])))))
    others = (t for each in both for t in (*each.tasks, *each.aside) if t not in draft.tasks)
    aside = best_of_each(others, lambda task: spelled(asdict(task)), lambda task: task.id)
    return asdict(replace(draft, aside=aside))


def _read_draft(data: Data) -> Draft:
    id, title = assignments.read_id(data.get("id")), saves.text(data.get("title"), LONGEST["title"])
    return Draft(
        id,
        title,
        saves.flag(data.get("hints")),
        saves.flag(data.get("solutions")),
        [*map(_read_task, saves.items(data.get("tasks"), assignments.MOST_STEPS))],
        saves.integer(data.get("edits", 1)),  # As `moving_in` numbers an older assignment.
        [*map(_read_task, saves.items(data.get("aside", [])))],
    )


def _read_task(value: object) -> Task:
    task = saves.record(value)
    texts = {name: saves.text(task.get(name), longest) for name, longest in LONGEST.items()}
    examples = assignments.read_examples(task.get("examples"))
    return Task(assignments.read_step_id(task.get("id")), examples=examples, **texts)

"""The form in which a Python assignment is written, made and corrected."""

import re
from functools import cache

from pyscript import document

from tapis.school.giving import free_title
from tapis.school.python.drafts import Drafts, Task
from tapis.school.session import DeskSession
from tapis.school.wording import UNTITLED, title_of
from tapis.texts import Text
from tapis.web import shell
from tapis.web.dom import Element, find, find_all
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.features import fetch_part, keep_offline, load_feature
from tapis.web.sandbox.frame import FrameSandbox
from tapis.web.teacher.features.giving import MAKE, SAVE_CORRECTION, give_out
from tapis.web.view import View, view
from tapis.workshop import step_words
from tapis.workshop.assignments import Assignment
from tapis.workshop.steps import STEPS, game_name, lessons

ASIDE = Text("Mis de côté : « {title} ».", "Set aside: “{title}”.")
WHOLE_COURSE = Text("{game} : les {n} étapes du jeu", "{game}: all {n} steps of the game")
OURS = Text("{game} : {title}", "{game}: {title}")
REWORDED = Text("{title} (énoncé modifié)", "{title} (reworded)")
RUNNING = Text("Votre solution s'exécute…", "Your solution is running…")


async def mount(session: DeskSession) -> None:
    await fetch_part("teacher-python")
    await load_feature("tapis.web.teacher.features.giving", session)
    on_action("assignment-new", form(session).open)
    keep_offline("workshop")


@cache
def form(session: DeskSession) -> "PythonForm":
    return PythonForm(session)


class PythonForm:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._drafts, self._sandbox = session, Drafts(session.visit), FrameSandbox()
        self._unfolded = ""  # The task whose fields are shown.
        self._running: Task | None = None
        self._is_busy = False
        on_action("exercise-add", self._add_exercise, destroys=True)
        on_action("task-add", self._add_steps)
        on_action("task-put-back", self._drafts.put_back, destroys=True)
        on_action("task-forget", self._drafts.forget_aside, destroys=True)
        on_action("assignment-share", self._give_out, destroys=True)
        listen(find("#assignment"), "input", self._typed)
        listen(find("#tasks"), "click", self._task_clicked)
        listen(find("#assignment"), "close", lambda _: session.follow_other_tabs())
        self._drafts.watchers.append(self.draw)
        session.watchers.append(self._follow)

    def _follow(self) -> None:
        if not self._is_busy:
            self._drafts.catch_up()
            self.draw()

    def open(self, id: str = "", given: Assignment | None = None, is_copy: bool = False) -> None:
        self._drafts.open(id, given, is_copy)
        if is_copy:
            taken = [*map(title_of, self._session.school.columns)]
            self._drafts.draft.title = free_title(self._drafts.draft.title, taken)
        shell.open_dialog("#assignment")
        self.draw()

    def _typed(self, event: Event) -> None:
        field, task = event.target, event.target.closest("[data-place]")
        if field.name:
            value = field.checked if field.type == "checkbox" else field.value
            self._drafts.write(int(task.dataset.place) if task else None, field.name, value)

    def _add_steps(self) -> None:
        chosen = find("#task-choice").value
        self._drafts.add([chosen] if chosen in STEPS else [step.id for step in lessons(chosen)])

    def _add_exercise(self) -> None:
        self._drafts.add_exercise()
        self._unfolded = self._drafts.draft.tasks[-1].id
        self.draw()
        find("#tasks > li:last-child [name=title]").focus()

    async def _task_clicked(self, event: Event) -> None:
        button = event.target.closest("[data-does]:not([aria-disabled])")
        if not button or is_second_tap(event, button.dataset.does == "remove"):
            return
        drafts, does = self._drafts, button.dataset.does
        place = int(button.closest("[data-place]").dataset.place)
        task = drafts.draft.tasks[place]
        if does == "unfold":
            self._unfolded = "" if self._unfolded == task.id else task.id
            self.draw()
        elif does == "remove":
            drafts.remove(place)
            find("[data-action=task-put-back]").focus()
        elif does == "reword":
            await fetch_part("workshop-steps")
            drafts.write(place, "statement", _our_statement(task.id))
        elif does == "run":
            try:
                self._work(True, task)
                await drafts.run_solution(task, self._sandbox)
            finally:
                self._work(False)
        else:
            drafts.move(place, by := -1 if does == "up" else 1)
            find(f'#tasks [data-place="{place + by}"] [data-does={does}]').focus()

    def _work(self, is_busy: bool, running: Task | None = None) -> None:
        self._is_busy, self._running = is_busy, running
        self.draw()

    async def _give_out(self) -> None:
        session, drafts = self._session, self._drafts
        try:
            self._work(True)
            given = await drafts.give_out(self._sandbox, session.book)
        finally:
            self._unfolded = next(iter(drafts.problems), self._unfolded)
            self._work(False)
        session.view = "assignments"
        session.follow_other_tabs()
        await give_out(session, given)

    def draw(self) -> None:
        if not find("#assignment").open:
            return
        draft = self._drafts.draft
        _fill(find("#assignment-settings"), draft)
        rows = view("#tasks").fill("task", len(draft.tasks))
        for place, (row, task) in enumerate(zip(rows, draft.tasks, strict=True)):
            row.mark("data-place", place)
            row.part("[data-does=up]").mark("aria-disabled", None if place else "true")
            row.part("[data-does=down]").mark("aria-disabled", "true" if row is rows[-1] else None)
            self._draw_task(row, task)
        view("#task-removed").mark("hidden", not draft.aside)
        view("#task-removed p").write(ASIDE(title=_name(draft.aside[-1])) if draft.aside else "")
        button = view("[data-action=assignment-share]")
        button.mark("aria-disabled", "true" if self._is_busy else None)
        button.write((SAVE_CORRECTION if self._session.book.column(draft.id).given else MAKE)())

        taken = {task.id for task in draft.tasks}
        choices = {
            course: WHOLE_COURSE(game=game_name(course), n=len(lessons(course)))
            for course in ("memory", "blackjack")
        }
        choices |= {id: step_words.full_name(s) for id, s in STEPS.items() if id not in taken}
        options = view("#task-choice").fill("option", len(choices))
        for option, (id, words) in zip(options, choices.items(), strict=True):
            option.write(words)
            option.mark("value", id)

    def _draw_task(self, row: View, task: Task) -> None:
        is_open, problem = task.id == self._unfolded, self._drafts.problems.get(task.id)
        row.mark("data-own", task.is_own)
        row.part("[data-does=unfold]").write(_name(task))
        row.part("[data-does=unfold]").mark("aria-expanded", str(is_open).lower())
        row.part(".fields").mark("hidden", not is_open)
        row.part("[data-does=reword]").mark("hidden", task.is_own or bool(task.statement))
        row.part("[data-does=run]").mark("aria-disabled", "true" if self._is_busy else None)
        status = RUNNING() if task is self._running else problem() if problem else ""
        row.part(".problem").write(status)
        row.part(".results").write(step_words.examples(task.step))
        row.part(".results").mark("hidden", not task.examples)
        if is_open:
            _fill(row.element, task)


def _name(task: Task) -> str:
    if task.is_own:
        return task.title or UNTITLED()
    name = OURS(game=game_name(STEPS[task.id].course), title=STEPS[task.id].title)
    return REWORDED(title=name) if task.statement.strip() else name


def _fill(form: Element, values: object) -> None:
    """A field that already holds its value is left alone, with its cursor."""
    for field in find_all("[name]", form):
        kind = "checked" if field.type == "checkbox" else "value"
        if getattr(field, kind) != (value := getattr(values, field.name)):
            setattr(field, kind, value)


def _our_statement(step_id: str) -> str:
    """As a teacher would have typed it."""
    source = "fr" if Text.language == "fr" else "en"  # A translation takes the English one's place.
    copy = document.importNode(find(f"#statement-{step_id} > [lang={source}]"), True)
    for code in find_all("code", copy):
        code.replaceWith(f"`{code.textContent}`")
    for item in find_all("li", copy):
        item.prepend("– ")
    blocks = (re.sub(r"\n\s*", "\n", each.textContent.strip()) for each in copy.children)
    return "\n\n".join(blocks)

"""A teacher's list of assignments, and the form in which one is written and given out."""

import re
from functools import partial

from pyscript import document

from tapis.school.python.drafts import Drafts, Task
from tapis.texts import Text
from tapis.web import addresses, shell
from tapis.web.decks import share_panel
from tapis.web.dom import Element, find, find_all
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.files import download
from tapis.web.view import View, view
from tapis.web.workshop.features.files import file_name
from tapis.web.workshop.views import statement
from tapis.workshop.assignments import Assignment
from tapis.workshop.keeping.files import write_file
from tapis.workshop.keeping.fragments import assignment_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.session import WorkshopSession
from tapis.workshop.steps import STEPS, game_name, lessons

UNTITLED = Text("Sans titre", "Untitled")
ENTRY = Text("{title} ({n:étape|étapes})", "{title} ({n:step|steps})")
DELETE = Text("Supprimer « {title} »", "Delete “{title}”")
DELETED = Text("« {title} » a été supprimé.", "“{title}” was deleted.")
REMOVED = Text("« {title} » a été retiré.", "“{title}” was removed.")
WHOLE_COURSE = Text("{game} : les {n} étapes du jeu", "{game}: all {n} steps of the game")
OURS = Text("{game} : {title}", "{game}: {title}")
REWORDED = Text("{title} (énoncé modifié)", "{title} (reworded)")
RUNNING = Text("Votre solution s'exécute…", "Your solution is running…")


class AssignmentEditor:
    def __init__(self, session: WorkshopSession) -> None:
        self._session, self._drafts = session, Drafts(session.visit)
        self._unfolded = ""  # The task whose fields are shown.
        self._running: Task | None = None
        self._is_busy = False
        on_action("assignment-new", partial(self._open, None))
        on_action("assignment-undelete", self._drafts.undelete)
        on_action("exercise-add", self._add_exercise, destroys=True)
        on_action("task-put-back", self._drafts.put_back)
        on_action("assignment-share", self._share)
        on_action("assignment-save", self._save)
        listen(find("#assignments"), "click", self._entry_clicked)
        listen(find("#assignment"), "input", self._typed)
        listen(find("#tasks"), "click", self._task_clicked)
        listen(find("#assignment"), "close", lambda _: self.draw())
        on_action("task-add", self._add_steps)
        self._drafts.watchers.append(self.draw)
        session.watchers.append(self._follow)

    def _follow(self) -> None:
        if find("#teachers").open and not self._is_busy:
            self._drafts.catch_up()
            self.draw()

    def _open(self, id: str | None) -> None:
        self._drafts.open(id)
        shell.open_dialog("#assignment")
        self.draw()

    def _entry_clicked(self, event: Event) -> None:
        if button := event.target.closest("button"):
            id, deletes = button.closest("li").dataset.id, button.hasAttribute("data-delete")
            if not is_second_tap(event, deletes):
                self._drafts.delete(id) if deletes else self._open(id)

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
            drafts.write(place, "statement", _our_statement(task.id))
        elif does == "run":
            self._running = task
            try:
                await self._take_sandbox()
                await drafts.run_solution(task, self._session.bench.sandbox)
            finally:
                self._release()
        else:
            drafts.move(place, by := -1 if does == "up" else 1)
            find(f'#tasks [data-place="{place + by}"] [data-does={does}]').focus()

    async def _take_sandbox(self) -> None:
        self._is_busy = True
        self.draw()
        await self._session.go(self._session.step, afresh=True)  # The table gives it up.

    def _release(self) -> None:
        self._is_busy, self._running = False, None
        self.draw()

    async def _give_out(self) -> Assignment:
        drafts = self._drafts
        try:
            await self._take_sandbox()
            return await drafts.give_out(self._session.bench.sandbox)
        finally:
            self._unfolded = next(iter(drafts.problems), self._unfolded)
            self._release()

    async def _share(self) -> None:
        url = addresses.address(assignment_fragment(await self._give_out()))
        await shell.share(url)
        await share_panel.add_code(url)

    async def _save(self) -> None:
        assignment = await self._give_out()
        text = write_file(Work(assignment=assignment))
        download(file_name(assignment.title), text.encode(), "text/x-python")

    def draw(self) -> None:
        drafts = self._drafts
        if find("#assignment").open:
            return self._draw_form()
        listed = drafts.all
        for item, draft in zip(
            view("#assignments").fill("draft", len(listed)), listed, strict=True
        ):
            title = draft.title or UNTITLED
            item.mark("data-id", draft.id)
            item.part("button").write(ENTRY(title=title, n=len(draft.tasks)))
            item.part("[data-delete]").mark("title", DELETE(title=title))
        view("#assignment-deleted").mark("hidden", not drafts.deleted)
        title = drafts.deleted.title if drafts.deleted else ""
        return view("#assignment-deleted p").write(DELETED(title=title or UNTITLED))

    def _draw_form(self) -> None:
        drafts, draft = self._drafts, self._drafts.draft
        _fill(find("#assignment-settings"), draft)
        rows = view("#tasks").fill("task", len(draft.tasks))
        for place, (row, task) in enumerate(zip(rows, draft.tasks, strict=True)):
            row.mark("data-place", place)
            row.part("[data-does=up]").mark("aria-disabled", None if place else "true")
            row.part("[data-does=down]").mark("aria-disabled", "true" if row is rows[-1] else None)
            self._draw_task(row, task)
        view("#task-removed").mark("hidden", not drafts.removed)
        view("#task-removed p").write(
            REMOVED(title=_name(drafts.removed[1])) if drafts.removed else ""
        )
        view("#draft-not-saved").mark("hidden", drafts.is_saved)
        for action in ("assignment-share", "assignment-save"):
            view(f"[data-action={action}]").mark("aria-disabled", "true" if self._is_busy else None)

        taken = {task.id for task in draft.tasks}
        choices = {
            course: WHOLE_COURSE(game=game_name(course), n=len(lessons(course)))
            for course in ("memory", "blackjack")
        }
        choices |= {id: statement.full_name(s) for id, s in STEPS.items() if id not in taken}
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
        row.part(".results").write(statement.examples(task.step))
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

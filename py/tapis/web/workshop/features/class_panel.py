"""The class's table: hand-ins go in, and a row of results comes out for each."""

from pyscript import window

from tapis.links import query
from tapis.school.python.class_table import ClassTable
from tapis.school.python.pupils import Pupil
from tapis.texts import Text
from tapis.web.dom import Element, find
from tapis.web.events import Event, listen, on_action
from tapis.web.files import chosen_files, content_of, download_csv
from tapis.web.view import View, view
from tapis.web.workshop.views import statement
from tapis.workshop.keeping.files import LARGEST_FILE
from tapis.workshop.keeping.fragments import fragments_in
from tapis.workshop.session import WorkshopSession
from tapis.workshop.steps import Step, lessons

FILE = Text("atelier-classe.csv", "workshop-class.csv")
CELL = Text("{step} : {result}", "{step}: {result}")
CLEAR, RESTORE = Text("Vider le tableau", "Empty the table"), Text("Annuler", "Undo")
NO_ASSIGNMENT = Text("Sans devoir", "No assignment")
CHECKING = Text("Vérification : {name}…", "Checking: {name}…")
TO_CHECK = Text(
    "{n:élève|élèves} à vérifier. Rien n'est exécuté avant que vous le demandiez.",
    "{n:pupil|pupils} to check. Nothing runs until you ask.",
)
DONE = Text(
    "Tout est vérifié. Une case ouvre le code de l'élève, dans un autre onglet.",
    "Everything is checked. A cell opens the pupil's code, in another tab.",
)


class ClassPanel:
    def __init__(self, session: WorkshopSession) -> None:
        self._session, self._table = session, ClassTable(session.visit)
        dialog, table = find("#teachers"), self._table
        on_action("class-check", self._check)
        on_action("class-stop", lambda: table.stop(session.bench.sandbox))
        on_action("class-csv", lambda: download_csv(FILE(), table.as_csv()))
        on_action("class-clear", table.clear_or_restore, destroys=True)
        listen(dialog, "close", lambda _: table.stop(session.bench.sandbox))
        listen(dialog, "dragover", lambda event: event.preventDefault())
        listen(dialog, "drop", self._dropped)
        listen(find("#assignment"), "close", lambda _: table.follow_assignments())
        listen(find("#class-files"), "change", lambda event: self._add_files(chosen_files(event)))
        listen(find("#class-table"), "click", self._cell_clicked)
        listen(find("#class-links"), "input", self._pasted)
        listen(find("#class-group"), "change", self._group_chosen)
        session.watchers.append(self._draw)
        table.watchers.append(self._draw)

    def open(self) -> None:
        self._table.catch_up()
        self._table.follow_assignments()

    async def _dropped(self, event: Event) -> None:
        event.preventDefault()
        if files := [*event.dataTransfer.files]:
            await self._add_files(files)
        else:
            self._table.add_links(event.dataTransfer.getData("text/plain"))

    async def _add_files(self, files: list[Element]) -> None:
        for file in files:
            self._table.add_file(file.name, await content_of(file, LARGEST_FILE + 1))

    def _pasted(self, event: Event) -> None:
        field = event.target
        if any(fragments_in(field.value)) or getattr(event, "inputType", "") == "insertFromPaste":
            self._table.add_links(field.value)
            field.value = ""

    def _group_chosen(self, event: Event) -> None:
        self._table.shown = event.target.value
        self._draw()

    async def _check(self) -> None:
        session = self._session
        await session.go(session.step, afresh=True)  # The table gives the sandbox up.
        await self._table.check_all(session.bench.sandbox, session.fetch)

    def _cell_clicked(self, event: Event) -> None:
        if cell := event.target.closest("[data-step]"):
            pupil = self._table.pupils[cell.closest("tr").sectionRowIndex]
            window.open(pupil.address(cell.dataset.step), "_blank", "noopener")

    def _draw(self) -> None:
        if not find("#teachers").open:
            return
        table = self._table
        pupils, steps, checking = table.pupils, table.steps, table.checking
        waiting = sum(bool(pupil.unchecked) for pupil in pupils)
        status = TO_CHECK(n=waiting) if waiting else DONE() if pupils else ""
        view("#class-status").write(CHECKING(name=checking.name) if checking else status)
        view("#class-not-saved").mark("hidden", table.is_saved)
        for action, possible in {
            "check": waiting and not checking,
            "stop": checking,
            "csv": pupils and not checking,
            "clear": (pupils or table.cleared) and not checking,
        }.items():
            button = view(f"[data-action=class-{action}]")
            button.mark("aria-disabled", None if possible else "true")
        restores = bool(table.cleared and not pupils)
        view("[data-action=class-clear]").write(RESTORE() if restores else CLEAR())
        self._draw_groups()
        column = table.shown if any(pupil.marks for pupil in pupils) else None
        view("#mark-book").mark(
            "href", "lesson.html" + query({"results": 1, "column": column or None})
        )

        view("#class-results").mark("hidden", not pupils)
        headings = view("#class-table thead tr").fill("class-heading", 2 + len(steps))
        for number, (heading, step) in enumerate(zip(headings[2:], steps, strict=True), 1):
            heading.write(number if table.shown else _short_name(step))
            heading.mark("title", step.title() if table.shown else statement.full_name(step))
        view("#class-courses").mark("hidden", bool(table.shown))
        rows = view("#class-table tbody").fill("class-row", len(pupils))
        for row, pupil in zip(rows, pupils, strict=True):
            _draw_pupil(row, pupil, steps)

    def _draw_groups(self) -> None:
        groups, choice = self._table.groups, view("#class-group")
        view("#class-groups").mark("hidden", not any(groups) and self._table.shown in [*groups, ""])
        for option, (id, each) in zip(
            choice.fill("option", len(groups)), groups.items(), strict=True
        ):
            option.write(each.title if each else NO_ASSIGNMENT())
            option.mark("value", id)
        choice.element.value = self._table.shown


def _short_name(step: Step) -> str:
    ids = [each.id for each in lessons(step.course)]
    sign = ids.index(step.id) + 1 if step.is_lesson else "✎" if step.is_free else "★"
    return f"{step.course[0].upper()}{sign}"


def _draw_pupil(row: View, pupil: Pupil, steps: list[Step]) -> None:
    name, passes, *cells = row.fill("class-cell", 2 + len(steps))
    name.part("b").write(pupil.name)
    name.part("small").write(pupil.problem or pupil.source)
    name.mark("data-problem", bool(pupil.problem))
    name.part("span").write(pupil.remark.removeprefix(pupil.problem))
    passes.write(len(pupil.passed) if pupil.marks else "")
    for cell, step in zip(cells, steps, strict=True):
        mark, button = pupil.marks.get(step.id), cell.part("button")
        sign, result = pupil.sign(step), pupil.result(step)
        if mark:
            result = f"{result}. {mark.message}"
        button.write(sign)
        button.mark("hidden", step.id not in pupil.work.code)
        button.mark("data-step", step.id)
        button.mark("data-result", mark.result if mark else None)
        button.mark("data-helped", step.id in pupil.work.solutions)
        button.mark("title", CELL(step=step.title, result=result))
        button.mark("aria-label", f"{sign} {CELL(step=step.title, result=result)}")

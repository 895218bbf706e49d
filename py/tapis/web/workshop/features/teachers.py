"""« Enseignants »: the class's table, and the guide."""

from pyscript import window

from tapis.links import query
from tapis.texts import Text, figure
from tapis.web import shell
from tapis.web.dom import Element, find
from tapis.web.events import Event, listen, on_action
from tapis.web.features import fetch_part
from tapis.web.files import chosen_files, content_of, download_csv
from tapis.web.view import View, view
from tapis.web.workshop import lesson
from tapis.web.workshop.refusals import explained
from tapis.workshop.gradebook import RESULTS, Gradebook, Pupil
from tapis.workshop.session import Session
from tapis.workshop.steps import STEPS
from tapis.workshop.work import FRAGMENT, LARGEST_FILE, write_fragment

SIGNS = {"pass": "✓", "fail": "✗", "error": "!", "stopped": "∞"}
FILE = Text("classe.csv", "class.csv")
CLEAR, RESTORE = Text("Vider", "Clear"), Text("Rétablir", "Restore")
WAITING = Text("à vérifier", "not checked yet")
CELL = Text("{step} : {result}", "{step}: {result}")
CHECKING = Text("Vérification : {name}…", "Checking: {name}…")
TO_CHECK = Text(
    "{n:élève|élèves} à vérifier. Rien n'est exécuté avant que vous le demandiez.",
    "{n:pupil|pupils} to check. Nothing runs until you ask.",
)
DONE = Text(
    "Tout est vérifié. Une case ouvre le code de l'élève, dans un autre onglet.",
    "Everything is checked. A cell opens the pupil's code, in another tab.",
)


async def mount(session: Session) -> None:
    await fetch_part("workshop-teachers")
    _Class(session)


class _Class:
    def __init__(self, session: Session) -> None:
        self._session, self._book = session, Gradebook()
        dialog = find("#teachers")
        on_action("teachers", self._open)
        on_action("guide", lambda: shell.open_dialog("#guide"))
        on_action("class-check", self._check)
        on_action("class-stop", lambda: self._book.stop(session.sandbox))
        on_action("class-csv", self._save)
        on_action("class-clear", self._clear, destroys=True)
        listen(dialog, "close", lambda _: self._book.stop(session.sandbox))
        listen(dialog, "dragover", lambda event: event.preventDefault())
        listen(dialog, "drop", self._dropped)
        listen(find("#class-files"), "change", lambda event: self._add_files(chosen_files(event)))
        listen(find("#class-table"), "click", self._cell_clicked)
        listen(find("#class-links"), "input", self._pasted)
        session.watchers.append(self._draw)

    def _open(self) -> None:
        shell.open_dialog("#teachers")
        self._draw()

    async def _dropped(self, event: Event) -> None:
        event.preventDefault()
        if files := [*event.dataTransfer.files]:
            await self._add_files(files)
        else:
            self._add_links(event.dataTransfer.getData("text/plain"))

    async def _add_files(self, files: list[Element]) -> None:
        for file in files:
            with explained():
                self._book.add_file(file.name, await content_of(file, LARGEST_FILE + 1))
            self._draw()

    def _pasted(self, event: Event) -> None:
        field = event.target
        if FRAGMENT in field.value or getattr(event, "inputType", "") == "insertFromPaste":
            self._add_links(field.value)
            field.value = ""

    def _add_links(self, text: str) -> None:
        try:
            with explained():
                self._book.add_links(text)
        finally:
            self._draw()

    async def _check(self) -> None:
        session = self._session
        await session.go(session.step, afresh=True)  # The table gives the sandbox up.
        await self._book.check_all(session.sandbox, session.fetch, self._draw)

    def _save(self) -> None:
        download_csv(FILE(), self._book.as_csv())

    def _clear(self) -> None:
        self._book.clear_or_restore()
        self._draw()

    def _cell_clicked(self, event: Event) -> None:
        if cell := event.target.closest("[data-step]"):
            pupil = self._book.pupils[cell.closest("tr").sectionRowIndex]
            link = query({"step": cell.dataset.step, "guest": True}) + write_fragment(pupil.work)
            window.open(shell.address(link), "_blank", "noopener")

    def _draw(self) -> None:
        if not find("#teachers").open:
            return
        book, steps = self._book, self._book.steps
        waiting = sum(bool(pupil.unchecked) for pupil in book.pupils)
        status = TO_CHECK(n=waiting) if waiting else DONE() if book.pupils else ""
        view("#class-status").write(CHECKING(name=book.checking.name) if book.checking else status)
        for action, possible in {
            "check": waiting and not book.checking,
            "stop": book.checking,
            "csv": book.pupils and not book.checking,
            "clear": (book.pupils or book.cleared) and not book.checking,
        }.items():
            view(f"[data-action=class-{action}]").mark(
                "aria-disabled", None if possible else "true"
            )
        restores = bool(book.cleared and not book.pupils)
        view("[data-action=class-clear]").write(RESTORE() if restores else CLEAR())
        view("#class-results").mark("hidden", not book.pupils)
        headings = view("#class-table thead tr").fill("class-heading", 2 + len(steps))
        for heading, id in zip(headings[2:], steps, strict=True):
            heading.write(id[0].upper() + lesson.sign(STEPS[id]))
            heading.mark("title", lesson.full_name(STEPS[id]))
        rows = view("#class-table tbody").fill("class-row", len(book.pupils))
        for row, pupil in zip(rows, book.pupils, strict=True):
            _draw_pupil(row, pupil, steps)


def _draw_pupil(row: View, pupil: Pupil, steps: list[str]) -> None:
    name, passes, *cells = row.fill("class-cell", 2 + len(steps))
    name.part("b").write(pupil.name)
    name.part("small").write(pupil.problem() if pupil.problem else pupil.source)
    name.mark("data-problem", bool(pupil.problem))
    passes.write(pupil.passes if pupil.verdicts else "")
    for cell, id in zip(cells, steps, strict=True):
        verdict, button = pupil.verdicts.get(id), cell.part("button")
        sign = SIGNS[verdict.result] if verdict else "…"
        if verdict and verdict.score is not None:
            sign = figure(verdict.score, ".2f" if id == "memory-player" else "+.2%")
        result = f"{RESULTS[verdict.result]()}. {verdict.message()}" if verdict else WAITING()
        button.write(sign)
        button.mark("hidden", id not in pupil.work.code)
        button.mark("data-step", id)
        button.mark("data-result", verdict.result if verdict else None)
        button.mark("title", CELL(step=STEPS[id].title, result=result))
        button.mark("aria-label", f"{sign} {CELL(step=STEPS[id].title, result=result)}")

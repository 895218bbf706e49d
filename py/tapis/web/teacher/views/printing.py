"""The mark book on paper: as many tables as its width needs, each with the names."""

from pyscript import window

from tapis.school import wording
from tapis.school.session import DeskSession
from tapis.school.sheet import Sheet
from tapis.texts import Text
from tapis.web.events import listen, on_action
from tapis.web.teacher.views.grid import marks_of, write_marks
from tapis.web.view import view

COLUMNS_A_PAGE = 12

TITLE, PUPIL = Text("Carnet de notes", "Mark book"), Text("Élève", "Pupil")
AVERAGE = Text("Moyenne", "Average")


def bind(session: DeskSession) -> None:
    def prepare(_: object) -> None:
        _draw(session.sheet if session.view != "receipt" else None)

    listen(window, "beforeprint", prepare)
    listen(window.matchMedia("print"), "change", prepare)
    on_action("print-book", lambda: window.print())


def _draw(sheet: Sheet | None) -> None:
    if sheet is None:
        return
    titles = [AVERAGE(), *map(wording.title_of, sheet.columns)]
    marks = [marks_of(sheet, row) for row in sheet.rows]
    starts = range(0, len(titles), COLUMNS_A_PAGE)
    for table, start in zip(
        view("#printed").fill("printed-page", len(starts)), starts, strict=True
    ):
        part = slice(start, start + COLUMNS_A_PAGE)
        table.part("caption").write(f"{sheet.group or TITLE()} · {wording.LEGEND()}")
        words = [PUPIL(), *titles[part]]
        table.mark("style", f"--columns: {len(words) - 1}")
        heads = table.part("thead tr").fill("printed-heading", len(words))
        for head, title in zip(heads, words, strict=True):
            head.part("span").write(title)
        lines = table.part("tbody").fill("printed-row", len(marks))
        for line, row, own in zip(lines, sheet.rows, marks, strict=True):
            line.part("th").write(wording.name_of(row.pupil))
            write_marks(line, own[part])

"""The mark book's table of pupils by assignments."""

from collections.abc import Callable, Iterator

from pyscript import window

from tapis.school import wording
from tapis.school.columns import Column
from tapis.school.session import MarkBookSession
from tapis.school.sheet import Row, Sheet
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import Event, Timer, is_second_tap, listen
from tapis.web.view import View, view

CELLS_AT_A_TIME = 1300
BEFORE_MARKS = 2  # The columns of the name and of the average.
CELL = '<td role="cell">'
MISSING = "—"
REMOVE = Text("Retirer {name} et ses résultats", "Remove {name} and their results")


class Grid:
    def __init__(
        self, session: MarkBookSession, open_cell: Callable[[Column, Row | None], None]
    ) -> None:
        self._session, self._open = session, open_cell
        self._drawn: tuple[Sheet, str] | None = None
        self._slices: Iterator[None] = iter(())
        self._pause = Timer()
        listen(find("#marks"), "click", self._press)
        listen(window, "beforeprint", lambda _: self.finish())

    def draw(self) -> None:
        """A slice of rows at a time, so that a year's marks never hold the page up."""
        if self._drawn != (now := (self._session.sheet, Text.language)):
            self._drawn, self._slices = now, _draw_slices(self._session.sheet)
            self._go_on()

    def finish(self) -> None:
        list(self._slices)

    def _go_on(self) -> None:
        for _ in self._slices:
            self._pause.start(0, self._go_on)
            return

    def _press(self, event: Event) -> None:
        cell, sheet = event.target.closest("td, th"), self._session.sheet
        if not cell or view("#marks").marks.get("aria-busy"):
            return
        row = sheet.rows[line - 1] if (line := cell.parentElement.rowIndex) else None
        if row and event.target.closest("button"):
            if not is_second_tap(event):
                self._session.remove_row(row)
                find("[data-action=undo-erase]").focus()
        elif cell.cellIndex >= BEFORE_MARKS:
            self._open(sheet.columns[cell.cellIndex - BEFORE_MARKS], row)


def _draw_slices(sheet: Sheet) -> Iterator[None]:
    table, count = view("#marks"), len(sheet.rows)
    table.mark("aria-busy", "true")
    table.mark("style", f"--columns: {len(sheet.columns)}")
    table.part("caption").write(wording.LEGEND())
    heads = table.part("thead tr").fill("mark-heading", BEFORE_MARKS + len(sheet.columns))
    for head, column in zip(heads[BEFORE_MARKS:], sheet.columns, strict=True):
        head.part("button").write(wording.title_of(column))
        head.part("button").mark("title", wording.title_of(column))
        head.part("small").write(wording.date_of(column))
    missing = [{pupil.id for pupil in sheet.missing(column)} for column in sheet.columns]
    body, step = table.part("tbody"), CELLS_AT_A_TIME // (len(sheet.columns) + 10)
    for start in range(0, count or 1, step):
        end = min(start + step, count)
        lines = body.fill("mark-row", max(end, min(body.element.childElementCount, count)))
        for number in range(start, end):
            _draw_row(lines[number], sheet.rows[number], sheet, missing)
        if end < count:
            yield
    table.mark("aria-busy", None)


def _draw_row(line: View, row: Row, sheet: Sheet, missing: list[set[str]]) -> None:
    name = wording.name_of(row.pupil)
    line.part("bdi").write(name)
    line.part("small").write(row.pupil.group if len(sheet.groups) > 1 else "")
    line.part("button").mark("title", REMOVE(name=name))
    counted = [row.counting(column) for column in sheet.columns]
    marks = [wording.average_of(counted)]
    for attempt, column, absent in zip(counted, sheet.columns, missing, strict=True):
        if attempt:
            marks.append(wording.mark_of(attempt) + "*" * (len(row.attempts[column.id]) > 1))
        else:
            marks.append(MISSING * (row.pupil.id in absent))
    # One call a row, where a view for each cell would take a second. No user's text is in it.
    cells, heading = CELL + CELL.join(marks), line.part("th").element
    if line.marks.get("cells") != cells:
        line.marks["cells"] = cells
        line.element.innerHTML = cells
        line.element.prepend(heading)

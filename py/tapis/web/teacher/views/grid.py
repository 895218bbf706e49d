"""The mark book's table of pupils by assignments."""

from collections.abc import Callable, Iterator

from tapis.school import wording
from tapis.school.columns import Column
from tapis.school.rows import Row
from tapis.school.session import DeskSession
from tapis.school.sheet import Sheet
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import Event, Timer, is_second_tap, listen
from tapis.web.view import View, view

CELLS_AT_A_TIME = 700
BEFORE_MARKS = 2  # The columns of the name and of the average.
CELL = '<td role="cell">'
MISSING = "—"
REMOVE = Text("Retirer {name} et ses résultats", "Remove {name} and their results")
NO_CLASS = Text("Sans classe ({n})", "No class ({n})")
UNLISTED = Text("hors liste", "not listed")


class Grid:
    def __init__(
        self, session: DeskSession, open_cell: Callable[[Column, Row | None], None]
    ) -> None:
        self._session, self._open = session, open_cell
        self._drawn: tuple[Sheet, str] | None = None
        self._slices: Iterator[None] = iter(())
        self._pause = Timer()
        listen(find("#marks"), "click", self._press)
        listen(find("#class-choice"), "change", lambda e: session.show_group(e.target.value))

    def draw(self) -> None:
        """A slice of rows at a time, so that a year's marks never hold the page up."""
        if self._drawn != (now := (self._session.sheet, Text.language)):
            self._drawn, self._slices = now, _draw_slices(self._session.sheet)
            _draw_classes(self._session.sheet)
            self._go_on()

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
                self._session.remove_rows("pupil", wording.name_of(row.pupil), [row])
                find("[data-action=undo-erase]").focus()
        elif cell.cellIndex >= BEFORE_MARKS:
            self._open(sheet.columns[cell.cellIndex - BEFORE_MARKS], row)


def _draw_classes(sheet: Sheet) -> None:
    choice, school = view("#class-choice"), sheet.school
    choice.mark("hidden", len(sheet.choices) < 2)
    for option, group in zip(choice.fill("option", len(sheet.choices)), sheet.choices, strict=True):
        option.mark("value", group)
        option.write(group or NO_CLASS(n=len(school.classes.get(group, ()))))
    choice.element.value = sheet.group
    view("#book-tools a").mark("hidden", bool(school.groups))
    view("#mark-book").mark("data-empty", not (sheet.rows or sheet.columns))


def _draw_slices(sheet: Sheet) -> Iterator[None]:
    table, count = view("#marks"), len(sheet.rows)
    table.mark("aria-busy", "true")
    table.mark("style", f"--columns: {len(sheet.columns)}")
    table.part("caption").write(wording.LEGEND())
    heads = table.part("thead tr").fill("mark-heading", BEFORE_MARKS + len(sheet.columns))
    for head, column in zip(heads[BEFORE_MARKS:], sheet.columns, strict=True):
        head.part("button").write(wording.title_of(column))
        head.part("small").write(wording.date_of(column))
    body, step = table.part("tbody"), CELLS_AT_A_TIME // (len(sheet.columns) + 10)
    for start in range(0, count or 1, step):
        end = min(start + step, count)
        lines = body.fill("mark-row", max(end, min(body.element.childElementCount, count)))
        for number in range(start, end):
            _draw_row(lines[number], sheet.rows[number], sheet)
        if end < count:
            yield
    table.mark("aria-busy", None)


def _draw_row(line: View, row: Row, sheet: Sheet) -> None:
    name = wording.name_of(row.pupil)
    line.mark("data-pupil", name)
    line.part("bdi").write(name)
    line.part("small").write(UNLISTED() if sheet.group != row.pupil.group else "")
    line.part("button").mark("title", REMOVE(name=name))
    write_marks(line, marks_of(sheet, row))


def marks_of(sheet: Sheet, row: Row) -> list[str]:
    """The average, then each column's."""
    marks = [sheet.mark(row, column) for column in sheet.columns]
    written = [wording.average_of(marks)]
    for mark, column in zip(marks, sheet.columns, strict=True):
        if mark:
            written.append(wording.mark_of(mark) + "*" * (len(row.attempts[column.id]) > 1))
        else:
            written.append(MISSING * (row.pupil in sheet.missing(column)))
    return written


def write_marks(line: View, marks: list[str]) -> None:
    """One call a row, where a view for each cell would take a second. No user's text is in it."""
    cells, heading = CELL + CELL.join(marks), line.part("th").element
    if line.marks.get("cells") != cells:
        line.marks["cells"] = cells
        line.element.innerHTML = cells
        line.element.prepend(heading)

"""Moves into the mark book what earlier releases kept beside it. A backup may bring more."""

from tapis import saves
from tapis.lessons.codes import find_results
from tapis.saves import Data
from tapis.school import earlier
from tapis.school.book import Book
from tapis.school.columns import PREFIX, Column
from tapis.school.filing import Filing
from tapis.school.python.drafts import DRAFT
from tapis.slots import Slot, Slots
from tapis.visit import Visit
from tapis.workshop.assignments import read_assignment


def move_in(visit: Visit, book: Book) -> int:
    """Each old value goes once its new place is saved. Gives how many codes cannot be read."""
    device = visit.device
    given = Slots(earlier.GIVEN, 1, read_assignment, _never, device)
    rows = Slots(earlier.CLASS_TABLE, 1, earlier.read_class_row, _never, device)
    columns: dict[str, Column] = {}
    for row in rows.load().values():
        column, (attempt,) = columns.get(row.id) or book.column(row.id), row.attempts
        # The book had each pupil's last checked hand-in, and the table may have had a later one.
        filed = next((each for each in column.attempts if each.id == attempt.id), attempt)
        is_later = filed.code != attempt.code
        id, time = attempt.id + "+" * is_later, attempt.time * is_later
        attempt = attempt._replace(id=id, time=time, pupil=filed.pupil)
        column = column.learning(row.given, row.is_borrowed) if row.given else column
        columns[row.id] = column.receiving([attempt])
    for id, assignment in given.load().items():
        is_known = id in columns or id in book.slots.ids
        column = columns.get(id) or book.column(id)
        if not (column.given and column.given.revision):  # It was the one that marks followed.
            is_hidden = not (is_known or id in device.names(DRAFT))
            latest = assignment._replace(revision=1)  # Its earlier links all say 0.
            column = column._replace(given=latest, is_borrowed=False, is_hidden=is_hidden)
        columns[id] = column
    book.put(*columns.values())

    codes = Slot(earlier.CODES, 1, _read_codes, lambda codes: {"codes": codes}, device)
    stored, filing = codes.load() or [], Filing(book)
    left = [code for code in stored if not find_results(str(code)).results]
    if left != stored:
        filing.read_text(" ".join(map(str, stored)))
        filing.finish()
    if not any(key.startswith(PREFIX) for key in device.unsaved):
        for slots in (given, rows):
            for id in slots.load():
                slots[id].erase()
        if left != stored:
            codes.save(left)
    return len(left)


def _read_codes(data: Data) -> list[object]:
    return saves.items(data.get("codes"))


def _never(_: object) -> Data:
    raise NotImplementedError("this format is only read")

"""A class's marks, for a spreadsheet, for Moodle, and to paste into Pronote."""

import csv
import io
from collections.abc import Iterator

from tapis.languages import unmarked
from tapis.school import wording
from tapis.school.attempts import Attempt
from tapis.school.columns import Column
from tapis.school.marking import Marking, PythonMarking
from tapis.school.rows import Row
from tapis.school.sheet import Sheet
from tapis.spreadsheets import FORMULA, as_csv
from tapis.texts import Text

DATED = Text("{title} ({date})", "{title} ({date})")
NAME, CLASS = Text("Nom", "Name"), Text("Classe", "Class")
AVERAGE = Text("Moyenne sur 20", "Average (%)")
ATTEMPTS, MISTAKES = Text("Essais", "Attempts"), Text("Erreurs", "Mistakes")
PASSED, FILE = Text("Étapes réussies", "Steps passed"), Text("Fichier", "File")
REMARK = Text("Remarque", "Remark")
EMAIL, NUMBER = Text("Adresse de courriel", "Email address"), Text("Identifiant", "ID number")

Cell = str | float


def book_as_csv(sheet: Sheet) -> str:
    """A row for each pupil, and a column for each assignment, the earliest first."""
    columns = sheet.columns[::-1]
    rows = [[NAME(), CLASS(), AVERAGE(), *_titles(columns)]]
    for row in sheet.rows:
        marks = [sheet.mark(row, column) for column in columns]
        rows.append([*_who(row), wording.average_of(marks), *map(wording.mark_of, marks)])
    return as_csv(rows)


def column_as_csv(sheet: Sheet, column: Column) -> str:
    """A row for each pupil, and a column for each word (1 if it was missed) or each step."""
    marking, missing = sheet.marking(column), sheet.missing(column)
    if isinstance(marking, PythonMarking):
        details = [PASSED(), *(step.title() for step in marking.steps), FILE(), REMARK()]
    else:
        details = [MISTAKES(), *marking.items.values()]
    rows: list[list[Cell]] = [[NAME(), CLASS(), wording.MARK(), ATTEMPTS(), *details]]
    for row in sheet.rows:
        if attempt := sheet.counting(row, column):
            mark, count = wording.mark_of(marking.of(attempt)), len(row.attempts[column.id])
            rows.append([*_who(row), mark, count, *_details(marking, attempt)])
        elif row.pupil in missing:
            rows.append([*_who(row), "", 0, *[""] * len(details)])
    return as_csv(rows)


def _details(marking: Marking, attempt: Attempt) -> Iterator[Cell]:
    mark = marking.of(attempt)
    if not isinstance(marking, PythonMarking):
        yield "" if attempt.mistakes is None else attempt.mistakes
        yield from (int(tag in mark.missed) for tag in marking.items)
        return
    yield mark.right if attempt.code and not mark.waits else ""  # Not a 0 for an average to take.
    for step in marking.steps:
        check = marking.check(attempt, step)
        words = wording.result_of(step, check) if step.id in attempt.code else ""
        yield words if check is None or check.score is None else check.score
    yield from (attempt.source, wording.note_of(marking, attempt))


def for_moodle(sheet: Sheet) -> str:
    """An identifier, then only numbers and blanks: anything else aborts Moodle's whole import."""
    rows = [row for row in sheet.rows if row.pupil.identifier]
    columns = [c for c in sheet.columns[::-1] if c.given or not c.is_python]
    by_mail = all("@" in row.pupil.identifier for row in rows)
    writer = csv.writer(file := io.StringIO())
    writer.writerow(map(_inert, [(EMAIL if by_mail else NUMBER)(), *_titles(columns)]))
    for row in rows:
        shares = (getattr(sheet.mark(row, column), "share", None) for column in columns)
        marks = ("" if s is None else f"{wording.scaled(s, Text.language):g}" for s in shares)
        writer.writerow([_inert(row.pupil.identifier), *marks])
    return file.getvalue()


def to_paste(sheet: Sheet, column: Column) -> str:
    """A line for each pupil of the roster, in its order, and a blank one where there is no mark."""
    rows = [row for row in sheet.rows if row.pupil.group == sheet.group]
    marks = (sheet.mark(row, column) for row in rows)
    return "".join(f"{wording.mark_of(m) if m and m.total else ''}\n" for m in marks)


def _inert(text: str) -> str:
    return FORMULA.sub("'", unmarked(text))


def _titles(columns: list[Column]) -> list[str]:
    """No two are the same."""
    titles = [DATED(title=wording.title_of(each), date=wording.date_of(each)) for each in columns]
    before = (titles[:n].count(title) for n, title in enumerate(titles))
    return [f"{title} {n + 1}" if n else title for title, n in zip(titles, before, strict=True)]


def _who(row: Row) -> list[str]:
    return [wording.name_of(row.pupil), row.pupil.group]

"""Marks, names and titles as the page and the CSV write them."""

from collections.abc import Iterable
from functools import lru_cache
from time import localtime

from tapis.school.columns import Attempt, Column
from tapis.school.pupils import Pupil
from tapis.school.sheet import Row, Sheet
from tapis.spreadsheets import as_csv
from tapis.texts import Text, figure, written_date

NO_NAME = Text("(sans nom)", "(no name)")
UNKNOWN = Text("Liste inconnue ({code})", "Unknown list ({code})")
DATED = Text("{title} ({date})", "{title} ({date})")
HANDED_IN = Text("rendu", "done")
SCALES = {"fr": 20}  # What a mark is out of, where it is not a percentage.
NAME, CLASS = Text("Nom", "Name"), Text("Classe", "Class")
MARK = Text("Note sur 20", "Mark (%)")
AVERAGE = Text("Moyenne sur 20", "Average (%)")
LEGEND = Text(
    "Notes sur 20. — : pas rendu. * : plusieurs essais.",
    "Marks in per cent. —: not handed in. *: several attempts.",
)
ATTEMPTS, MISTAKES = Text("Essais", "Attempts"), Text("Erreurs", "Mistakes")
NOTES = {
    "helped": Text("Les cartes avaient été montrées.", "The cards had been shown."),
    "old": Text(
        "Ancien code : une erreur peut y compter plusieurs fois.",
        "An older code, in which one mistake may count several times.",
    ),
}


def note_of(attempt: Attempt) -> str:
    return NOTES[attempt.note]() if attempt.note in NOTES else attempt.note


def name_of(pupil: Pupil) -> str:
    return pupil.name or NO_NAME()


def with_class(pupil: Pupil) -> str:
    return f"{pupil.name} ({pupil.group})" if pupil.group else pupil.name


def title_of(column: Column) -> str:
    return column.title or UNKNOWN(code=column.id[-6:])


def date_of(column: Column) -> str:
    return written_date(*localtime(column.date)[:3])


def mark_of(attempt: Attempt | None) -> str:
    """
    >>> [mark_of(Attempt("", "", right, 12)) for right in (12, 8)], mark_of(None)
    (['20', '13,3'], '')
    """
    if attempt is None:
        return ""
    return _written(attempt.right / attempt.total, Text.language) if attempt.total else HANDED_IN()


def average_of(attempts: Iterable[Attempt | None]) -> str:
    """Of what was handed in."""
    shares = [each.right / each.total for each in attempts if each and each.total]
    return _written(sum(shares) / len(shares), Text.language) if shares else ""


def book_as_csv(sheet: Sheet) -> str:
    """A row for each pupil, and a column for each assignment, the earliest first."""
    columns = sheet.columns[::-1]
    titles = [DATED(title=title_of(column), date=date_of(column)) for column in columns]
    rows = [[NAME(), CLASS(), AVERAGE(), *titles]]
    for row in sheet.rows:
        counted = [row.counting(column) for column in columns]
        rows.append([*_who(row), average_of(counted), *map(mark_of, counted)])
    return as_csv(rows)


def column_as_csv(sheet: Sheet, column: Column) -> str:
    """A row for each pupil, and a column for each item: 1 if it was missed, or its own mark."""
    rows = [[NAME(), CLASS(), MARK(), ATTEMPTS(), MISTAKES(), *column.items.values()]]
    missing = sheet.missing(column)
    for row in sheet.rows:
        if attempt := row.counting(column):
            own = {part.item: part.value or part.text for part in attempt.parts}
            items = [own.get(n, "") if own else str(int(n in attempt.missed)) for n in column.items]
            mistakes = "" if attempt.mistakes is None else str(attempt.mistakes)
            rows.append(
                [*_who(row), mark_of(attempt), str(len(row.attempts[column.id])), mistakes, *items]
            )
        elif row.pupil in missing:
            rows.append([*_who(row), "", "0", *[""] * (1 + len(column.items))])
    return as_csv(rows)


def _who(row: Row) -> list[str]:
    return [name_of(row.pupil), row.pupil.group]


@lru_cache(maxsize=1024)
def _written(share: float, language: str) -> str:
    scale = SCALES.get(language, 100)
    return figure(round(scale * share, 1 if scale < 100 else 0), "g")

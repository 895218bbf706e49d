"""The sheets of a workbook, each as a person would have typed it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tapis.decks.drafts import Draft
from tapis.decks.lists.decoding import MOST_LINES, as_list
from tapis.decks.lists.reader import Choices
from tapis.decks.lists.rows import MOST_COLUMNS, likely_separators
from tapis.decks.problems import Problem, Refused
from tapis.decks.workbook_limits import check_workbook, why_unreadable
from tapis.languages import unmarked
from tapis.texts import Text, conventions, written_date

_TRUE, _FALSE = Text("VRAI", "TRUE"), Text("FAUX", "FALSE")


class Place(NamedTuple):
    row: int
    column: int

    @property
    def name(self) -> str:
        """
        >>> Place(2, 1).name, Place(0, 27).name
        ('B3', 'AB1')
        """
        turns, letter = divmod(self.column, 26)
        return f"{chr(64 + turns) * bool(turns)}{chr(65 + letter)}{self.row + 1}"


class Sheet(NamedTuple):
    name: str
    rows: dict[int, Sequence[object]]  # By their numbers, from 0.
    left: int = 0  # The number of their first column.
    unread: tuple[Place, ...] = ()  # Cells that may show something else than their values.

    def numbers(self) -> dict[Place, object]:
        """Dates too: all that a format can change."""
        return {
            Place(number, column): value
            for number, row in self.rows.items()
            for column, value in enumerate(row, self.left)
            if not isinstance(value, str | bool)
        }

    def showing(self, shown: dict[Place, str]) -> "Sheet":
        rows: dict[int, Sequence[object]] = {
            number: [shown.get(Place(number, n), value) for n, value in enumerate(row, self.left)]
            for number, row in self.rows.items()
        }
        sheet = self._replace(rows=rows)
        return sheet._replace(unread=tuple(sheet.numbers()))

    def text(self) -> str:
        lines = ["\t".join(map(_cell, row)).rstrip("\t") for row in self.rows.values()]
        return as_list("\n".join(lines))

    def draft(self, name: str) -> Draft:
        """Refuses a sheet that is too long, which need not keep the others from being opened."""
        text = self.text()
        # Left automatic where that finds the tab, so that its author can add lines like `a ; b`.
        needs_telling = "\t" in text and likely_separators(text) != ["tab"]
        draft = Draft(name, text, Choices("tab" if needs_telling else None))
        draft.deck()
        return draft


def read_workbook(content: bytes) -> list[Sheet]:
    """The sheets that hold something, the hidden ones last."""
    import python_calamine as calamine  # The page loads it when a workbook is first opened.

    check_workbook(content)
    try:
        with _as_file(content) as path, calamine.CalamineWorkbook.from_path(path) as book:
            found = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
            found.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
            read = map(book.get_sheet_by_name, (sheet.name for sheet in found))
            sheets = [_sheet(sheet.name, sheet.to_python(), sheet.start) for sheet in read]
    except calamine.PasswordError as error:
        raise Refused(Problem.WORKBOOK_PROTECTED) from error
    except BaseException as error:  # A panic in the library's Rust is no Exception.
        raise Refused(why_unreadable(content)) from error
    if not any(sheet.rows for sheet in sheets):
        raise Refused(Problem.EMPTY)
    return [sheet for sheet in sheets if sheet.rows]


@contextmanager
def _as_file(content: bytes) -> Iterator[Path]:
    """The library tells of a password only when a file's name gives it the format."""
    ending = (
        ".xls"
        if not content.startswith(b"PK")
        else ".ods"
        if b"META-INF/manifest.xml" in content
        else ""
    )
    with TemporaryDirectory() as folder:
        path = Path(folder, "workbook" + ending)
        path.write_bytes(content)
        yield path


def likeliest_sheet(sheets: list[Sheet]) -> int:
    """The first that has rows of two cells: a workbook may begin with a cover or with notes."""
    for number, sheet in enumerate(sheets):
        if sum(len(row) - row.count("") > 1 for row in sheet.rows.values()) > 2:
            return number
    return max(range(len(sheets)), key=lambda number: len(sheets[number].rows))


def _sheet(name: str, rows: Iterable[Sequence[object]], corner: tuple[int, int] | None) -> Sheet:
    """With one empty row for each run of them, and just enough to see that there are too many."""
    top, left = corner or (0, 0)
    runs = groupby(enumerate(rows, top), key=lambda each: each[1].count("") == len(each[1]))
    kept = (each for empty, run in runs for each in islice(run, 1 if empty else None))
    return Sheet(name, {n: row[:MOST_COLUMNS] for n, row in islice(kept, MOST_LINES + 2)}, left)


def as_written(value: object) -> str:
    """A cell's value, in the page's language, where it has no format of its own.

    >>> [as_written(v) for v in (56.0, 0.1 + 0.2, 1e-05, date(1789, 7, 14), time(8, 30), True)]
    ['56', '0,3', '0,00001', '14/07/1789', '8:30', 'VRAI']
    """
    match value:
        case bool():
            return (_TRUE if value else _FALSE)()
        case float() if 1e-9 < abs(value) < 1e-4:
            return f"{value:.15f}".rstrip("0").replace(".", conventions().decimal)
        case float() if abs(value) < 1e9:  # As many figures as Excel shows.
            return f"{value:.{9 if abs(value) < 1 else 10}g}".replace(".", conventions().decimal)
        case float():
            return f"{value:.15g}".replace(".", conventions().decimal)
        case datetime() if value.time() != time():
            return f"{as_written(value.date())} {as_written(value.time())}"
        case date() if Text.language == "en":  # Its readers disagree on the order of the figures.
            return f"{value.day} {value:%B} {value.year}"
        case date():
            return unmarked(written_date(value.year, value.month, value.day))
        case time():
            return as_written(
                timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
            )
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return str(value)


def _cell(value: object) -> str:
    text = " ".join(as_written(value).split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text

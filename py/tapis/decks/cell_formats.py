"""What a workbook's numbers and dates show. Each kind of file has its own place for that."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from tapis.decks.deck import tidy
from tapis.decks.lists.rows import MOST_COLUMNS
from tapis.decks.workbooks import Place, Sheet, as_written

Apply = Callable[[str, float], str]
"""Gives a number in one of Excel's formats, or raises `ValueError`. In a page, it is numfmt."""

# Excel shows these as each computer does: a plain number, a short date, a date and a time.
_LOCAL = {"general", "@", "mm-dd-yy", "m/d/yy", "m/d/yy h:mm"}
_DAY_0 = datetime(1899, 12, 30)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


class _Format(NamedTuple):
    code: str = ""
    shown: str | None = None  # An .ods holds the text itself.


_Found = Iterator[tuple[str, Place, _Format]]


def library_for(content: bytes) -> str | None:
    """The one that `as_shown` will import."""
    reader = _reader_of(content)
    return None if reader is _ods else "xlrd" if reader is _xls else "openpyxl"


def as_shown(content: bytes, sheets: list[Sheet], apply: Apply) -> list[Sheet]:
    """A cell whose format cannot be read keeps its plain value, and is named in `unread`."""
    numbers = {sheet.name: sheet.numbers() for sheet in sheets}
    shown: dict[str, dict[Place, str]] = {name: {} for name in numbers}
    ends = {name: max(found).row + 1 for name, found in numbers.items() if found}
    # The values are in hand, and these libraries have many ways to fail on an unusual file.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        for name, place, format in _reader_of(content)(content, ends):
            if place in numbers[name]:
                with suppress(ValueError):
                    shown[name][place] = _text(numbers[name][place], format, apply)
    return [sheet.showing(shown[sheet.name]) for sheet in sheets]


def _text(value: object, format: _Format, apply: Apply) -> str:
    if format.shown is not None:
        return format.shown
    if format.code.lower() in _LOCAL:
        return as_written(value)
    return tidy(apply(format.code, _serial(value)))


def _serial(value: object) -> float:
    """
    >>> _serial(date(1989, 7, 14)), _serial(time(6)), _serial(timedelta(hours=36))
    (32703.0, 0.25, 1.5)
    """
    match value:
        case datetime():
            return _serial(value - _DAY_0)
        case date():
            return _serial(datetime.combine(value, time()))
        case time():
            return _serial(datetime.combine(_DAY_0, value))
        case timedelta():
            return value / timedelta(days=1)
    return float(str(value))


def _reader_of(content: bytes) -> Callable[[bytes, dict[str, int]], _Found]:
    if not content.startswith(b"PK"):
        return _xls
    return _ods if b"META-INF/manifest.xml" in content else _xlsx


def _xlsx(content: bytes, ends: dict[str, int]) -> _Found:
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
    for name, end in ends.items():
        for row in book[name].iter_rows(max_row=end, max_col=2 * MOST_COLUMNS):
            for cell in (cell for cell in row if cell.value is not None):
                yield name, Place(cell.row - 1, cell.column - 1), _Format(cell.number_format)


def _xls(content: bytes, ends: dict[str, int]) -> _Found:
    from xlrd import open_workbook  # type: ignore[import-untyped]

    book = open_workbook(
        file_contents=content, formatting_info=True, logfile=StringIO(), ragged_rows=True
    )
    for name, end in ends.items():
        for row, cells in enumerate(islice(book.sheet_by_name(name).get_rows(), end)):
            for column, cell in enumerate(cells):
                if code := book.format_map[book.xf_list[cell.xf_index].format_key].format_str:
                    yield name, Place(row, column), _Format(code)


def _ods(content: bytes, ends: dict[str, int]) -> _Found:
    with ZipFile(BytesIO(content)) as archive:
        tables = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
    for table in tables:
        name = table.get(f"{_TABLE}name", "")
        rows = _repeated(table.iter(f"{_TABLE}table-row"), "rows")
        for row, cells in enumerate(islice(rows, ends.get(name, 0))):
            for column, cell in enumerate(
                islice(_repeated(iter(cells), "columns"), 2 * MOST_COLUMNS)
            ):
                if (paragraph := cell.find(f"{_TEXT}p")) is not None:
                    for space in paragraph.iter(f"{_TEXT}s"):
                        space.text = " "
                    text = tidy("".join(paragraph.itertext()))
                    if text != "###":  # A column that was too narrow.
                        yield name, Place(row, column), _Format(shown=text)


def _repeated(elements: Iterator[ElementTree.Element], kind: str) -> Iterator[ElementTree.Element]:
    for element in elements:
        for _ in range(int(element.get(f"{_TABLE}number-{kind}-repeated", 1))):
            yield element

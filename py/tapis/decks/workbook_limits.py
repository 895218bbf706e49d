"""Sizes up a workbook before it is read.

The reader makes room for every cell up to the farthest one that is filled, so a small file with one
stray cell could use all of a page's memory.
"""

import re
import struct
import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from tapis.decks.problems import Problem, Refused

LARGEST_WORKBOOK = 20 * 2**20
_LARGEST_UNPACKED = 20 * 2**20
_MOST_CELLS = 2_000_000

_PICTURE = re.compile(r"(?i)\.(?:png|jpe?g|gif|emf)$")
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
_XLSB_DIMENSIONS = re.compile(rb"\x94\x01\x10(.{16})", re.DOTALL)
_XLS_DIMENSIONS = re.compile(
    rb"\x00\x02\x0e\x00(..[\0\1]\0..[\0\1]\0.[\0\1].[\0\1])\0\0", re.DOTALL
)


def check_workbook(content: bytes) -> None:
    """Refuse what is too large to read."""
    if len(content) > LARGEST_WORKBOOK:
        raise Refused(Problem.WORKBOOK_TOO_LARGE)
    try:
        cells = _zipped_cells(content) if content.startswith(b"PK") else _xls_cells(content)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise Refused(Problem.WORKBOOK_DAMAGED) from error
    if cells > _MOST_CELLS:
        raise Refused(Problem.WORKBOOK_TOO_WIDE)


def why_unreadable(content: bytes) -> Problem:
    """For a file that the reader has refused: Word's files, for one, begin like Excel's."""
    if not content.startswith(b"PK"):
        if _has_stream(content, "EncryptedPackage"):
            return Problem.WORKBOOK_PROTECTED
        is_document = _has_stream(content, "WordDocument") or _has_stream(content, "PowerPoint")
        return Problem.DOCUMENT if is_document else Problem.WORKBOOK_DAMAGED
    with ZipFile(BytesIO(content)) as archive:
        names = " ".join(archive.namelist())
        is_ods = "mimetype" in archive.namelist() and b"spreadsheet" in archive.read("mimetype")
    if is_ods or re.search(r"workbook\.(xml|bin)", names):
        return Problem.WORKBOOK_DAMAGED
    return Problem.DOCUMENT if re.search("mimetype|word/|ppt/", names) else Problem.ARCHIVE


def _has_stream(content: bytes, name: str) -> bool:
    return name.encode("utf-16-le") in content


def _zipped_cells(content: bytes) -> int:
    with ZipFile(BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if not _PICTURE.search(part.filename)]
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise Refused(Problem.WORKBOOK_PROTECTED)
        if sum(part.file_size for part in parts) > _LARGEST_UNPACKED:
            raise Refused(Problem.WORKBOOK_TOO_LARGE)
        contents = [archive.read(part) for part in parts]  # Checksums and all.
    return sum(_xlsx_cells(part) + _xlsb_cells(part) + _ods_cells(part) for part in contents)


def _xlsb_cells(sheet: bytes) -> int:
    found = _XLSB_DIMENSIONS.search(sheet[:1000]) if sheet.startswith(b"\x81\x01") else None
    _, row, _, column = struct.unpack("<4I", found[1]) if found else (0, -1, 0, 0)
    return int((row + 1) * (column + 1))


def _xlsx_cells(sheet: bytes) -> int:
    cells = _XLSX_CELL.findall(sheet)
    letters = max({column for column, _ in cells}, key=lambda c: (len(c), c), default=b"")
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return columns * max((int(row) for _, row in cells), default=0)


def _ods_cells(content: bytes) -> int:
    total = row = column = height = width = 0
    for tag in _ODS_TAG.finditer(content):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            total, row, height, width = total + height * width, 0, 0, 0
        elif tag[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value-type" in tag[2]:
                height, width = row, max(width, column)
    return total + height * width


def _xls_cells(content: bytes) -> int:
    sizes = [struct.unpack("<IIHH", found) for found in _XLS_DIMENSIONS.findall(content)]
    return sum(rows * columns for _, rows, _, columns in sizes)

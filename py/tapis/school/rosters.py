"""Reads a class list as school software exports it, or as a teacher types it.

Of each pupil it keeps the name and one e-mail address or identifier, and nothing else.
"""

import re
from collections.abc import Callable
from itertools import dropwhile, pairwise
from typing import NamedTuple

from tapis.decks.lists.decoding import as_list
from tapis.decks.lists.reading import EXCEL_HINT
from tapis.decks.lists.rows import SEPARATORS, Row, is_comment, split_rows
from tapis.decks.problems import Refused
from tapis.refusal import Refusal
from tapis.school.roster_headers import Holds, held_under, plain_words
from tapis.texts import Text

MOST_ROWS = 1000
MOST_TITLES = 20
LONGEST_NAME = 80

NO_NAME = Text(
    "Aucun nom d'élève n'a été trouvé. Écrivez-en un par ligne, ou nommez leur colonne « Nom ».",
    "No pupil's name was found. Write one on each line, or head their column “Name”.",
)
ONLY_ADDRESS = Text(
    "La ligne {n} a une adresse, mais pas de nom. Ajoutez le nom, ou retirez cette ligne.",
    "Line {n} has an address, but no name. Add the name, or remove that line.",
)
NOT_A_NAME = Text(
    "La ligne {n} est trop longue pour être un nom. Écrivez un élève par ligne.",
    "Line {n} is too long to be a name. Write one pupil on each line.",
)
TOO_LONG = Text(
    "Cette liste est bien trop longue pour une classe. Gardez-y une seule classe.",
    "This list is far too long for a class. Keep just one class in it.",
)
GARBLED = Text(
    "Les lettres de la ligne {n} sont illisibles. Collez la liste ici, ou enregistrez-la en "
    "CSV UTF-8.",
    "The letters on line {n} cannot be read. Paste the list here, or save it as UTF-8 CSV.",
)

_EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_MARKER = re.compile(r"^(?:[-–—*•◦▪●·\uf0b7]\s*|\d+\s*[-–.)]\s*|\d+\s+)+")
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?(?:er)? (?:de )?[^\W\d]+\.? (?:de )?\d{4}"
# Where a name ends, in a line that goes on with no separator.
_AFTER_NAME = re.compile(
    rf"(?: [FGMH])?(?: \(?(?:née?|né\(e\)) le| \(?born)?[ (]*(?:{_DATE})"
    rf"|{_EMAIL.pattern}|\([FGMH]\)"
)
# A lost letter, or UTF-8, a Mac's accents or another alphabet read as Windows-1252.
_GARBLED = re.compile("\ufffd|Ã[\xa1-\xbf]|â€|[a-z][Ž‚ƒˆ‡‹•]|[\xc0-\xff]{4}")
# In plain words. Page and Grade are surnames too, unless they stand alone or before a figure.
_REMARK = re.compile(
    r"\b(?:liste|lista de|list of|listado|roster|classe?|clase|groupe?|grupo|curso|annee|college"
    r"|lycee|ecole|school|colegio|total|effectif|moyenne|average|promedio|(?:edite|imprime) le"
    r"|points possible"
    r"|(?:\d+|of) (?:eleves|pupils|students|alumnos|estudiantes)|20\d\d (?:20)?\d\d$"
    r"|(?:page|grade|year|period) \d+|^(?:date|points)$|(?:student|pupil) list"
    r"|(?:ال)?(?:قايمة|لايحة|كشف|صف|قسم|فصل|مدرسة|مجموع))\b"
)
_NOT_A_PERSON = re.compile(
    r"(?i)[fgmh]|filles?|gar[çc]ons?|f[ée]minin|masculin|(?:fe)?male|boy|girl|hombre|mujer|femenino"
    r"|masculino|ذكر|أنثى|oui|non|yes|no|s[íi]|pr[ée]sente?|absente?|[ei][nx]terne|demi-pension.*"
    r"|mme|mlle|mrs?|miss|ms|student|[ée]tudiant|[ée]l[èe]ve|(?:group|grup|class|clase).*"
)
_SURNAME_THEN_NAME = re.compile(r"\S*[A-ZÀ-Þ]{2}\b.* [A-ZÀ-Þ][a-zß-ÿ]")


class Listed(NamedTuple):
    name: str
    identifier: str = ""  # An e-mail address, or else what the school's software calls the pupil.


def read_roster(text: str) -> list[Listed]:
    r"""
    >>> read_roster("Classe 5B\nPrénom;Nom;Né(e) le;Courriel\nLi;Zhou;03/04/2014;li@example.org")
    [Listed(name='Li Zhou', identifier='li@example.org')]
    """
    header, rows = _split_header(_rows(text))
    holds = [held_under(cell) for cell in header]
    columns = _named_columns(holds, rows)
    if not columns:
        rows = _without_titles(rows)
        columns = _likely_columns(holds, rows)
    identifiers, pupils = _identifiers(holds, rows), []
    for row, identifier in zip(rows, identifiers, strict=True):
        name = _name(row, columns)
        if len(name) > LONGEST_NAME:
            raise Refusal(NOT_A_NAME.filled(n=row.line))
        if _GARBLED.search(name):
            raise Refusal(GARBLED.filled(n=row.line))
        is_total = len(row.filled) == 1 and _is_remark(_AFTER_NAME.split(row.filled[0])[0])
        if name and (identifier or not (is_total or _is_remark(name))):
            pupils.append(Listed(name, identifier))
        elif columns and "@" in identifier:
            raise Refusal(ONLY_ADDRESS.filled(n=row.line))
    if not pupils:
        raise Refusal(NO_NAME)
    return pupils


def _rows(text: str) -> list[Row]:
    try:
        text = as_list(text.replace("\ufeff", ""))
    except Refused as error:
        raise Refusal(TOO_LONG) from error
    if "\n" not in text.strip():
        text = _unfolded(text)
    lines = [line for line in text.split("\n") if line.strip(' \t;,"')]
    if len(lines) > MOST_ROWS:
        raise Refusal(TOO_LONG)
    bare = [re.sub(r'"[^"]*"|^\d+ [-–] ', "q", line) for line in lines[-100:]]
    names = ("tab", "semicolon", "bar", "comma", "spaces", "dash")
    cuts = {name: sum(bool(re.search(SEPARATORS[name], line)) for line in bare) for name in names}
    separator = next((name for name in names if 2 * cuts[name] > max(cuts.values())), "none")
    rows = split_rows(text, separator, in_columns=True)
    return [r for r in rows if not (is_comment(r) or EXCEL_HINT.match(r.source))]


def _unfolded(line: str) -> str:
    """A whole class on one line, as in the recipients of an e-mail."""
    sign = ";" if ";" in line else ","
    pieces = [piece.strip() for piece in re.findall(rf'(?:"[^"]*"|[^{sign}])+', line.strip())]
    is_class = len(pieces) > 2 or all(" " in piece for piece in pieces)
    if is_class and all(_is_person(piece) and not held_under(_name_in(piece)) for piece in pieces):
        return "\n".join(piece.replace('"', "") for piece in pieces).replace(",", " ")
    return line


def _split_header(rows: list[Row]) -> tuple[tuple[str, ...], list[Row]]:
    """The names of the columns, if there are any, and the rows below them."""
    scores = [_header_words(rows, n) for n in range(min(len(rows), MOST_TITLES))]
    if not any(scores):
        return (), rows
    best = rows[scores.index(max(scores))]
    header = best.cells
    below = [row for row in rows if row.line > best.line and row.filled != best.filled]
    if len(header) == 1:  # Its rows may be `Surname, Name`.
        return (), below
    below = [_with_comma_in_name(row, len(header)) for row in below]
    first = next(n for n, cell in enumerate(header) if cell)
    starts = [n for n, cell in enumerate(header) if cell == header[first]]
    if len(starts) > 1 and best.filled == best.filled[: len(best.filled) // len(starts)] * len(
        starts
    ):
        blocks = [slice(*ends) for ends in pairwise([*starts, None])]  # Lists side by side.
        return header[blocks[0]], [r._replace(cells=r.cells[b]) for b in blocks for r in below]
    return header, below


def _header_words(rows: list[Row], number: int) -> int:
    """How many kinds of column a row names. One word is not enough in a row like its neighbour."""
    row, above, below = rows[number], rows[number - 1 : number], rows[number + 1 : number + 2]
    if _EMAIL.search(row.source) or any(re.fullmatch(rf"\d+|{_DATE}", c) for c in row.cells[:2]):
        return 0
    cells = [cell for cell in row.filled if not re.search(r"^\d|\D \d+$", cell)]  # « Élève 2 ».
    found = {*map(held_under, cells)} - {None, Holds.ANOTHER_PERSON}
    is_a_value = any(held_under(cell) for r in below for cell in {*r.cells} & {*cells})  # Student.
    is_amid = any(len(r.filled) == len(row.filled) > 1 and r.line + 1 == row.line for r in above)
    if len(found) == 1 and (is_a_value or is_amid):
        return 0
    return len(found) if len(row.filled) > 1 or found - {Holds.EMAIL, Holds.IDENTIFIER} else 0


def _with_comma_in_name(row: Row, width: int) -> Row:
    """`Arnaud, Inès,5B` has a cell too many, if nobody put the name in quotes."""
    if len(row.cells) == width + 1 and row.source.count(", ") == 1 < row.source.count(","):
        return next(split_rows(row.source.replace(", ", " "), "comma"))._replace(line=row.line)
    return row


def _named_columns(holds: list[Holds | None], rows: list[Row]) -> list[int]:
    at = {
        held: n
        for n, held in reversed([*enumerate(holds)])
        if held and _mostly(_name_in, _column(rows, n))
    }
    parts = [Holds.FIRST_NAME, Holds.SURNAME, Holds.SECOND_SURNAME]
    if not (Holds.FIRST_NAME in at and Holds.SURNAME in at):
        parts.append(Holds.NAME)
    columns = sorted(at[part] for part in parts if part in at)
    return [at[Holds.WHOLE_NAME]] if len(columns) < 2 and Holds.WHOLE_NAME in at else columns


def _without_titles(rows: list[Row]) -> list[Row]:
    """Nor a header in other words than ours: text alone, above figures or addresses."""

    def has_figures(row: Row) -> bool:
        return bool(re.search(r"[\d@]", row.source))

    def is_title(row: Row) -> bool:
        names = [*filter(None, map(_name_in, row.filled))]
        is_class = len(row.filled) == 1 and re.match(r"#|\S*\d|CP\b", "".join(names) or "#")
        is_narrow = len(names) < 3 or len(row.filled) < len(rows[-1].filled)
        is_remark = is_narrow and any(map(_is_remark, names[:1]))
        return bool(is_class or is_remark) and not _EMAIL.search(row.source)

    rows = list(dropwhile(is_title, rows))
    top = next((n for n, row in enumerate(rows) if len(row.filled) > 1), 0)
    is_apart = top and rows[top].line > rows[top - 1].line + 1
    if is_apart and top <= 3 and all(len(row.filled) > 1 for row in rows[top:]):
        rows = rows[top:]
    is_wide = len(rows) > 2 and len(rows[0].filled) >= max(len(row.filled) for row in rows) > 1
    is_header = is_wide and not has_figures(rows[0]) and all(map(has_figures, rows[1:]))
    return rows[is_header:]


def _is_remark(text: str) -> bool:
    """A title or a total."""
    return ":" in text or bool(_REMARK.search(" ".join(plain_words(text))))


def _likely_columns(holds: list[Holds | None], rows: list[Row]) -> list[int]:
    """With no header: the first column of names, and the next unless it is something else."""

    def has_names(column: int) -> bool:
        cells = _column(rows, column)
        is_other = holds[column : column + 1] == [Holds.ANOTHER_PERSON]
        # A group or an option comes back often. A surname may, but less.
        is_repeated = (
            width > 1
            and len(cells) > 3
            and 4 * sum(cells.count(c) > 1 for c in cells) > 3 * len(cells)
        )
        return not (is_other or is_repeated) and _mostly(_is_person, cells)

    width = max((len(row.cells) for row in rows), default=0)
    found = [column for column in range(width) if has_names(column)]
    plain = [n for n in found if not _mostly(_has_digit, _column(rows, n))]
    columns = (plain or found[:1])[:2]
    if len(columns) == 2:
        one, other = (_column(rows, column) for column in columns)
        has_two_people = len(rows) > 2 and all(" " in cell for cell in one + other)
        if columns[1] > columns[0] + 1 or has_two_people or _mostly(_SURNAME_THEN_NAME.match, one):
            return columns[:1]
    return columns


def _identifiers(holds: list[Holds | None], rows: list[Row]) -> list[str]:
    """One kind for the whole class, as Moodle wants: the fullest column, addresses first."""
    found = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        held = holds[column] if column < len(holds) else None
        cells = ["".join(row.cells[column : column + 1]) for row in rows]
        if held is not Holds.ANOTHER_PERSON:
            found.append([match[0] if (match := _EMAIL.search(c)) else "" for c in cells])
    for column in (n for n, held in enumerate(holds) if held is Holds.IDENTIFIER):
        cells = ["".join(row.cells[column : column + 1]) for row in rows]
        filled = [cell for cell in cells if cell]
        if filled != [str(n + 1) for n in range(len(filled))]:  # Not the numbers of the rows.
            found.append(["" if re.fullmatch(f"-|{_DATE}", cell) else cell for cell in cells])
    return max(found, key=lambda cells: len({*cells} - {""}), default=[])


def _name(row: Row, columns: list[int]) -> str:
    parts = [_name_in(cell) for column in columns for cell in row.cells[column : column + 1]]
    whole = max(parts, key=len, default="")
    if " " in whole and all(f" {part} " in f" {whole} " for part in parts):
        return whole  # "Name" holds all of it, beside "First name".
    return " ".join(filter(None, parts))


def _name_in(cell: str) -> str:
    """
    >>> _name_in("12. Arnaud, Inès <ines@example.org>"), _name_in("03/04/2014")
    ('Arnaud Inès', '')
    """
    name = _MARKER.sub("", _AFTER_NAME.split(cell, maxsplit=1)[0])
    name = " ".join(re.sub('[,،"]', " ", name).split()).strip(" <(-–—;")
    return name if any(map(str.isalpha, name)) else ""


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, _name_in(cell)))


def _is_person(cell: str) -> bool:
    return bool(_name_in(cell)) and not _NOT_A_PERSON.fullmatch(cell)


def _column(rows: list[Row], column: int) -> list[str]:
    return [cell for row in rows for cell in row.cells[column : column + 1] if cell]


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

"""Finds what only labels a list's pairs: a second row of headers, a column of levels or units."""

import re
from itertools import groupby

from tapis.decks.lists.headings import NUMBER, more_headers
from tapis.decks.lists.reading import Cut, Remark
from tapis.decks.lists.rows import Row

_WORDS = (
    r"niveau|level|nivel|lvl|unit[ée]?|unidad|le[çc]on|lesson|lecci[óo]n|lektion|chap(?:itre|ter)?"
    r"|cap[íi]tulo|kapitel|semaine|week|semana|s[ée]quence|s[ée]rie|module|m[óo]dulo|p[ée]riode"
    r"|th[èe]me|tema|topic|cat[ée]gorie|category|categor[íi]a|section|page|p[áa]gina|group[e]?|grupo"
    r"|liste?|lista|tags?|deck|hsk|jlpt|cefr|cecrl?|(?:ال)?(?:مستوى|وحدة|درس)"
)
_HEADER = re.compile(rf"(?i)(?:\w+[ _])?(?:{_WORDS})(?:[ _]\w+°?)?|n[°ºo]\.?|id|#|rang|rank")
_LABEL = re.compile(rf"(?i)(?:(?:{_WORDS}|[a-z])\W{{0,2}})?\d{{1,4}}(?:[.-]\d+)?[a-z+]?")


def without_labels(cut: Cut) -> Cut:
    body = [row for row in cut.rows if row.line not in cut.aside]
    header = cut.first if cut.first and cut.aside.get(cut.first.line) is Remark.HEADER else None
    if found := more_headers(header, body):  # A long list may repeat them on each page.
        lines = {row.line: Remark.HEADER for row in body for top in found if row.cells == top.cells}
        cut, header = cut._replace(aside=cut.aside | lines), header or found[0]
        body = [row for row in body if row.line not in lines]
    rows = [row for row in body if len(row.filled) > 1]
    used = [n for n in range(max((len(r.cells) for r in rows), default=0)) if any(_column(rows, n))]
    full = [n for n in used if 2 * sum(map(bool, _column(rows, n))) >= len(rows)]

    repeats = {n for n in full if len({*_column(rows, n)}) <= 0.75 * len(rows)}
    faces, labels = list[int](), set[int]()
    for column in used:
        later = sorted((n for n in full if n > column), key=repeats.__contains__)
        others = [_column(rows, n) for n in [*faces, *later][:2]]
        name = "".join(header.cells[column : column + 1]) if header else ""
        if len(faces) < len(others) == 2 and _are_labels(
            name, _column(rows, column), others, faces
        ):
            labels.add(column)
        elif column in full:
            faces.append(column)
    return cut._replace(labels=frozenset(labels))


def _are_labels(name: str, cells: list[str], others: list[list[str]], before: list[int]) -> bool:
    """They repeat where the two other columns do not. After a face, they may be its answers."""
    filled = [*filter(None, cells)]
    kinds, are_codes = len({*filled}), all(map(_LABEL.fullmatch, filled))
    if _HEADER.fullmatch(name):
        return are_codes or kinds < len(cells)
    others_vary = all(len({*other}) > max(kinds, 0.75 * len(other)) for other in others)
    if not others_vary or all(map(NUMBER.fullmatch, others[0])):
        return False
    if before or are_codes:
        return are_codes and not (before and any(map(str.isdigit, filled)))
    # A word with several meanings comes back too, but less.
    return len(cells) > 3 and min(2 * len([*groupby(filled)]), 5 * kinds) <= len(cells)


def _column(rows: list[Row], column: int) -> list[str]:
    return ["".join(row.cells[column : column + 1]) for row in rows]

"""Tells what stands above a list from the list itself: titles, and the names of the columns."""

import re
from collections import Counter
from unicodedata import name

from tapis.decks.lists.rows import Row

MOST_TITLES = 8
_ANY_LANGUAGE = (
    "fran[çc]ais|french|anglais|english|allemand|german|deutsch|espagnol|spanish|español|italien"
    "|italian|latin|fr|en|n°|id|#|recto|verso|face|question|d[ée]finition|op[ée]ration"
)
# Each language apart: "pays ; country" is a pair to learn, and "pays ; capitale" a header.
COLUMN_NAMES = [
    re.compile(rf"(?:{_ANY_LANGUAGE}|{words})s?(?:[ _]?[12ab])?(?: ?:)?", re.IGNORECASE)
    for words in (
        "carte|colonne|r[ée]ponse|mot|terme|traduction|pays|capitale|calcul|r[ée]sultat|nom|valeur",
        "front|back|side|card|column|answer|word|term|translation|meaning|country|capital|sum"
        "|result|name|value",
    )
]
TITLE_WORD = re.compile(
    r"\b(?:vocabul|list|semaine|week|leçon|lesson|chap|unit|th[èe]me|memory|export)", re.IGNORECASE
)
NUMBER = re.compile(r"[-−+]?\d[\d ,./]*%?")


def count_titles(rows: list[Row]) -> int:
    """How many rows at the top are titles: those that are no pair, above a list of pairs."""
    for above, row in enumerate(rows[:MOST_TITLES]):
        # Above column names, and set apart from them, a title may hold a separator too.
        apart = above and row.line > rows[above - 1].line + 1
        if apart and _names_columns(row) and not any(map(_names_columns, rows[:above])):
            return above
    lines = {row.line for row in rows}
    alone = [_is_no_pair(row, apart=row.line + 1 not in lines) for row in rows]
    titles = alone.index(False) if False in alone else 0
    below = alone[titles:]
    mostly_pairs = below.count(False) >= max(2, 3 * below.count(True))
    return titles if mostly_pairs and titles <= MOST_TITLES else 0


def count_above_header(rows: list[Row]) -> int:
    """How many narrower rows stand above the header of a wide table."""
    widths = [len(row.filled) for row in rows[:MOST_TITLES]]
    above = widths.index(max(widths)) if rows else 0
    return above if above and widths[above] > 2 and is_header(rows[above:]) else 0


def is_header(rows: list[Row]) -> bool:
    """Whether the first row names the columns, or is plain words over two that are not."""
    if has_worded_header(rows) or has_header(rows):
        return True
    is_wide = bool(rows) and len(rows[0].filled) > 2
    return is_wide and not re.search(r"\d", rows[0].source) and _unlike_columns(rows) > 1


def has_header(rows: list[Row]) -> bool:
    """Whether the first row names the columns: by the usual words, or by words above numbers."""
    if len(rows) < 2:
        return False
    first, *rest = rows
    if first.filled == ["Face 1", "Face 2"]:
        return True
    if _names_columns(first):
        return not _names_columns(rest[0])  # A list of languages is a list.
    if len(rest) < 3 or len(first.filled) < 2 or any(map(str.isdigit, "".join(first.cells))):
        return False
    columns = zip(*(row.cells for row in rest), strict=False)
    return any(all(map(NUMBER.fullmatch, column)) for column in columns)


def has_worded_header(rows: list[Row]) -> bool:
    """Whether the first row names the columns in phrases, or alone, or by its capitals."""
    if not rows:
        return False
    first, *rest = rows
    if _is_in_column_words(first):
        return not any(map(_is_in_column_words, rest[:1]))
    return len(first.filled) > 2 and len(rest) > 2 and _only_one_in_capitals(first, rest)


def more_headers(header: Row | None, rows: list[Row]) -> list[Row]:
    """The first rows, where they name the columns twice. A list of languages goes on doing so."""
    if header is None:
        is_twice = len(rows) > 3 and _names_columns(rows[0]) and more_headers(rows[0], rows[1:])
        return rows[:2] if is_twice else []
    if len(rows) < 2 or len(rows[0].filled) < 2 or _names_a_column(rows[1].filled[0]):
        return []
    first, cells = rows[0], rows[0].filled
    repeats = all(
        top.casefold() in (cell.casefold(), *re.findall(r"\w+", cell.casefold()))
        for top, cell in zip(header.cells, first.cells, strict=False)
        if cell
    )
    explains = all(cell[0] in "([" for cell in cells) and rows[1].filled[0][0] not in "(["
    is_a_word = len(cells) == len(" ".join(cells).split()) == 2 and not _names_columns(first)
    names = 2 * sum(map(_names_a_column, cells)) > len(cells) and not is_a_word
    return [first] if repeats or explains or names else []


def _names_a_column(cell: str) -> bool:
    """Such as "fr", or "British English". After an article, it is a word to learn."""
    if re.match(r"(?i)(l[ea]|les|une?|the|an?) |l\W", cell):
        return False
    is_code = re.fullmatch(r"(?i)(fr|en|es|de)([-_]\w\w)?", cell)
    return bool(is_code) or any(map(_is_column_word, re.findall(r"\w+", cell)[:3]))


def may_be_header(rows: list[Row]) -> bool:
    """Whether the first row is unlike the others, or has a column's name in each of its cells."""
    if not rows or len(rows[0].filled) < 2:
        return False
    first, *rest = rows
    if _has_column_words(first):
        return not any(map(_has_column_words, rest[:3]))
    is_wide = len(first.filled) > 2
    if _unlike_columns(rows) or (is_wide and any(map(_is_column_word, first.filled))):
        return True
    return len(rest) > 2 and _only_one_in_capitals(first, rest)


def _unlike_columns(rows: list[Row]) -> int:
    """In how many columns nearly every cell is of one kind, and the first of another."""
    unlike = 0
    for top, *below in zip(*(row.cells for row in rows[:30]), strict=False):
        for kind, count in Counter(map(_kind, below)).most_common(1):
            unlike += bool(top) and kind != _kind(top) and count >= max(3, 0.9 * len(below))
    return unlike


def _kind(cell: str) -> str:
    """With digits, or else in which script."""
    letter = next(filter(str.isalpha, cell), "")
    if re.search(r"\d", cell) or not letter:
        return "figures" if cell else ""
    script = name(letter, " ").split(" ")[0]
    return "CJK" if script.endswith(("GANA", "KANA")) else script


def _has_column_words(row: Row) -> bool:
    words = [re.findall(r"\w+", cell) for cell in row.filled]
    return max(map(len, words)) > 1 and all(any(map(_is_column_word, cell)) for cell in words)


def _is_column_word(word: str) -> bool:
    return len(word) > 2 and any(names.fullmatch(word) for names in COLUMN_NAMES)


def _only_one_in_capitals(first: Row, rest: list[Row]) -> bool:
    """Each of its cells begins with a capital, over at least one column that has none."""
    if not all(cell[0].isupper() for cell in first.filled):
        return False
    columns = zip(*(row.cells for row in rest[:20]), strict=False)
    alike = any(all(cell[0].isupper() for cell in row.filled) for row in rest[:20])
    return not alike and any(all(cell[:1].islower() for cell in column) for column in columns)


def _is_no_pair(row: Row, apart: bool) -> bool:
    """It has one cell, or else it is a phrase such as "Vocabulary, week 3"."""
    if len(row.filled) == 1:
        return True
    if len(" ".join(row.filled).split()) < 3:
        return False
    dated = any(map(str.isdigit, row.source))
    return row.source.startswith("#") or bool(TITLE_WORD.search(row.source) and (apart or dated))


def _names_columns(row: Row) -> bool:
    cells = {cell.casefold() for cell in row.cells}
    return any(sum(bool(names.fullmatch(cell)) for cell in cells) > 1 for names in COLUMN_NAMES)


def _is_in_column_words(row: Row) -> bool:
    cells = {cell.casefold() for cell in row.filled}
    return any(sum(_is_made_of(names, cell) for cell in cells) > 1 for names in COLUMN_NAMES)


def _is_made_of(names: re.Pattern[str], cell: str) -> bool:
    """Such as "recto", or "mot en anglais"."""
    words = [word for word in re.split(r"[ ()]+", cell) if word not in ("", "in", "de", "du")]
    return bool(names.fullmatch(cell) or (words and all(map(names.fullmatch, words))))

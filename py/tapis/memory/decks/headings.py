"""Tells what stands above a list from the list itself: titles, and the names of the columns."""

import re

from tapis.memory.decks.rows import Row

MOST_TITLES = 8
COLUMN_NAME = re.compile(
    r"""(?:
      recto|verso|front|back|face|side|carte|card|colonne|column|gauche|droite|left|right
    | question|r[ée]ponse|answer|mot|word|terme?|d[ée]finition|traduction|translation|meaning
    | pays|country|capitale?|calcul|op[ée]ration|sum|r[ée]sultat|result|nom|name|valeur|value
    | fran[çc]ais|french|anglais|english|allemand|german|deutsch|espagnol|spanish|español
    | italien|italian|latin|fr|en|n°|id|\#
    )s?(?:[ _]?[12ab])?(?:\ ?:)?""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBER = re.compile(r"[-−+]?\d[\d ,./]*%?")


def count_titles(rows: list[Row]) -> int:
    """How many rows at the top are titles: those with one cell, above a list of pairs."""
    for above, row in enumerate(rows[:MOST_TITLES]):
        # Above column names, and set apart from them, a title may hold a separator too.
        apart = above and row.line > rows[above - 1].line + 1
        if apart and _names_columns(row) and not any(map(_names_columns, rows[:above])):
            return above
    alone = [len(row.filled) == 1 for row in rows]
    titles = alone.index(False) if False in alone else 0
    below = alone[titles:]
    mostly_pairs = below.count(False) >= max(2, 3 * below.count(True))
    return titles if mostly_pairs and titles <= MOST_TITLES else 0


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


def _names_columns(row: Row) -> bool:
    return sum(bool(COLUMN_NAME.fullmatch(cell)) for cell in row.cells) >= 2

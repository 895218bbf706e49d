"""Tables as CSV, the way a spreadsheet in the page's language reads them."""

import csv
import io
import re
from collections.abc import Iterable

from tapis.languages import unmarked
from tapis.texts import Computed, conventions

SEPARATOR = Computed(lambda: ";" if conventions().decimal == "," else ",")
FORMULA = re.compile(r"^(?='*[=+\-@])|(?<=[,;])(?='*=)")
"""Where an apostrophe keeps a text from running as a formula, with either separator."""


def as_csv(rows: Iterable[Iterable[str | float]]) -> str:
    """
    >>> as_csv([["=1+1", 3, -0.5]]).rstrip()
    '"\\'=1+1";"3";"-0,5000"'
    """
    file = io.StringIO()
    writer = csv.writer(file, delimiter=SEPARATOR(), quoting=csv.QUOTE_ALL)
    writer.writerows(map(_written, row) for row in rows)
    return file.getvalue()


def _written(cell: str | float) -> str:
    if isinstance(cell, float):
        return f"{cell:.4f}".replace(".", conventions().decimal)
    return FORMULA.sub("'", unmarked(cell)) if isinstance(cell, str) else str(cell)

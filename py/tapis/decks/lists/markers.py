"""Removes the bullets or numbers of a list from a word processor."""

import re
from collections.abc import Callable

from tapis.decks.lists.rows import (
    DECLARED,
    SAMPLE_LENGTH,
    SPACE,
    in_prose,
    likely_separators,
)

BULLET = re.compile(rf"^{SPACE}*+[•◦▪●\uf0b7]{SPACE}+(?=\S)", re.MULTILINE)
# These may also begin a face: "- 5", "1. Januar". They are markers only in lines like `a - b`.
SIGN = re.compile(rf"^{SPACE}*+[-*]{SPACE}+(?=[^\W\d])", re.MULTILINE)
NUMBER = re.compile(rf"^{SPACE}*+(\d{{1,4}})[.)]{SPACE}+(?=\S)", re.MULTILINE)


def without_markers(
    text: str, separators: Callable[[str], list[str]] = likely_separators
) -> tuple[str, int | None]:
    r"""The list, and the first line that lost a marker.

    >>> without_markers("Animals\n1. chien - dog\n2. chat - cat")
    ('Animals\nchien - dog\nchat - cat', 2)
    """
    sample = text.lstrip()[:SAMPLE_LENGTH]
    lines = sum(bool(line.strip()) for line in sample.split("\n"))
    for marker in () if DECLARED.match(sample) else (BULLET, SIGN, NUMBER):
        found = marker.findall(sample)
        if len(found) < 2 or 2 * len(found) <= lines:
            continue
        if marker is NUMBER and [*map(int, found)] != [*range(1, len(found) + 1)]:
            continue
        if marker is BULLET or in_prose(separators(marker.sub("", sample))[0]):
            first = next(marker.finditer(text))
            return marker.sub("", text), text.count("\n", 0, first.start()) + 1
    return text, None

"""The pairs that an author saw in a list, as one short text. A better reader cannot change them.

Its first line is a sign. Each other is a pair: the number of its line in the list, then its two
faces after tabs, unless that line is exactly the two with the sign between them.
"""

import re
from collections import Counter
from functools import lru_cache

from tapis.decks.deck import LONGEST_FACE, MOST_PAIRS, Face, Pair

FORM = re.compile(
    rf".+\n(?:\d{{1,9}}(?:(?:\t[^\t\n]{{1,{LONGEST_FACE}}}){{2}})?\n){{0,{MOST_PAIRS}}}+"
)


def write_seen(pairs: dict[int, Pair], text: str) -> str:
    r"""
    >>> write_seen({1: (Face("a"), Face("b")), 3: (Face("c"), Face("d"))}, 'a = b\n\n"c" = d')
    ' = \n1\n3\tc\td\n'
    """
    lines = dict(enumerate(text.split("\n"), 1))
    texts = [(n, one.text, other.text) for n, (one, other) in pairs.items()]
    signs = Counter(lines.get(n, "")[len(one) : -len(other)] for n, one, other in texts)
    sign = max(filter(None, signs), key=signs.__getitem__, default=";")
    return f"{sign}\n" + "".join(
        f"{n}\n" if lines.get(n, "").split(sign) == [one, other] else f"{n}\t{one}\t{other}\n"
        for n, one, other in texts
    )


@lru_cache(maxsize=4)
def read_seen(seen: str, text: str) -> dict[int, Pair]:
    (sign, *rows, _), lines = seen.split("\n"), dict(enumerate(text.split("\n"), 1))
    pairs = {}
    for number, *written in (row.split("\t") for row in rows):
        faces = written or lines.get(int(number), "").split(sign)
        if all(0 < len(face) <= LONGEST_FACE for face in faces):
            pairs[int(number)] = Face(faces[0]), Face(faces[-1])
    return pairs

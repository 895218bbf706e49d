"""Finds the unusual signs that a list may have between its faces."""

import re
from collections import Counter
from unicodedata import category

LONGEST_SIGN = 10
# A run of signs between two texts. Brackets, quotes and a sentence's end belong to a face.
_SIGNS = re.compile(r"""(?:[^\w\s'’"“”«»()\[\]{}.…!?¿¡。！？]|_)+""")
_IN_FACES = set("-‐+−×÷*&%@#·_")


def repeated_signs(text: str, also: str = "") -> list[str]:
    """The runs of signs that could separate faces, the commonest first."""
    runs = Counter(_SIGNS.findall(text))
    runs |= Counter({sign: text.count(sign) for sign in also})
    return [run for run, _ in runs.most_common(20) if _may_separate(run)]


def _may_separate(run: str) -> bool:
    """Punctuation and mathematical signs may, but not an emoji, an accent or a lone hyphen."""
    signs = all(category(sign) in ("Po", "Pd", "Pc", "Sm", "Cc") for sign in run)
    return signs and len(run) <= LONGEST_SIGN and run not in _IN_FACES

"""Lays texts out on cards: as large as they fit, in sizes that stay close, and no word chopped.

Lengths are in card heights. `width_of` gives the width of a text whose letters have a size of 1.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category

from tapis.texts import NO_BREAK

LINE_HEIGHT = 1.15
_MARGIN = 0.06
_LARGEST = 0.42
_STEP = 0.93
_LEEWAY = 0.88  # Slightly smaller letters read better than a hyphen.
_SPREAD = 1.4  # The largest letters on a table, over the smallest.
# What stays on one line: a short sum, French punctuation, and large numbers.
_SHORT_SUM = re.compile(r"[\d +\-−–×x*÷/:=,.%]{1,12}")
_TIED = re.compile(r" (?=[!?;:»])|(?<=«) |(?<=\d) (?=\d{3}\b)")
# A word and the space after it. A line may end after any Chinese or Japanese character.
_IDEOGRAPH = "\u3041-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?:[{_IDEOGRAPH}][、。，！？ー]*|[^ {_IDEOGRAPH}]+) ?")
_LONG_WORD = re.compile(r"[^\W\d_]{15,}")
_VOWELS = "aeiouyàâäáãåæéèêëîïíìôöóòõœøùûüúαεηιουωаеёиоуыэюя"
# A syllable begins with one consonant, or with a group that is said as one.
_SYLLABLE = re.compile(
    rf"(?:sch|[cpst]hr?|gn|ck|qu|[bcfgp][lr]|[dtv]r|[^\W\d_{_VOWELS}])(?=[{_VOWELS}])",
    re.IGNORECASE,
)

Measure = Callable[[str], float]


class Lettering(NamedTuple):
    lines: tuple[str, ...]
    size: float


def shape_for(texts: list[str], width_of: Measure) -> float:
    """A card's width over its height: square for short texts, wider for words."""
    widest = max(map(width_of, texts), default=0)
    return 1 if widest <= 3.2 else 1.3 if widest <= 5 else 1.5


def letter(texts: list[str], width_of: Measure, shape: float, whole: float = 8) -> list[Lettering]:
    """A word is hyphenated if it needs letters well under 1 / `whole` of the card's width.

    >>> [card.lines for card in letter(["un million", "12 × 12"], lambda t: 0.6 * len(t), 1)]
    [('un', 'million'), ('12\\xa0×\\xa012',)]
    """
    smallest_whole = shape / whole
    cards = [_fit(text, width_of, shape, _LARGEST, smallest_whole) for text in texts]
    limit = max(_SPREAD * min((card.size for card in cards), default=0), smallest_whole)
    return [
        card if card.size <= limit else _fit(text, width_of, shape, limit, smallest_whole)
        for text, card in zip(texts, cards, strict=True)
    ]


def with_soft_hyphens(text: str) -> str:
    """For a text that the browser lays out: where its longest words may be hyphenated.

    >>> with_soft_hyphens("une anticonstitution").replace("\N{SOFT HYPHEN}", "|")
    'une anti|cons|ti|tu|tion'
    """

    def marked(word: re.Match[str]) -> str:
        places = [0, *_syllables(word[0]), None]
        return "\N{SOFT HYPHEN}".join(word[0][start:end] for start, end in pairwise(places))

    return _LONG_WORD.sub(marked, text)


def _syllables(word: str) -> list[int]:
    """Where a syllable begins, three letters or more from each end."""
    return [at for found in _SYLLABLE.finditer(word) if 3 <= (at := found.start()) <= len(word) - 3]


def _fit(
    text: str, width_of: Measure, shape: float, size: float, smallest_whole: float
) -> Lettering:
    tied = text.replace(" ", NO_BREAK) if _SHORT_SUM.fullmatch(text) else _TIED.sub(NO_BREAK, text)
    words, room = _WORD.findall(tied), shape - 2 * _MARGIN
    widest = max((width_of(word.rstrip(" ")) for word in words), default=0) or 1
    stays_whole = _is_number(tied) or room / widest >= _LEEWAY * smallest_whole
    size = min(size, room / widest if stays_whole else smallest_whole)
    while True:
        lines = _wrap(words, width_of, room / size + 1e-6)
        if len(lines) * LINE_HEIGHT * size <= 1 - 2 * _MARGIN:
            return Lettering(lines, size)
        size *= _STEP


def _is_number(text: str) -> bool:
    return len(text) <= 16 and not any(map(str.isalpha, text))


def _wrap(words: list[str], width_of: Measure, room: float) -> tuple[str, ...]:
    lines, used, space = [""], 0.0, width_of(" ")
    for word in words:
        bare = word.rstrip(" ")
        if used and used + width_of(bare) > room:
            lines.append("")
            used = 0
        while width_of(bare) > room and len(bare) > 1:
            lines[-1], bare = _cut(bare, width_of, room)
            lines.append("")
        lines[-1] += bare + " " * word.endswith(" ")
        used += width_of(bare) + space * word.endswith(" ")
    return tuple(line.rstrip(" ") for line in lines)


def _cut(word: str, width_of: Measure, room: float) -> tuple[str, str]:
    """A line's worth of a word, and the rest: at its own hyphen, at a syllable, or anywhere."""
    own = [found.end() for found in re.finditer(r"(?<=\w)[-/'’](?=\w)", word) if found.start() > 1]
    anywhere = [at for at in range(1, len(word)) if category(word[at])[0] not in "MC"]
    even = len(word) / (width_of(word) // room + 1)
    for places in (own, _syllables(word), anywhere):
        for at in sorted(places, key=lambda at: abs(at - even - 0.5)):
            is_in_word = word[at - 1].isalpha() and word[at].isalpha() and word[at] < "\u0590"
            if width_of(start := word[:at] + "-" * is_in_word) <= room:
                return start, word[at:]
    return word[0], word[1:]

"""Marks a typed answer as a fair teacher would."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import product
from unicodedata import combining, normalize

from tapis.decks.deck import tidy

_MOST_BRACKETS = 4
_SAME = str.maketrans(
    dict.fromkeys("’‘ʼ`´′", "'")
    | dict.fromkeys("‐‑–—−", "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("¿¡\u061c\u200e\u200f\ufe0f\u0640", "")
    | {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "…": "..."}
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)
_STROKED = str.maketrans("łøđı", "lodi")
_SPACED = r"[^\W\d_\u3040-\u9fff]"  # A letter of a script that parts its words.
_IDLE_SPACE = re.compile(rf"(?<!{_SPACED}) | (?!{_SPACED})")
_OR = re.compile(r"(?:[;；؛]|(?<!\d) / |(?<=[^\W\d]{2})/(?=[^\W\d]{2,}$))(?![^(\[]*[)\]])")
_OPTIONAL = re.compile(r"(\([^()+×*=\d]+\)|\[[^\[\]+×*=\d]+\])")  # Not the brackets of a sum.


class Verdict(StrEnum):
    RIGHT = "right"
    ALMOST = "almost"
    WRONG = "wrong"


def spellings(answer: str) -> list[str]:
    """Every way to give an answer of the list.

    >>> spellings("(to) run ; jog")[3:]
    ['(to) run', 'to run', 'run', 'jog']
    """
    found = []
    for choice in dict.fromkeys([answer, *_OR.split(answer)]):
        pieces = _OPTIONAL.split(choice, _MOST_BRACKETS)
        ways = [(p, p[1:-1], "") if n % 2 else (p,) for n, p in enumerate(pieces)]
        found += [tidy("".join(way)) for way in product(*ways)]
    return [spelling for spelling in dict.fromkeys(found) if spelling]


def mark(typed: str, accepted: Iterable[str], strict: bool = False) -> Verdict:
    """
    >>> [mark(typed, ["l’œuf"]).value for typed in ("L' oeuf.", "l'oef", "le bœuf")]
    ['right', 'almost', 'wrong']
    """
    given, wanted = _plain(typed, strict), {_plain(each, strict) for each in accepted}
    if given in wanted or all(_plain(each, strict) in wanted for each in re.split("[;,/]", typed)):
        return Verdict.RIGHT
    if any(_bare(given) == _bare(each) for each in wanted):
        return Verdict.WRONG if strict else Verdict.ALMOST
    return Verdict.ALMOST if any(_is_one_slip(given, each) for each in wanted) else Verdict.WRONG


def _plain(text: str, strict: bool) -> str:
    """Without what never counts."""
    text = _IDLE_SPACE.sub("", tidy(tidy(text.replace("´", "'")).translate(_SAME)))
    text = re.sub(r"(?<=\d),(?=\d)", ".", text.rstrip(".,;:!?。؟।") or text)
    return text if strict else text.lower()


def _bare(text: str) -> str:
    """Without capitals and accents."""
    letters = normalize("NFD", text.casefold().translate(_STROKED))
    return "".join(letter for letter in letters if not combining(letter))


def _is_one_slip(given: str, wanted: str) -> bool:
    """One letter wrong, missing or added, or two swapped. A wrong figure is another number."""
    if len(wanted) < 2 or not any(map(str.isalpha, wanted)):
        return False
    while given and wanted and given[0] == wanted[0]:
        given, wanted = given[1:], wanted[1:]
    while given and wanted and given[-1] == wanted[-1]:
        given, wanted = given[:-1], wanted[:-1]
    is_small = max(len(given), len(wanted)) == 1 or (len(given) == 2 and given == wanted[::-1])
    return is_small and not any(map(str.isdigit, given + wanted))

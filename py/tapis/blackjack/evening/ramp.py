"""A betting ramp: how many stakes to bet at each true count."""

import re

from tapis.refusal import Refusal
from tapis.texts import Text

Ramp = tuple[int, ...]
"""At a true count, rounded down, of 1 or less, then 2, 3... The last holds from there up."""

FLAT, USUAL_RAMP = (1,), (1, 2, 4, 8)
MOST_STEPS, MOST_STAKES = 8, 100

WANTED = Text(
    "L'échelle doit compter au plus 8 nombres entiers de 1 à 100, comme 1-2-4-8.",
    "The ramp must be at most 8 whole numbers from 1 to 100, such as 1-2-4-8.",
)


def read_ramp(text: str) -> Ramp:
    """
    >>> read_ramp("1,2,4,8") == read_ramp(" 1 - 2 - 4 - 8") == USUAL_RAMP
    True
    """
    words = [word for word in re.split(r"[\s,;/،–-]+", text) if word]
    ramp = tuple(int(word) if word.isdecimal() and len(word) < 4 else 0 for word in words)
    is_negative = text.lstrip().startswith("-")
    if is_negative or not (
        0 < len(ramp) <= MOST_STEPS and 0 < min(ramp) <= max(ramp) <= MOST_STAKES
    ):
        raise Refusal(WANTED)
    return ramp


def write_ramp(ramp: Ramp) -> str:
    return ",".join(map(str, ramp))


def stakes_at(ramp: Ramp, true_count: int) -> int:
    """
    >>> [stakes_at(USUAL_RAMP, count) for count in (-3, 1, 2, 4, 9)]
    [1, 1, 2, 8, 8]
    """
    return ramp[min(max(true_count, 1), len(ramp)) - 1]

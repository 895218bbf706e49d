"""Stored data: JSON that names its format version, and checks for what is read back.

Whatever comes from storage, a file or a link may be damaged. A reader passes each value through
one of the checks below, so it gives a sound value or raises `Damaged`, and nothing else.
"""

import json
import re
from collections.abc import Collection
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")
Data = dict[str, object]

DEEPEST = 32  # Lists and objects inside one another. Our formats need fewer than ten.
_LEVELS = {"[": 1, "{": 1, "]": -1, "}": -1}


class Damaged(ValueError):
    """The data is not what its format says."""


class Newer(Damaged):
    """The data was written by a later release."""


def dump(version: int, data: Data) -> str:
    """
    >>> dump(1, {"moves": [3, 7]})
    '{"version":1,"moves":[3,7]}'
    """
    return json.dumps({"version": version, **data}, ensure_ascii=False, separators=(",", ":"))


def parse(source: str, version: int) -> Data:
    """Read what `dump` wrote, in any format up to `version`."""
    require(_depth(source) <= DEEPEST, f"at most {DEEPEST} levels")
    try:
        data = record(json.loads(source))
    except ValueError as error:
        raise Damaged("not a JSON object") from error
    if integer(data.get("version"), 1) > version:
        raise Newer(f"version {data['version']}")
    return data


def _depth(source: str) -> int:
    r"""Checked before parsing: in a browser, deep JSON overflows the stack and ends Python.

    >>> _depth(r'{"a": [["[[\"[["], []]}')
    3
    """
    unescaped = source.replace("\\\\", "").replace('\\"', "")
    outside_texts = "".join(unescaped.split('"')[::2])
    brackets = re.sub(r"[^\[\]{}]+", "", outside_texts)
    return max(accumulate(map(_LEVELS.__getitem__, brackets)), default=0)


def require(condition: object, expected: str) -> None:
    if not condition:
        raise Damaged(f"expected {expected}")


def record(value: object) -> Data:
    if not isinstance(value, dict):
        raise Damaged("expected an object")
    return value


def items(value: object, most: int = 1_000_000) -> list[object]:
    if not isinstance(value, list) or len(value) > most:
        raise Damaged(f"expected a list of at most {most} items")
    return value


def integer(value: object, low: int = 0, high: int = 2**53) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Damaged(f"expected a whole number from {low} to {high}")
    return value


def number(value: object, low: float = -1e15, high: float = 1e15) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise Damaged(f"expected a number from {low} to {high}")
    return float(value)


def text(value: object, longest: int = 1000) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise Damaged(f"expected a text of at most {longest} characters")
    try:
        value.encode()
    except UnicodeError as error:  # JSON can spell half a character.
        raise Damaged("expected whole characters") from error
    return value


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Damaged("expected true or false")
    return value


def one_of(value: object, choices: Collection[T]) -> T:
    for choice in choices:
        if choice == value and isinstance(choice, bool) == isinstance(value, bool):
            return choice
    raise Damaged("expected a known choice")

"""A stake, a time and a sum, as people type them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tapis.languages import unmarked
from tapis.refusal import Refusal
from tapis.texts import Text

HANDS_AN_HOUR = 80
MOST_HANDS = 20_000
LEAST_STAKE, MOST_STAKE, MOST_BANKROLL = 0.01, 1_000_000, 1_000_000_000

_WANTED = {
    "stake": Text(
        "La mise doit être un nombre, de 0,01 à un million.",
        "The stake must be a number, from 0.01 to a million.",
    ),
    "hours": Text(
        "La durée doit être un nombre d'heures, comme 2,5, et au plus 250.",
        "The time must be a number of hours, such as 2.5, and at most 250.",
    ),
    "hands": Text(
        "Le nombre de mains doit être entier, de 1 à 20 000.",
        "The number of hands must be whole, from 1 to 20,000.",
    ),
    "bankroll": Text(
        "La somme apportée doit être un nombre, d'une mise à un milliard.",
        "The money brought must be a number, from one stake to a billion.",
    ),
}


class Unreadable(Refusal):
    def __init__(self, field: str) -> None:
        super().__init__(_WANTED[field])
        self.field = field


class Amounts(NamedTuple):
    stake: float
    hands: int
    bankroll: float


def read_amounts(typed: Mapping[str, str]) -> Amounts:
    """The time is in `hours` if they are given, or else in `hands`."""
    stake = _between(typed, "stake", LEAST_STAKE, MOST_STAKE)
    hands = read_hands(typed)
    return Amounts(stake, hands, _between(typed, "bankroll", stake, MOST_BANKROLL))


def read_hands(typed: Mapping[str, str]) -> int:
    if "hours" in typed:
        hours = _between(typed, "hours", 0.01, MOST_HANDS / HANDS_AN_HOUR)
        return round(hours * HANDS_AN_HOUR)
    if not (hands := _between(typed, "hands", 1, MOST_HANDS)).is_integer():
        raise Unreadable("hands")
    return int(hands)


def read_number(text: str) -> float | None:
    """Nobody gives three decimals here, so three digits after a mark are thousands.

    >>> [*map(read_number, "2,5|2.5 €|1 000|20,000|1.250,50|0,125|1e3|1,2,3".split("|"))]
    [2.5, 2.5, 1000.0, 20000.0, 1250.5, 0.125, None, None]
    """
    text = unmarked(text).replace("\N{ARABIC DECIMAL SEPARATOR}", ".")
    found = re.fullmatch(
        r"([1-9]\d{0,2}(?:[ ,.'’]\d{3})+|\d*)(?:[,.](\d*))?", " ".join(text.split()).strip("€$£ ")
    )
    if not (found and (found[1] or found[2])):
        return None
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or ""))


def _between(typed: Mapping[str, str], field: str, low: float, high: float) -> float:
    number = read_number(typed[field])
    time = re.fullmatch(r"(.+?) ?[h:] ?([0-5]\d)?", typed[field].strip())
    if field == "hours" and time:
        hours = read_number(time[1])
        number = None if hours is None else hours + int(time[2] or 0) / 60
    if number is None or not low <= number <= high:
        raise Unreadable(field)
    return number

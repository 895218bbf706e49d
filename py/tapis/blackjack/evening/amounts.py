"""A stake, a time, a sum and a ramp, as people type them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tapis.blackjack.evening import ramp as ramps
from tapis.blackjack.evening.ramp import Ramp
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
        "La durée s'écrit comme 2,5 ou 3 h ou 30 min, et va jusqu'à 250 heures.",
        "Write the time as 2.5, 3 h or 30 min. It is at most 250 hours.",
    ),
    "hands": Text(
        "Le nombre de mains doit être entier, de 1 à 20 000.",
        "The number of hands must be whole, from 1 to 20,000.",
    ),
    "bankroll": Text(
        "La somme apportée doit être un nombre, d'une mise à un milliard.",
        "The money brought must be a number, from one stake to a billion.",
    ),
    "ramp": ramps.WANTED,
}
_TOO_POOR = Text(
    "Avec {bankroll} en poche, vous ne pouvez pas miser {stake}.",
    "With {bankroll} in your pocket, you cannot bet {stake}.",
)
_MONEY = (
    r"(?i)[€$£]|\b(?:chf|usd)\b|(?:euros?|eur|d[oó]ll?are?s?|jetons?|chips?|fichas?|يورو|دولار)$"
)
_HANDS = r"(?i)(?:mains?|hands?|manos?)$"
_TIME = re.compile(
    r"(?:(?P<hours>.+?) ?(?:h|hrs?|heures?|hours?|horas?|:|س|ساعة|ساعات)\.?)? ?"
    r"(?:(?P<minutes>\d+) ?(?P<unit>m|mn|mins?|minut[eo]s?|د|دقيقة|دقائق)?\.?)?",
    re.IGNORECASE,
)


class Unreadable(Refusal):
    def __init__(self, field: str, reason: Text | None = None) -> None:
        super().__init__(reason or _WANTED[field])
        self.field = field


class Amounts(NamedTuple):
    stake: float
    hands: int
    bankroll: float
    ramp: Ramp | None = None


def read_amounts(typed: Mapping[str, str]) -> Amounts:
    """The time is in `hours` if they are given, or else in `hands`."""
    stake = _between(typed, "stake", LEAST_STAKE, MOST_STAKE)
    hands, bankroll = read_hands(typed), _between(typed, "bankroll", 0, MOST_BANKROLL)
    try:
        ramp = ramps.read_ramp(typed["ramp"]) if "ramp" in typed else None
    except Refusal:
        raise Unreadable("ramp") from None
    if bankroll < (least := round(stake * min(ramp or ramps.FLAT), 6)):
        reason = _TOO_POOR.filled(bankroll=_plain(bankroll), stake=_plain(least))
        raise Unreadable("bankroll", reason)
    return Amounts(stake, hands, bankroll, ramp)


def _plain(amount: float) -> float:
    return int(amount) if amount % 1 == 0 else amount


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
    bare = " ".join(re.sub(_MONEY, " ", text.strip()).split())
    found = re.fullmatch(r"([1-9]\d{0,2}(?:[ ,.'’]\d{3})+|\d*)(?:[,.](\d*))?", bare)
    if not (found and (found[1] or found[2])):
        return None
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or ""))


def _read_hours(text: str) -> float | None:
    """
    >>> [*map(_read_hours, ["3", "3 h", "30 min", "1h30", "2 heures 15 min", "1:75", "h"])]
    [3.0, 3.0, 0.5, 1.5, 2.25, None, None]
    """
    time = _TIME.fullmatch(" ".join(unmarked(text).split()))
    if not (time and (time["hours"] or time["unit"])):
        return read_number(text)
    hours, minutes = read_number(time["hours"] or "0"), int(time["minutes"] or 0)
    return None if hours is None or (time["hours"] and minutes >= 60) else hours + minutes / 60


def _between(typed: Mapping[str, str], field: str, low: float, high: float) -> float:
    text = re.sub(_HANDS, "", typed[field].strip()) if field == "hands" else typed[field]
    number = _read_hours(text) if field == "hours" else read_number(text)
    if number is None or not low <= number <= high:
        raise Unreadable(field)
    return number

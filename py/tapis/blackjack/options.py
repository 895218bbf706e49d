"""What the player has chosen, kept from one visit to the next."""

from typing import NamedTuple

from tapis import saves
from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.rules import Rules
from tapis.links import Link


class Options(NamedTuple):
    rules: Rules | None = None
    coach: bool = False
    hi_lo: bool = False  # Show the Hi-Lo count.
    shortcuts: bool = True
    silent_coach: bool = False  # The coach speaks only once a move is made.
    sounds: bool = False


def write_options(options: Options) -> saves.Data:
    return options._asdict() | {"rules": write_request(options.rules)}


def read_options(data: saves.Data) -> Options:
    link = Link(saves.text(data.get("rules")))
    rules = read_request(link).rules
    saves.require(not link.ignored, "known rules")
    given = {"silent_coach": False, "sounds": False} | data  # Version 1 has neither.
    return Options(rules, *(saves.flag(given.get(name)) for name in Options._fields[1:]))

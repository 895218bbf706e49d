"""What the player has chosen, kept from one visit to the next."""

from typing import Any, NamedTuple

from tapis import saves
from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.rules import PRESETS, Rules
from tapis.links import Link

_TABLES = ("rules", "own_rules")


class Options(NamedTuple):
    rules: Rules | None = None
    coach: bool = False
    hi_lo: bool = False  # Show the Hi-Lo count.
    shortcuts: bool = True
    silent_coach: bool = False  # The coach speaks only once a move is made.
    sounds: bool = False
    own_rules: Rules | None = None  # « Vos règles », kept while another table is played.
    played_last: bool = False  # A table has been played since one was chosen in the training.

    def keeping_own_rules(self) -> "Options":
        """The first changed rules to be played become the player's own."""
        if self.own_rules or self.rules in PRESETS.values():
            return self
        return self._replace(own_rules=self.rules)


def write_options(options: Options) -> saves.Data:
    tables = {name: write_request(getattr(options, name)) for name in _TABLES}
    return options._asdict() | tables


def read_options(data: saves.Data) -> Options:
    given = {"silent_coach": False, "sounds": False, "own_rules": "", "played_last": False} | data
    readers = dict.fromkeys(Options._fields, saves.flag) | dict.fromkeys(_TABLES, read_rules)
    fields: list[Any] = [read(given.get(name)) for name, read in readers.items()]
    return Options(*fields)


def read_rules(stored: object) -> Rules | None:
    link = Link(saves.text(stored))
    rules = read_request(link).rules
    saves.require(not link.ignored, "known rules")
    return rules

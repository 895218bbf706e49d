"""What a player chooses: the settings of a deal, and the options of the page."""

from typing import NamedTuple

from tapis import saves
from tapis.links import Link
from tapis.memory.opponent import LEVELS
from tapis.memory.themes import THEMES
from tapis.saves import Data
from tapis.seats import MOST_SEATS

FEWEST_PAIRS, MOST_PAIRS = 2, 32
SIZES = (2, 3, 6, 8, 10, 12, 15, 18, 24, 32)  # Those that fill a grid.
UNTIL_CLICK = 0
PAUSES_MS = (600, 1000, 2000, UNTIL_CLICK)


class Settings(NamedTuple):
    """The fields are also the names of the link parameters."""

    pairs: int = 10
    theme: str = "classic"
    players: int = 1
    computer: str | None = None

    @property
    def seats(self) -> int:
        """The computer plays against one person."""
        return 2 if self.computer else self.players


class Options(NamedTuple):
    pause: int = 1000
    preview: bool = False
    keep_pairs: bool = False
    hide_clock: bool = False
    sounds: bool = False
    vibrates: bool = True


def link_settings(link: Link) -> Settings | None:
    """A link's settings, if it has any. It leaves the rest to the defaults, the same for all.

    >>> link_settings(Link("?pairs=6&computer=hard"))
    Settings(pairs=6, theme='classic', players=1, computer='hard')
    """
    pairs = link.integer("pairs", FEWEST_PAIRS, MOST_PAIRS)
    theme = link.choice("theme", {name: name for name in THEMES})
    players = link.integer("players", 1, MOST_SEATS)
    computer = link.choice("computer", {name: name for name in LEVELS})
    if computer and players:
        if players > 2:
            link.ignore("players")
        players = 1
    if not (pairs or theme or players or computer):
        return None
    usual = Settings()
    return Settings(pairs or usual.pairs, theme or usual.theme, players or usual.players, computer)


def read_settings(value: object) -> Settings:
    data = saves.record(value)
    return Settings(
        saves.integer(data.get("pairs"), FEWEST_PAIRS, MOST_PAIRS),
        saves.one_of(data.get("theme"), THEMES),
        saves.integer(data.get("players"), 1, MOST_SEATS),
        saves.one_of(data.get("computer"), [None, *LEVELS]),
    )


def read_options(data: Data) -> Options:
    pause = saves.one_of(data.get("pause"), PAUSES_MS)
    given = {"vibrates": True} | data  # Version 1 does not have it.
    return Options(pause, **{n: saves.flag(given.get(n)) for n in Options._fields if n != "pause"})

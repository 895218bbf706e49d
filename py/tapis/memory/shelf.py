"""The games under way. There are several, so that no tab and no link wipes out another's game."""

from typing import NamedTuple

from tapis import saves
from tapis.memory.game import Game, read_game, write_game
from tapis.saves import Data

CAPACITY = 4


class Entry(NamedTuple):
    tab: str  # The tab that plays it.
    link: str  # What the link that dealt it asked for, or "".
    game: Game


Shelf = tuple[Entry, ...]  # The latest comes last.


def shelve(shelf: Shelf, entry: Entry) -> Shelf:
    others = [old for old in shelf if old.tab != entry.tab and old.game is not entry.game]
    return (*others, entry)[-CAPACITY:]


def to_resume(shelf: Shelf, tab: str, link: str) -> Entry | None:
    """A reloaded tab's own game. Otherwise the latest from the same link, unless it is over."""
    for entry in shelf:
        if entry.tab == tab and link in ("", entry.link):
            return entry
    for entry in reversed(shelf):
        if link in ("", entry.link):
            return None if entry.game.rules.is_over() else entry
    return None


def write_shelf(shelf: Shelf) -> Data:
    return {"games": [{"tab": e.tab, "link": e.link, **write_game(e.game)} for e in shelf]}


def read_shelf(data: Data) -> Shelf:
    games = map(saves.record, saves.items(data.get("games"), CAPACITY))
    return tuple(
        Entry(saves.text(game.get("tab")), saves.text(game.get("link")), read_game(game))
        for game in games
    )

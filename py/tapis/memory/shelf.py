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

    @property
    def is_under_way(self) -> bool:
        return bool(self.game.turned) and not self.game.rules.is_over()


Shelf = tuple[Entry, ...]  # The latest comes last.


def shelve(shelf: Shelf, entry: Entry) -> Shelf:
    """A full shelf drops its oldest game, and one that is under way only if they all are."""
    others = [old for old in shelf if old.tab != entry.tab and old.game is not entry.game]
    if len(others) == CAPACITY:
        others.remove(min(others, key=lambda old: old.is_under_way))
    return (*others, entry)


def to_resume(shelf: Shelf, tab: str, link: str) -> Entry | None:
    """A reloaded tab's own game. Otherwise the latest unfinished one from the same link.

    With no link, that may also be a link's game, once a card of it has been turned.
    """
    for entry in shelf:
        if entry.tab == tab and link in ("", entry.link):
            return entry
    for entry in reversed(shelf):
        same_link = link == entry.link and not entry.game.rules.is_over()
        if same_link or (entry.is_under_way and not link):
            return entry
    return None


def write_shelf(shelf: Shelf) -> Data:
    return {"games": [{"tab": e.tab, "link": e.link, **write_game(e.game)} for e in shelf]}


def read_shelf(data: Data) -> Shelf:
    games = map(saves.record, saves.items(data.get("games"), CAPACITY))
    return tuple(
        Entry(saves.text(game.get("tab")), saves.text(game.get("link")), read_game(game))
        for game in games
    )

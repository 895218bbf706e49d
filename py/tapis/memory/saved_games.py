"""The games under way. There are several, so that no tab and no link wipes out another's game."""

from typing import NamedTuple

from tapis import saves
from tapis.memory.doors import Door
from tapis.memory.game import Game, read_game, write_game
from tapis.saves import Data
from tapis.seats import Keys, read_keys

CAPACITY = 6
LONGEST_LINK = 3000  # A deal of 200 characters may take twelve for each in a link.
# For a game that names no door, as none did before version 3.
_DOORS_BY_LINK = {"?pairs=10&players=2": Door.TWO, "?pairs=4&theme=animals": Door.CHILD}


class Entry(NamedTuple):
    tab: str  # The tab that plays it.
    link: str  # What the link that dealt it asked for, or "".
    game: Game
    source: str = ""  # The key of its deck in the library.
    origin: str = ""  # The tab that dealt it, if that is another.
    left: bool = False  # A player has started a new game in its place.
    record: bool = False  # It beat the best result of its size.
    challenge: str = ""
    duel: str = ""
    door: Door = Door.MAIN
    seats: Keys = ()  # Who plays a game for several, from its first card on.

    @property
    def dealer(self) -> str:
        return self.origin or self.tab

    @property
    def identity(self) -> tuple[str, str]:
        """Equal for the entries of all the tabs that play one game."""
        return self.dealer, self.game.seed

    @property
    def is_duel(self) -> bool:
        return bool(self.challenge or self.duel)

    @property
    def is_under_way(self) -> bool:
        return bool(self.game.turned) and not self.game.rules.is_over()

    @property
    def is_waiting(self) -> bool:
        """Its door leads back to it."""
        return self.is_under_way and not self.left


SavedGames = tuple[Entry, ...]  # The latest comes last.


def adding(saved: SavedGames, entry: Entry) -> SavedGames:
    """With no room left the oldest game goes: one under way only if they all are, and never the
    latest of a door."""
    others = [old for old in saved if old.tab != entry.tab]
    others = [old for old in others if old.game is not entry.game or old.identity == entry.identity]
    games = [each.identity for each in (*others, entry)]
    latest = {old.door: old for old in others if old.is_waiting}

    def worth(old: Entry) -> tuple[int, ...]:
        return old.is_under_way, -games.count(old.identity), -old.left, latest.get(old.door) is old

    if len(others) == CAPACITY:
        others.remove(min(others, key=worth))
    return (*others, entry)


def to_resume(saved: SavedGames, tab: str, link: str) -> Entry | None:
    """A reloaded tab's own game. Otherwise the latest unfinished one from the same link.

    With no link, that may also be a link's game, once a card of it has been turned.
    """
    for entry in saved:
        if entry.tab == tab and link in ("", entry.link):
            return entry
    for entry in reversed(saved):
        same_link = link == entry.link and not entry.game.rules.is_over()
        if same_link or (entry.is_under_way and not link):
            return entry
    return None


def write_games(saved: SavedGames) -> Data:
    return {"games": [_write_entry(entry) for entry in saved]}


def read_games(data: Data) -> SavedGames:
    return tuple(_read_entry(saves.record(e)) for e in saves.items(data.get("games"), CAPACITY))


def _write_entry(entry: Entry) -> Data:
    notes = {name: value for name in Entry._field_defaults if (value := getattr(entry, name))}
    return {"tab": entry.tab, "link": entry.link, **notes, **write_game(entry.game)}


def _read_entry(data: Data) -> Entry:
    tab, link = saves.text(data.get("tab")), saves.text(data.get("link"), LONGEST_LINK)
    source, origin = (saves.text(data.get(name, "")) for name in ("source", "origin"))
    challenge, duel = (saves.text(data.get(n, ""), LONGEST_LINK) for n in ("challenge", "duel"))
    door = saves.one_of(data.get("door", _DOORS_BY_LINK.get(link, Door.MAIN)), [*Door])
    if "door" not in data and door is not Door.MAIN:
        link = ""
    left, record = (saves.flag(data.get(name, False)) for name in ("left", "record"))
    game, seats = read_game(data), read_keys(data.get("seats", []))
    saves.require(len(seats) in (0, game.settings.players), "someone in each seat")
    return Entry(tab, link, game, source, origin, left, record, challenge, duel, door, seats)

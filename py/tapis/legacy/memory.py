"""Released names of `tapis.memory` and of the shared modules."""

from tapis.memory import saved_games
from tapis.memory.saved_games import Entry, SavedGames

Shelf = SavedGames


def shelve(shelf: Shelf, entry: Entry) -> Shelf:
    return saved_games.adding(shelf, entry)


def to_resume(shelf: Shelf, tab: str, link: str) -> Entry | None:
    """A tab's own game, or else the latest unfinished one from this link, or with none from any."""
    for entry in shelf:
        if entry.tab == tab and link in ("", entry.link):
            return entry
    for entry in reversed(shelf):
        same_link = link == entry.link and not entry.game.rules.is_over()
        if same_link or (entry.is_under_way and not link):
            return entry
    return None


def write_shelf(shelf: Shelf) -> dict[str, object]:
    return saved_games.write_games(shelf)


read_shelf = saved_games.read_games

"""Released names of `tapis.memory` and of the shared modules."""

from tapis.memory import saved_games
from tapis.memory.saved_games import Entry, SavedGames
from tapis.slots import Storage

Shelf = SavedGames


def shelve(shelf: Shelf, entry: Entry) -> Shelf:
    return saved_games.adding(shelf, entry)


def to_resume(shelf: Shelf, tab: str, link: str) -> Entry | None:
    return saved_games.to_resume(shelf, tab, link)


def write_shelf(shelf: Shelf) -> dict[str, object]:
    return saved_games.write_games(shelf)


read_shelf = saved_games.read_games

ERASED = (
    "blackjack.journal",
    "blackjack.mastery",
    "blackjack.practice",
    "blackjack.table",
    "blackjack.training",
    "memory.lesson",
    "memory.players",
    "memory.records",
    "memory.shown",
)
KEPT = "memory.lesson.results"  # A teacher's table of the class.

Results = dict[str, str | None]


def take_results(storage: Storage) -> Results:
    keys = [key for key in storage.stored_keys() if not key.startswith(KEPT)]
    results = {key: storage.get(key) for key in keys if key.startswith(ERASED)}
    for key in results:
        storage.put(key, None)
    return results


def restore_results(storage: Storage, results: Results) -> None:
    take_results(storage)
    for key, value in results.items():
        storage.put(key, value)


CHILD_OPTIONS = {"pause": 2000, "hide_clock": True, "sounds": True}

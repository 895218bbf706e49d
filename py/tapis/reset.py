"""Makes room for the next person: results go, while decks, code and preferences stay."""

from tapis.slots import Storage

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

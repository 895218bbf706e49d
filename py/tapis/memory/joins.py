"""How two copies of what Memory stores are joined."""

from tapis import saves
from tapis.copies import best_of_each, latest, spelled
from tapis.memory.collection import read_collection, write_collection
from tapis.memory.records import RECENT_GAMES, Records, Score, read_records, write_records
from tapis.memory.results import KEPT, read_results, write_results
from tapis.memory.saved_games import CAPACITY, Entry, read_games, write_games
from tapis.memory.stored import DEALS_REMEMBERED
from tapis.saves import Data


def collections(one: Data, other: Data) -> Data:
    return write_collection(read_collection(one).joined(read_collection(other)))


def records(one: Data, other: Data) -> Data:
    scores = [*read_records(one).best, *read_records(other).best]
    best = best_of_each(scores, lambda score: score.pairs, lambda score: [-n for n in score])
    recent = latest(map(_numbered, (one, other)), RECENT_GAMES, tuple)
    numbers = [number for number, _ in recent]
    joined = Records(tuple(best), tuple(score for _, score in recent), max(numbers, default=0))
    return write_records(joined) | {"numbers": numbers}


def _numbered(data: Data) -> list[tuple[int, Score]]:
    _, recent, played = read_records(data)
    numbers = saves.items(data.get("numbers", [*range(played - len(recent) + 1, played + 1)]))
    saves.require(len(numbers) == len(recent), "a number for each game")
    return [
        (saves.integer(n, -RECENT_GAMES), score) for n, score in zip(numbers, recent, strict=True)
    ]


def games(one: Data, other: Data) -> Data:
    """Merely opening the page deals a game, which must not push out one that is under way."""
    entries = [*read_games(one), *read_games(other)]
    furthest = {e.identity: e for e in best_of_each(entries, lambda e: e.identity, _progress)}
    twins = (furthest[e.identity]._replace(tab=e.tab, origin=e.origin) for e in entries)
    kept = best_of_each(twins, lambda entry: (entry.tab, entry.game.seed), _progress)
    kept.sort(key=lambda entry: (entry.is_waiting, _progress(entry)))
    return write_games(tuple(kept[-CAPACITY:]))


def _progress(entry: Entry) -> tuple[int, bool, str]:
    return len(entry.game.turned), entry.left, spelled(write_games((entry,)))


def has_played(data: Data) -> bool:
    return any(entry.game.turned for entry in read_games(data))


def shown(one: Data, other: Data) -> Data:
    deals = {
        saves.integer(deal) for data in (one, other) for deal in saves.items(data.get("deals"))
    }
    return {"deals": sorted(deals)[-DEALS_REMEMBERED:]}


def results(one: Data, other: Data) -> Data:
    """Of two first games of one deal, the earlier."""
    both = [*read_results(one), *read_results(other)]
    first = best_of_each(sorted(both), lambda each: each.deal, lambda each: -each.time)
    return write_results(sorted(first)[-KEPT:])

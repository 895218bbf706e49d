"""How two copies of what Blackjack stores are joined."""

from tapis import saves
from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.daily.attempts import read_round
from tapis.blackjack.journal import KEPT, read_journal
from tapis.blackjack.moves import Outcome
from tapis.blackjack.request import read_request
from tapis.blackjack.table import Table
from tapis.blackjack.together.match import Match, read_matches, write_matches
from tapis.copies import best_of_each, latest, spelled
from tapis.links import Link
from tapis.saves import Data


def tables(one: Data, other: Data) -> Data:
    """The round of the copy that has played more, with the higher of each count and of the chips.

    `rank` keeps what that copy had played by itself, until its next move.
    """
    copies = [(_rank(data, table := _table(data)), table) for data in (one, other)]
    rank, table = max(copies, key=lambda copy: (copy[0], spelled(copy[1].cards)))
    for outcome in Outcome:
        table.earlier[outcome] += max(t.tally[outcome] for _, t in copies) - table.tally[outcome]
    if isinstance(table, CasinoTable):
        table.stack += max(_worth(each) for _, each in copies) - _worth(table)
    return table.write() | {"rank": rank}


def _table(data: Data) -> Table:
    rules = read_request(Link("rules=" + saves.text(data.get("id")).replace(",", "&"))).rules
    return (CasinoTable(rules) if rules else Table()).read(data)


def _rank(data: Data, table: Table) -> list[int]:
    moves = len(table.round.moves) if table.round else 0
    own = [sum(table.tally.values()), bool(table.legal_moves), moves, table.refilled, table.bet]
    return [saves.integer(n) for n in saves.items(data.get("rank", [*map(int, own)]))]


def _worth(table: Table) -> float:
    """A bet that is on the table is not lost yet."""
    assert isinstance(table, CasinoTable)
    return table.stack if table.legal_moves else table.chips


def has_played(data: Data) -> bool:
    """In earlier releases, opening the page stored a classic round."""
    return bool(data.get("moves") or "bet" in data or any(saves.record(data.get("tally")).values()))


def journals(one: Data, other: Data) -> Data:
    def numbered(data: Data) -> list[tuple[int, Data]]:
        rounds = enumerate((r for r in read_journal(data) if isinstance(r, dict)), start=1)
        found = [(n if type(n := r.get("number")) is int else place, r) for place, r in rounds]
        return [(number, each | {"number": number}) for number, each in found]

    def dealt(round: Data) -> str:
        return spelled(round | {"costs": None})

    return {"rounds": [each for _, each in latest(map(numbered, (one, other)), KEPT, dealt)]}


def attempts(one: Data, other: Data) -> Data:
    """One try at a shoe: as far as it was played."""

    def progress(data: Data) -> tuple[int, int, int, bool, str]:
        rounds = [*map(read_round, saves.items(data.get("rounds")))]
        moves, judged = sum(len(r.moves) for r in rounds), sum(r.costs is not None for r in rounds)
        return len(rounds), moves, judged, bool(data.get("duel")), spelled(data)

    return max(one, other, key=progress)


def matches(one: Data, other: Data) -> Data:
    """Each group's match, as far as it was played."""

    def progress(match: Match) -> tuple[int, int, str]:
        return match.number, len(match.round.moves) if match.round else 0, spelled(match.write())

    both = [*read_matches(one), *read_matches(other)]
    return write_matches(
        sorted(best_of_each(both, lambda m: (m.keys, m.link), progress), key=progress)
    )


def has_matches(data: Data) -> bool:
    return any(not match.link for match in read_matches(data))

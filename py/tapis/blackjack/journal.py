"""The last rounds at a table, as they were dealt and played. `review` makes sense of them."""

from tapis import saves
from tapis.blackjack.table import Table

KEPT = 200

Journal = list[object]
"""Oldest first. Its entries are checked when they are reviewed, not each time one is added."""


def with_round(journal: Journal, table: Table) -> Journal:
    """Add the table's round, which is over."""
    assert table.round is not None
    last = journal[-1].get("number") if journal and isinstance(journal[-1], dict) else None
    entry = {
        "number": (last if isinstance(last, int) else len(journal)) + 1,  # For joining two copies.
        "bet": table.bet,
        "funds": table.round.funds,
        "unseen": [*table.unseen_at_deal],
        "cards": table.round.dealt,
        "moves": [move.value for move in table.round.moves],
    }
    return [*journal, entry][-KEPT:]


def costly(journal: Journal) -> Journal:
    """The rounds in which a move was judged to cost something, found without replaying any."""
    costs = (entry.get("costs") if isinstance(entry, dict) else None for entry in journal)
    return [
        e for e, each in zip(journal, costs, strict=True) if isinstance(each, list) and any(each)
    ]


def is_judged(entry: object) -> bool:
    """Whether each move has its cost, found without replaying the round."""
    data = entry if isinstance(entry, dict) else {}
    costs, moves = data.get("costs"), data.get("moves")
    return isinstance(moves, list) and len(costs if isinstance(costs, list) else []) == len(moves)


def write_journal(journal: Journal) -> saves.Data:
    return {"rounds": journal}


def read_journal(data: saves.Data) -> Journal:
    return saves.items(data.get("rounds"), KEPT)

"""The last rounds at a table, as they were dealt and played. `review` makes sense of them."""

from tapis import saves
from tapis.blackjack.table import Table

VERSION = 1
KEPT = 200


def entries(source: str | None) -> list[object]:
    """The stored rounds, oldest first and not yet checked."""
    return saves.items(saves.parse(source, VERSION).get("rounds"), KEPT) if source else []


def dump(rounds: list[object]) -> str:
    return saves.dump(VERSION, {"rounds": rounds[-KEPT:]})


def entry(table: Table) -> saves.Data:
    """The table's round, which is over."""
    assert table.round is not None
    return {
        "bet": table.bet,
        "funds": table.round.funds,
        "unseen": table.unseen_at_deal,
        "cards": table.round.dealt,
        "moves": table.round.moves,
    }

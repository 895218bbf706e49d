"""A casino table's save, as version 1 wrote it."""

import json

from tapis.blackjack.cards import DECK

LOST_ROUND = [49, 50, 46, 51]  # Ten and seven against two tens, in spades, with or without a peek.


def table_version_1(top, stack, decks=6, start=0):
    """A table with `stack` chips and these cards to come."""
    rest = [*DECK] * decks
    for card in LOST_ROUND + top:
        rest.remove(card)
    table = {
        "version": 1,
        "cards": rest[:start] + LOST_ROUND + top + rest[start:],
        "moves": ["stand"],
        "tally": {"win": 0, "tie": 0, "loss": 0},
        "start": start,
        "stack": stack + 10,
        "bet": 10,
    }
    return json.dumps(table)

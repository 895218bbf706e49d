"""This tab's library of decks, which the editor changes and the next game reads."""

from contextlib import suppress
from functools import cache

from tapis.memory.deck import FEWEST_PAIRS, Deck
from tapis.memory.decks.editing import Editing
from tapis.memory.decks.library import UNNAMED
from tapis.memory.decks.problems import Refused
from tapis.web import shell


@cache
def editing() -> Editing:
    return Editing(shell.visit().device, shell.new_seed)


def playable_deck(key: str) -> Deck | None:
    """A deck of the library as it is now, unless it is gone or cannot be played."""
    with suppress(Refused):
        if len((deck := editing().latest(key).deck()).pairs) >= FEWEST_PAIRS:
            return deck._replace(name=deck.name or UNNAMED())
    return None

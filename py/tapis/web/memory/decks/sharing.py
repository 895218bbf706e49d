"""A deck in the page's address."""

from tapis.memory.deck import Deck
from tapis.memory.decks import link
from tapis.web.memory.decks.refusals import explained


def deck_of(fragment: str) -> Deck:
    with explained():
        return link.read_fragment(fragment)


def fragment_of(deck: Deck) -> str:
    with explained():
        return link.write_fragment(deck)

"""A deck in the page's address."""

from tapis.decks import link
from tapis.decks.deck import Deck
from tapis.memory.request import Request
from tapis.refusal import Refusal
from tapis.web import messages


def with_deck(request: Request, fragment: str) -> Request:
    """A link whose deck is refused says why, and plays without it."""
    try:
        return request._replace(deck=link.read_fragment(fragment), fragment=fragment)
    except Refusal as refusal:
        messages.notify(refusal.reason)
        return request


def fragment_of(deck: Deck) -> str:
    return link.write_fragment(deck)

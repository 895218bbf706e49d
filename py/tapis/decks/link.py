"""A deck of texts, whole, in the fragment of a link."""

from collections.abc import Callable
from typing import TypeVar

from tapis import packing, saves
from tapis.decks.deck import FEWEST_PAIRS, Deck, TextTooLong, TooManyPairs, read_deck, write_deck
from tapis.decks.problems import Problem, Refused
from tapis.saves import Data

T = TypeVar("T")

VERSION = 3
PREFIX = "#deck="
LARGEST_CONTENT = 2**20  # Room for the largest deck, at four bytes a character.


def write_fragment(deck: Deck, more: Data | None = None) -> str:
    """`more` is what an assignment adds to its deck."""
    if deck.media:
        raise Refused(Problem.HAS_PICTURES)
    return PREFIX + packing.pack(saves.dump(VERSION, write_deck(deck) | (more or {})))


def read_fragment(fragment: str) -> Deck:
    """
    >>> from tapis.decks.deck import Face
    >>> deck = Deck("Sums", ((Face("2+2"), Face("4")), (Face("2+3"), Face("5"))))
    >>> read_fragment(write_fragment(deck)) == deck
    True
    """
    return read_linked(fragment, read_deck)


def read_linked(fragment: str, read: Callable[[Data], T]) -> T:
    if len(fragment) > 2 * LARGEST_CONTENT:
        raise Refused(Problem.LINK_TOO_LARGE)
    try:
        data = saves.parse(packing.unpack(fragment, PREFIX, LARGEST_CONTENT), VERSION)
        deck = read_deck(data)
        saves.require(len(deck.pairs) >= FEWEST_PAIRS and not deck.media, "pairs of texts")
        return read(data)
    except saves.Newer as error:
        raise Refused(Problem.LINK_NEWER) from error
    except TooManyPairs as error:
        raise Refused(Problem.TOO_MANY_PAIRS) from error
    except TextTooLong as error:
        raise Refused(Problem.TEXT_TOO_LONG) from error
    except packing.TooLarge as error:
        raise Refused(Problem.LINK_TOO_LARGE) from error
    except packing.CutOff as error:
        raise Refused(Problem.LINK_CUT_OFF) from error
    except ValueError as error:
        raise Refused(Problem.LINK_DAMAGED) from error

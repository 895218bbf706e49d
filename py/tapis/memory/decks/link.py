"""A deck of texts, whole, in the fragment of a link."""

from tapis import packing, saves
from tapis.memory.deck import FEWEST_PAIRS, Deck, TextTooLong, TooManyPairs, read_deck, write_deck
from tapis.memory.decks.problems import Problem, Refused

VERSION = 2
PREFIX = "#deck="
LARGEST_CONTENT = 2**20  # Room for the largest deck, at four bytes a character.


def write_fragment(deck: Deck) -> str:
    if deck.media:
        raise Refused(Problem.HAS_PICTURES)
    return PREFIX + packing.pack(saves.dump(deck.version, write_deck(deck)))


def read_fragment(fragment: str) -> Deck:
    """
    >>> from tapis.memory.deck import Face
    >>> deck = Deck("Sums", ((Face("2+2"), Face("4")), (Face("2+3"), Face("5"))))
    >>> read_fragment(write_fragment(deck)) == deck
    True
    """
    if len(fragment) > 2 * LARGEST_CONTENT:
        raise Refused(Problem.LINK_TOO_LARGE)
    try:
        deck = read_deck(saves.parse(packing.unpack(fragment, PREFIX, LARGEST_CONTENT), VERSION))
        saves.require(len(deck.pairs) >= FEWEST_PAIRS and not deck.media, "pairs of texts")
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
    return deck

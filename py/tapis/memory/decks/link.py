"""A deck of texts, whole, in the fragment of a link: JSON, deflated, in URL-safe Base64."""

import re
import zlib
from binascii import a2b_base64, b2a_base64
from urllib.parse import unquote

from tapis import saves
from tapis.memory.deck import FEWEST_PAIRS, Deck, TextTooLong, TooManyPairs, read_deck, write_deck
from tapis.memory.decks.problems import Problem, Refused

VERSION = 2
PREFIX = "#deck="
LARGEST_CONTENT = 2**20  # Room for the largest deck, at four bytes a character.


def write_fragment(deck: Deck) -> str:
    if deck.media:
        raise Refused(Problem.HAS_PICTURES)
    packed = zlib.compress(saves.dump(deck.version, write_deck(deck)).encode(), 9)
    letters = b2a_base64(packed).decode().rstrip("=\n").replace("+", "-").replace("/", "_")
    # Messaging apps leave a final dash or underscore out of a link. A spare letter does no harm.
    return PREFIX + letters + ("" if letters[-1].isalnum() else "A")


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
        deck = read_deck(saves.parse(_unpack(fragment).decode(), VERSION))
        saves.require(len(deck.pairs) >= FEWEST_PAIRS and not deck.media, "pairs of texts")
    except saves.Newer as error:
        raise Refused(Problem.LINK_NEWER) from error
    except TooManyPairs as error:
        raise Refused(Problem.TOO_MANY_PAIRS) from error
    except TextTooLong as error:
        raise Refused(Problem.TEXT_TOO_LONG) from error
    except (ValueError, zlib.error) as error:
        raise Refused(Problem.LINK_DAMAGED) from error
    return deck


def _unpack(fragment: str) -> bytes:
    # An e-mail may fold a link, and the sentence around it may add a full stop or a bracket.
    letters = re.sub(r"[^\w-]", "", unquote(fragment)[len(PREFIX) :], flags=re.ASCII)
    letters = letters[: -1 if len(letters) % 4 == 1 else None]  # A lone letter holds no byte.
    packed = a2b_base64(letters.replace("-", "+").replace("_", "/") + "=" * (-len(letters) % 4))
    inflater = zlib.decompressobj()
    content = inflater.decompress(packed, LARGEST_CONTENT + 1)
    if len(content) > LARGEST_CONTENT:
        raise Refused(Problem.LINK_TOO_LARGE)
    if not inflater.eof:
        raise Refused(Problem.LINK_CUT_OFF)
    return content

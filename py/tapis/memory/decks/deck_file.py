"""A deck and its pictures in one JSON file. A picture is embedded, and never an address."""

import re
from binascii import a2b_base64

from tapis import saves
from tapis.memory.deck import Deck, read_deck, write_deck
from tapis.memory.decks.problems import Problem, Refused

VERSION = 1
FORMAT = "tapis-vert-deck"
LARGEST_FILE = 100 * 2**20
LONGEST_PICTURE = 2 * 2**20

RASTERS = {
    "data:image/jpeg;base64": rb"\xff\xd8\xff",
    "data:image/png;base64": rb"\x89PNG",
    "data:image/webp;base64": rb"RIFF....WEBP",
}

Pictures = dict[str, str]  # A `data:` address for each key.


def looks_like_json(start: bytes) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:', start))


def write_file(deck: Deck, pictures: Pictures) -> bytes:
    data = {"format": FORMAT, **write_deck(deck), "pictures": pictures}
    content = saves.dump(VERSION, data).encode()
    if len(content) > LARGEST_FILE:
        raise Refused(Problem.FILE_TOO_LARGE)
    return content


def read_file(content: bytes) -> tuple[Deck, Pictures]:
    """The deck, and those of its pictures that the file holds."""
    if len(content) > LARGEST_FILE:
        raise Refused(Problem.FILE_TOO_LARGE)
    if FORMAT.encode() not in content:
        raise Refused(Problem.NOT_A_DECK_FILE)
    try:
        data = saves.parse(content.decode().removeprefix("\ufeff"), VERSION)
        saves.one_of(data.get("format"), [FORMAT])
        deck, held = read_deck(data), saves.record(data.get("pictures", {}))
        return deck, {key: _read_picture(held[key]) for key in deck.pictures if key in held}
    except saves.Newer as error:
        raise Refused(Problem.FILE_NEWER) from error
    except ValueError as error:
        raise Refused(Problem.FILE_DAMAGED) from error


def _read_picture(value: object) -> str:
    url = saves.text(value, LONGEST_PICTURE)
    kind, _, letters = url.partition(",")
    signature = RASTERS[saves.one_of(kind, RASTERS)]
    saves.require(re.match(signature, a2b_base64(letters, strict_mode=True), re.DOTALL), kind)
    return url


def file_name(name: str, ending: str) -> str:
    """A name that every system accepts.

    >>> file_name("../CM2 : l'été ?", ".csv"), file_name("***", ".csv"), file_name("nul", ".csv")
    ("CM2 l'été.csv", 'memory.csv', 'memory.csv')
    """
    stem = " ".join(re.sub(r'[\\/:*?"<>|.~]', " ", name).split())
    reserved = re.fullmatch(r"|con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE)
    return ("memory" if reserved else stem) + ending

"""A deck, its pictures and its sounds in one JSON file. They are embedded, never an address."""

import re
from binascii import a2b_base64, b2a_base64

from tapis import saves
from tapis.decks.deck import Deck, TextTooLong, TooManyPairs, read_deck, write_deck
from tapis.decks.problems import Problem, Refused

VERSION = 3
FORMAT = "tapis-vert-deck"
LARGEST_FILE = 100 * 2**20
LONGEST_PICTURE = 2 * 2**20  # In bytes, before Base64. A sound has the same limit.

RASTERS = {
    "data:image/jpeg;base64": rb"\xff\xd8\xff",
    "data:image/png;base64": rb"\x89PNG",
    "data:image/webp;base64": rb"RIFF....WEBP",
}
_SOUNDS = {
    "data:audio/mpeg;base64": rb"ID3|\xff[\xe0-\xff]",
    "data:audio/wav;base64": rb"RIFF....WAVE",
    "data:audio/ogg;base64": rb"OggS",
    "data:audio/webm;base64": rb"\x1a\x45\xdf\xa3",
    "data:audio/mp4;base64": rb"....ftyp",
    "data:audio/flac;base64": rb"fLaC",
}

Pictures = dict[str, str]  # A `data:` address for each key, of a picture or of a sound.


def looks_like_json(start: bytes) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:', start))


def write_file(deck: Deck, pictures: Pictures, more: saves.Data | None = None) -> bytes:
    """`more` is what an assignment adds to its deck."""
    data = {"format": FORMAT, **write_deck(deck), **(more or {})}
    data["pictures"] = _some(pictures, deck.pictures)
    if deck.sounds:
        data["sounds"] = _some(pictures, deck.sounds)
    content = saves.dump(VERSION, data).encode()
    if len(content) > LARGEST_FILE:
        raise Refused(Problem.FILE_TOO_LARGE)
    return content


def read_file(content: bytes) -> tuple[Deck, Pictures]:
    """The deck, and those of its pictures and sounds that the file holds."""
    if len(content) > LARGEST_FILE:
        raise Refused(Problem.FILE_TOO_LARGE)
    if FORMAT.encode() not in content:
        raise Refused(Problem.NOT_A_DECK_FILE)
    try:
        data = saves.parse(content.decode().removeprefix("\ufeff"), VERSION)
        saves.one_of(data.get("format"), [FORMAT])
        deck = read_deck(data)
        saves.require(len(deck.media) == len(set(deck.media)), "one use for each key")
        pictures = _read_media(data.get("pictures", {}), deck.pictures, RASTERS)
        return deck, pictures | _read_media(data.get("sounds", {}), deck.sounds, _SOUNDS)
    except TooManyPairs as error:
        raise Refused(Problem.TOO_MANY_PAIRS) from error
    except TextTooLong as error:
        raise Refused(Problem.TEXT_TOO_LONG) from error
    except saves.Newer as error:
        raise Refused(Problem.FILE_NEWER) from error
    except ValueError as error:
        raise Refused(Problem.FILE_DAMAGED) from error


def sound_address(content: bytes) -> str | None:
    """A sound file as a `data:` address, if it is of a kind that a deck file holds.

    >>> sound_address(b"OggS"), sound_address(b"%PDF")
    ('data:audio/ogg;base64,T2dnUw==', None)
    """
    for kind, signature in _SOUNDS.items():
        if re.match(signature, content, re.DOTALL):
            return f"{kind},{b2a_base64(content, newline=False).decode()}"
    return None


def _some(media: Pictures, keys: list[str]) -> Pictures:
    return {key: media[key] for key in keys if key in media}


def _read_media(value: object, keys: list[str], kinds: dict[str, bytes]) -> Pictures:
    held = saves.record(value)
    return {key: _read_address(held[key], kinds) for key in keys if key in held}


def _read_address(value: object, kinds: dict[str, bytes]) -> str:
    url = saves.text(value, LARGEST_FILE)
    kind, _, letters = url.partition(",")
    signature, content = kinds[saves.one_of(kind, kinds)], a2b_base64(letters, strict_mode=True)
    saves.require(re.match(signature, content, re.DOTALL), kind)
    if len(content) > LONGEST_PICTURE:
        raise Refused(Problem.MEDIA_TOO_LARGE)
    return url


def file_name(name: str, ending: str) -> str:
    """A name that every system accepts.

    >>> file_name("../CM2 : l'été ?", ".csv"), file_name("***", ".csv"), file_name("nul", ".csv")
    ("CM2 l'été.csv", 'memory.csv', 'memory.csv')
    """
    stem = " ".join(re.sub(r'[\\/:*?"<>|.~]', " ", name).split())
    reserved = re.fullmatch(r"|con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE)
    return ("memory" if reserved else stem) + ending

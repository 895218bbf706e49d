"""A deck of one's own: pairs of faces, each a text or a picture."""

from typing import NamedTuple
from unicodedata import normalize

from tapis import saves
from tapis.saves import Data

FEWEST_PAIRS = 2
MOST_PAIRS = 1000
LONGEST_FACE = 120
LONGEST_NAME = 60

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF]
_INVISIBLE = [0xAD, 0x200B, *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]
_TIDIED = dict.fromkeys(_CONTROLS, " ") | dict.fromkeys(_INVISIBLE, "")
_MARKS = dict.fromkeys([0x61C, 0x200E, 0x200F, 0xFE0F], "")  # Direction and emoji style.


def tidy(text: str) -> str:
    r"""One spelling for a text: composed accents, single spaces, no control or hidden character.

    >>> tidy(" e\u0301te\u0301 \t indien\u200b")
    'été indien'
    """
    return " ".join(normalize("NFC", text.translate(_TIDIED)).split())


class Face(NamedTuple):
    """What a card shows. With a `picture` (its key in the picture store), `text` is its name."""

    text: str
    picture: str = ""

    @property
    def look(self) -> tuple[str, str]:
        """Equal for two faces that a player cannot tell apart."""
        return ("picture", self.picture) if self.picture else ("text", self.text.translate(_MARKS))


Pair = tuple[Face, Face]


class Deck(NamedTuple):
    name: str
    pairs: tuple[Pair, ...]

    @property
    def pictures(self) -> list[str]:
        """The keys of its pictures, once each."""
        return list({face.picture: 0 for pair in self.pairs for face in pair if face.picture})


def write_deck(deck: Deck) -> Data:
    """
    >>> write_deck(Deck("Pets", ((Face("dog"), Face("a dog", "5f3a")),)))
    {'name': 'Pets', 'pairs': [['dog', {'name': 'a dog', 'picture': '5f3a'}]]}
    """
    return {"name": deck.name, "pairs": [[_write_face(f) for f in pair] for pair in deck.pairs]}


def read_deck(value: object) -> Deck:
    data = saves.record(value)
    pairs = tuple(_read_pair(pair) for pair in saves.items(data.get("pairs"), MOST_PAIRS))
    return Deck(_read_text(data.get("name"), LONGEST_NAME), pairs)


def _write_face(face: Face) -> object:
    return {"name": face.text, "picture": face.picture} if face.picture else face.text


def _read_pair(value: object) -> Pair:
    faces = saves.items(value, 2)
    saves.require(len(faces) == 2, "two faces")
    return _read_face(faces[0]), _read_face(faces[1])


def _read_face(value: object) -> Face:
    if isinstance(value, dict):
        key = saves.text(value.get("picture"), 64)
        saves.require(key.isascii() and key.isalnum(), "a picture's key")
        return Face(_read_text(value.get("name"), LONGEST_FACE), key)
    text = _read_text(value, LONGEST_FACE)
    saves.require(text, "a face that is not blank")
    return Face(text)


def _read_text(value: object, longest: int) -> str:
    return saves.text(tidy(saves.text(value, longest)), longest)  # Composing can lengthen a text.

"""A deck of one's own: pairs of faces, each a text or a picture."""

from typing import NamedTuple

from tapis import saves
from tapis.saves import Data

FEWEST_PAIRS = 2
MOST_PAIRS = 1000
LONGEST_FACE = 120
LONGEST_NAME = 60


class Face(NamedTuple):
    """What a card shows. With a `picture` (its key in the picture store), `text` is its name."""

    text: str
    picture: str = ""

    @property
    def look(self) -> tuple[str, str]:
        """Equal for two faces that a player cannot tell apart."""
        return ("picture", self.picture) if self.picture else ("text", self.text)


Pair = tuple[Face, Face]


class Deck(NamedTuple):
    name: str
    pairs: tuple[Pair, ...]


def write_deck(deck: Deck) -> Data:
    """
    >>> write_deck(Deck("Pets", ((Face("dog"), Face("a dog", "5f3a")),)))
    {'name': 'Pets', 'pairs': [['dog', {'name': 'a dog', 'picture': '5f3a'}]]}
    """
    return {"name": deck.name, "pairs": [[_write_face(f) for f in pair] for pair in deck.pairs]}


def read_deck(value: object) -> Deck:
    data = saves.record(value)
    pairs = tuple(_read_pair(pair) for pair in saves.items(data.get("pairs"), MOST_PAIRS))
    return Deck(saves.text(data.get("name"), LONGEST_NAME), pairs)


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
        return Face(saves.text(value.get("name"), LONGEST_FACE), key)
    saves.require(saves.text(value, LONGEST_FACE).strip(), "a face that is not blank")
    return Face(str(value))

"""Short numbers that stand for a pair and for a list, in saves and in result codes."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable
from zlib import crc32

from tapis import saves
from tapis.decks.deck import Deck, Pair


def tag_of(pair: Pair) -> int:
    """The same in every deck that has this pair, so it outlives an edit of the others."""
    return crc32("\n".join(face.text if face.is_word else face.media for face in pair).encode())


def shared_start(one: str, other: str) -> int:
    """How many letters two texts begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def pack_tags(tags: Iterable[int]) -> str:
    """Half as long as in figures: a tablet stores tens of thousands.

    >>> unpack_tags(pack_tags([7, 2**32 - 1]))
    [7, 4294967295]
    """
    return b2a_base64(b"".join(tag.to_bytes(4) for tag in tags), newline=False).decode()


def unpack_tags(value: object) -> list[int]:
    try:
        packed = a2b_base64(saves.text(value, 10_000), strict_mode=True)
    except ValueError as error:
        raise saves.Damaged("expected tags") from error
    return [int.from_bytes(packed[at : at + 4]) for at in range(0, len(packed), 4)]


class Words:
    """A deck's different pairs, by tag. `tag` is the list's own, whatever its name and order."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.pairs = {tag_of(pair): pair for pair in deck.pairs}
        self.tag = crc32(b"".join(tag.to_bytes(4) for tag in sorted(self.pairs)))

    def all_written(self) -> dict[int, str]:
        return {tag: self.written(tag) for tag in self.pairs}

    def written(self, tag: int) -> str:
        """A pair on one line, for the deck's author."""
        return " / ".join(dict.fromkeys(face.text for face in self.pairs[tag] if face.text)) or "?"

"""Short numbers that stand for a pair and for a list, in saves and in result codes."""

from zlib import crc32

from tapis.decks.deck import Deck, Pair


def tag_of(pair: Pair) -> int:
    """The same in every deck that has this pair, so it outlives an edit of the others."""
    return crc32("\n".join(face.text if face.is_word else face.media for face in pair).encode())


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

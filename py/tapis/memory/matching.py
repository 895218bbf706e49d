"""Which cards of a deck go together, when some of them look the same."""

from tapis.memory.deck import Face, Pair


class Matching:
    """Numbers a deck's faces from 1, as motifs, and says which two motifs are a pair.

    Faces that look the same are one motif, so with 2+2 / 4 and 1+3 / 4 either 4 takes either sum.
    Pairs linked by a shared face form a family with two sides, and any card of one side takes any
    card of the other. Both sides hold as many cards, so the game can always be finished. A family
    that cannot be split in two sides (an identical pair is the plain case) matches within itself.

    >>> matching = Matching([(Face("2+2"), Face("4")), (Face("1+3"), Face("4"))])
    >>> matching.motifs, matching.is_pair(3, 2), matching.is_pair(2, 2), matching.is_pair(1, 3)
    ([1, 2, 3, 2], True, False, False)
    """

    def __init__(self, pairs: list[Pair]) -> None:
        faces = {face.look: face for pair in pairs for face in pair}
        numbers = {look: number for number, look in enumerate(faces, start=1)}
        self.faces: list[Face] = list(faces.values())
        self.motifs = [numbers[face.look] for pair in pairs for face in pair]

        partners: dict[int, set[int]] = {motif: set() for motif in self.motifs}
        for left, right in zip(self.motifs[::2], self.motifs[1::2], strict=True):
            partners[left].add(right)
            partners[right].add(left)
        self._takes = {motif: _odd_steps_away(motif, partners) for motif in partners}

    def is_pair(self, first: int, second: int) -> bool:
        return second in self._takes[first]


def _odd_steps_away(motif: int, partners: dict[int, set[int]]) -> set[int]:
    """The other side of a family: a motif's partners, their partners' partners, and so on."""
    found: set[int] = set()
    new = partners[motif]
    while new:
        found |= new
        new = {far for one in new for near in partners[one] for far in partners[near]} - found
    return found

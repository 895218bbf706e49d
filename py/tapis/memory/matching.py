"""Which cards of a deck go together, when some look the same, and which may share a table."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from tapis.decks.deck import Deck, Face, Pair

_Look = tuple[str, str]
_Key = TypeVar("_Key", bound=Hashable)


class Matching:
    """Numbers a table's faces from 1, as motifs, and says which two motifs are a pair.

    Faces that look the same are one motif, so with 2+2 / 4 and 1+3 / 4 either 4 takes either sum.
    Pairs linked by a shared face form a family with two sides, and any card of one side takes any
    card of the other. Both sides hold as many cards, so the game can always be finished. A family
    that cannot be split in two sides (an identical pair is the plain case) matches within itself.
    `fit_together` chooses tables on which these are exactly the pairs of the list.

    >>> matching = Matching([(Face("2+2"), Face("4")), (Face("1+3"), Face("4"))])
    >>> matching.motifs, matching.is_pair(3, 2), matching.is_pair(2, 2), matching.is_pair(1, 3)
    ([1, 2, 3, 2], True, False, False)
    """

    def __init__(self, pairs: list[Pair], apart: int | None = None) -> None:
        looks = [look for pair in pairs for look in _looks(pair, apart)]
        faces = dict(zip(looks, (face for pair in pairs for face in pair), strict=True))
        numbers = {look: number for number, look in enumerate(faces, start=1)}
        self.faces: list[Face] = list(faces.values())
        self.motifs = [numbers[look] for look in looks]
        self.sides = [looks.index(look) % 2 for look in faces]  # Where each motif is first found.
        partners = _partners(zip(self.motifs[::2], self.motifs[1::2], strict=True))
        self._takes = {motif: _odd_steps_away(motif, partners) for motif in partners}

    def is_pair(self, first: int, second: int) -> bool:
        return second in self._takes[first]


def fit_together(candidates: Sequence[Pair], count: int, deck: Deck) -> list[Pair]:
    """The first `count` candidates or, if those clash, as many as can lie on one table.

    Pairs clash when two of their cards would score and the deck does not pair them, or the reverse.

    >>> pairs = [(Face(a), Face(b)) for a, b in ["12", "24", "48", "xy"]]
    >>> [a.text + b.text for a, b in fit_together(pairs, 3, Deck("", tuple(pairs)))]
    ['12', '24', 'xy']
    """
    _, listed = _listed(deck)
    if _is_fair([_looks(pair, deck.apart) for pair in candidates[:count]], listed):
        return list(candidates[:count])
    table: dict[int, tuple[_Look, _Look]] = {}
    for _ in range(2):  # A pair that is refused may fit once its family is on the table.
        for index, pair in enumerate(candidates):
            if len(table) < count and index not in table:
                looks = _looks(pair, deck.apart)
                if _is_fair([*table.values(), looks], listed):
                    table[index] = looks
    return [candidates[index] for index in table]


def clash(deck: Deck) -> Pair | None:
    """Two faces that are no pair, but would score if the whole deck were dealt."""
    looks, listed = _listed(deck)
    for one, other in looks:
        if len(listed[one]) > 1 and len(listed[other]) > 1:
            for near in sorted(listed[one]):
                for far in sorted(listed[other] - listed[near]):
                    if near != far or sum(near in both for both in looks) > 1:
                        return _face(deck, near), _face(deck, far)
    return None


@lru_cache(maxsize=2)
def _listed(deck: Deck) -> tuple[list[tuple[_Look, _Look]], dict[_Look, set[_Look]]]:
    """How each pair looks, and what goes with each look. It serves every game of a deck."""
    looks = [_looks(pair, deck.apart) for pair in deck.pairs]
    return looks, _partners(looks)


def _face(deck: Deck, look: _Look) -> Face:
    looks = [one for pair in deck.pairs for one in _looks(pair, deck.apart)]
    index, side = divmod(looks.index(look), 2)
    return deck.pairs[index][side]


def _looks(pair: Pair, apart: int | None) -> tuple[_Look, _Look]:
    looks = [pair[0].look, pair[1].look]
    if apart is not None and not pair[apart].media:
        looks[apart] = ("apart", looks[apart][1])
    return looks[0], looks[1]


def _partners(pairs: Iterable[tuple[_Key, _Key]]) -> dict[_Key, set[_Key]]:
    partners: dict[_Key, set[_Key]] = {}
    for one, other in pairs:
        partners.setdefault(one, set()).add(other)
        partners.setdefault(other, set()).add(one)
    return partners


def _is_fair(table: list[tuple[_Look, _Look]], listed: dict[_Look, set[_Look]]) -> bool:
    """Whether each card would take just the cards that the whole list pairs it with."""
    cards, partners = Counter(look for pair in table for look in pair), _partners(table)
    for look in reversed(cards):  # The newest pair is the likeliest to clash.
        differences = _odd_steps_away(look, partners) ^ (cards.keys() & listed[look])
        if differences - ({look} if cards[look] == 1 else set()):  # No card takes itself.
            return False
    return True


def _odd_steps_away(motif: _Key, partners: dict[_Key, set[_Key]]) -> set[_Key]:
    """The other side of a family: a motif's partners, their partners' partners, and so on."""
    found: set[_Key] = set()
    new = partners[motif]
    while new:
        found |= new
        near = {near for one in new for near in partners[one]}
        new = {far for one in near for far in partners[one]} - found
    return found

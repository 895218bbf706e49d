"""The computer. It is shown the cards that are turned, like anyone at the table, and no others."""

from collections.abc import Callable
from itertools import combinations

from tapis.chance import Chance

LEVELS = {"easy": 2, "medium": 4, "hard": 64}  # How many cards each level remembers.


class Opponent:
    def __init__(self, capacity: int, is_pair: Callable[[int, int], bool]) -> None:
        self._capacity = capacity
        self._is_pair = is_pair
        self._known: dict[int, int] = {}  # Card number to motif, the oldest sighting first.

    def watch(self, turned: dict[int, int]) -> None:
        """See both cards of a move, whoever played it."""
        for card, motif in turned.items():
            self._known.pop(card, None)
            self._known[card] = motif
        while len(self._known) > self._capacity:
            del self._known[next(iter(self._known))]
        if self._is_pair(*turned.values()):
            for card in turned:
                self._known.pop(card, None)

    def first_card(self, face_down: list[int], chance: Chance) -> int:
        """Half of a pair that it remembers, or else a card that it does not know."""
        for (card, motif), (_, other) in combinations(self._known.items(), 2):
            if self._is_pair(motif, other):
                return card
        return self._explore(face_down, chance)

    def second_card(self, first_motif: int, face_down: list[int], chance: Chance) -> int:
        """The first card's mate if it remembers one, or else a card that it does not know."""
        for card, motif in self._known.items():
            if card in face_down and self._is_pair(first_motif, motif):
                return card
        return self._explore(face_down, chance)

    def _explore(self, face_down: list[int], chance: Chance) -> int:
        return chance.pick([card for card in face_down if card not in self._known] or face_down)

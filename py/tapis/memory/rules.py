"""The rules of Memory.

The cards are numbered from 0, in reading order. Each hides a motif, and each motif is there twice.

>>> game = Memory([1, 2, 2, 1])
>>> game.turn_card(0), game.turn_card(3)
(<Result.FIRST: 1>, <Result.PAIR: 2>)
>>> game.end_pause()
>>> game.etats_cartes, game.nb_paires_trouvees
([-1, 0, 0, -1], 1)
"""

import operator
from collections.abc import Callable
from enum import Enum, auto

FACE_DOWN = 0
FACE_UP = 1
REMOVED = -1


class Result(Enum):
    """What turning a card gave."""

    FIRST = auto()
    PAIR = auto()
    MISS = auto()
    NOTHING = auto()


class Memory:
    """A game on the table. By default, two cards are a pair when their motifs are equal."""

    def __init__(
        self, motifs_cartes: list[int], is_pair: Callable[[int, int], bool] = operator.eq
    ) -> None:
        self.motifs_cartes = motifs_cartes
        self.etats_cartes = [FACE_DOWN] * len(motifs_cartes)
        self.cartes_retournees: list[int] = []
        self.nb_paires_trouvees = 0
        self.moves = 0
        self.is_pair = is_pair

    def turn_card(self, card: int) -> Result:
        """The player clicks a card."""
        if self.etats_cartes[card] == REMOVED:
            return Result.NOTHING
        if self.is_paused():
            self.end_pause()  # A fast player never waits.
        if self.etats_cartes[card] != FACE_DOWN:
            return Result.NOTHING

        self.etats_cartes[card] = FACE_UP
        self.cartes_retournees.append(card)
        if len(self.cartes_retournees) == 1:
            return Result.FIRST

        self.moves += 1
        if self.shows_a_pair():
            self.nb_paires_trouvees += 1
            return Result.PAIR
        return Result.MISS

    def end_pause(self) -> None:
        """Both cards have been seen: a pair leaves the table, a miss turns back."""
        if not self.is_paused():
            return
        state = REMOVED if self.shows_a_pair() else FACE_DOWN
        for card in self.cartes_retournees:
            self.etats_cartes[card] = state
        self.cartes_retournees = []

    def is_paused(self) -> bool:
        return len(self.cartes_retournees) == 2

    def shows_a_pair(self) -> bool:
        if not self.is_paused():
            return False
        first, second = self.cartes_retournees
        return self.is_pair(self.motifs_cartes[first], self.motifs_cartes[second])

    def is_over(self) -> bool:
        return all(state == REMOVED for state in self.etats_cartes)

"""Classic Blackjack, the original game: get closer to 21 than the bank, without going over.

>>> game = Classic([10, 22, 9, 5, 13])  # A ten for the player, a nine for the bank.
>>> game.carte()
>>> total(game.player)
19
>>> game.reste()
>>> total(game.bank), game.outcome
(24, <Outcome.WIN: 'win'>)
"""

from tapis.blackjack.cards import value
from tapis.blackjack.moves import Outcome


def total(cards: list[int]) -> int:
    """The points in a hand. An ace is always worth 1."""
    return sum(value(card) for card in cards)


class Classic:
    """One round, played with a deck that is already shuffled."""

    def __init__(self, deck: list[int]) -> None:
        self.deck = list(deck)
        self.player = [self.draw()]
        self.bank = [self.draw()]
        self.outcome: Outcome | None = None  # None until the round is over.

    def draw(self) -> int:
        """Take the top card off the deck."""
        return self.deck.pop(0)

    def carte(self) -> None:
        """The player takes one more card."""
        if self.outcome is not None:
            return
        self.player.append(self.draw())
        if total(self.player) > 21:
            self.outcome = Outcome.LOSS
        elif total(self.player) == 21:
            self.reste()

    def reste(self) -> None:
        """The player stops, and the bank draws for as long as it is behind."""
        if self.outcome is not None:
            return
        while total(self.bank) < total(self.player):
            self.bank.append(self.draw())
        if total(self.bank) > 21:
            self.outcome = Outcome.WIN
        elif total(self.bank) == total(self.player):
            self.outcome = Outcome.TIE
        else:
            self.outcome = Outcome.LOSS

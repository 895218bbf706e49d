"""A classic round for several: each plays in turn, then the bank plays once against them all.

>>> round = SharedRound([10, 9, 8, 12, 7, 5], seats=2)  # A ten, a nine, and an eight for the bank.
>>> round.play(Move.HIT, Move.STAND, Move.STAND)
>>> [total(hand.cards) for hand in round.hands], total(round.bank), round.outcomes
([20, 9], 20, [<Outcome.TIE: 'tie'>, <Outcome.LOSS: 'loss'>])

A hand stops at 30 at most, so five hands hold 150 points of the deck's 340: it never runs out.
"""

from collections.abc import Iterable

from tapis.blackjack.classic import total
from tapis.blackjack.moves import Move, Outcome
from tapis.blackjack.rounds import STAKE, Hand, Round, outcome_of


class SharedRound(Round):
    """`hands` are by seat. The seat `first` gets the first card, and plays first."""

    def __init__(self, deck: Iterable[int], seats: int, first: int = 0) -> None:
        self._deck, self.dealt, self.moves = iter(deck), [], []
        self.hands = [Hand([]) for _ in range(seats)]
        order = [(first + place) % seats for place in range(seats)]
        for seat in order:
            self.hands[seat].cards.append(self._draw())
        self.bank = [self._draw()]
        self.active, *self._waiting = order

    def total(self, cards: list[int]) -> int:
        return total(cards)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return (Move.STAND, Move.HIT) if self.net is None else ()

    @property
    def outcomes(self) -> list[Outcome]:
        """Each seat's, once the round is over."""
        return [outcome_of(hand.net) for hand in self.hands if hand.net is not None]

    def _draw(self) -> int:
        self.dealt.append(next(self._deck))
        return self.dealt[-1]

    def _apply(self, move: Move) -> None:
        """The turn passes when a player stays, reaches 21 or busts."""
        if move is Move.HIT:
            self.hand.cards.append(self._draw())
        if move is Move.STAND or total(self.hand.cards) >= 21:
            if self._waiting:
                self.active = self._waiting.pop(0)
            else:
                self._play_bank()

    def _play_bank(self) -> None:
        """It draws for as long as it is behind the best hand that still stands."""
        totals = [total(hand.cards) for hand in self.hands]
        best = max((points for points in totals if points <= 21), default=0)
        while total(self.bank) < best:
            self.bank.append(self._draw())
        bank = total(self.bank)
        for hand, points in zip(self.hands, totals, strict=True):
            if points > 21 or points < bank <= 21:
                hand.net = -STAKE
            else:
                hand.net = STAKE if bank > 21 else 0
        self.net = self.hands[0].net

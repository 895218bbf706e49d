"""What every round has, whatever its rules: the page, the saves and the coach rely on this alone.

Stakes and results are whole numbers of tenths of the first stake, so that half a stake, 3:2 and
6:5 are all exact.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from tapis.blackjack import classic
from tapis.blackjack.moves import Move, Outcome
from tapis.blackjack.rules import Rules

STAKE = 10


class Illegal(ValueError):
    """The rules do not allow this move now."""


class Hand:
    def __init__(self, cards: list[int]) -> None:
        self.cards = cards
        self.stake = STAKE
        self.net: int | None = None  # What it won or lost, once settled.


def plain(amount: float) -> float:
    """So that a whole amount is written with no decimals."""
    return amount if amount % 1 else int(amount)


def outcome_of(net: int) -> Outcome:
    return Outcome.WIN if net > 0 else Outcome.LOSS if net < 0 else Outcome.TIE


class Round(ABC):
    rules: Rules | None = None
    hands: list[Hand]
    bank: list[int]  # Its face-up cards.
    dealt: list[int]  # Every card taken so far, in order.
    moves: list[Move]
    active = 0  # The hand in play, or the last one played.
    hole: int | None = None  # The bank's face-down card.
    insurance = 0
    funds = STAKE  # The most that the player can put on the table.
    net: int | None = None  # What the player won or lost in all, once the round is over.

    @abstractmethod
    def total(self, cards: list[int]) -> int: ...

    @property
    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def _apply(self, move: Move) -> None: ...

    def play(self, *moves: Move) -> None:
        for move in moves:
            if move not in self.legal_moves:
                raise Illegal(move)
            self.moves.append(move)
            self._apply(move)

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands) + self.insurance

    @property
    def outcome(self) -> Outcome | None:
        return None if self.net is None else outcome_of(self.net)

    @property
    def face_up(self) -> list[int]:
        return [card for hand in self.hands for card in hand.cards] + self.bank


class ClassicRound(Round):
    """The original game, seen as a `Round`."""

    def __init__(self, cards: Iterable[int]) -> None:
        self._deck = list(cards)
        self.game = classic.Classic(self._deck)
        self.hands = [Hand(self.game.player)]
        self.bank = self.game.bank
        self.dealt = self._deck[:2]
        self.moves = []

    def total(self, cards: list[int]) -> int:
        return classic.total(cards)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.game.outcome else (Move.STAND, Move.HIT)

    def _apply(self, move: Move) -> None:
        if move is Move.HIT:
            self.game.carte()
        else:
            self.game.reste()
        self.dealt = self._deck[: len(self.face_up)]
        if self.game.outcome:
            nets = {Outcome.WIN: STAKE, Outcome.TIE: 0, Outcome.LOSS: -STAKE}
            self.net = self.hand.net = nets[self.game.outcome]

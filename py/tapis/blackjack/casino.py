"""Casino Blackjack: an ace worth 1 or 11, doubles, splits, surrender and insurance.

>>> game = CasinoRound(Rules(), [5, 6, 19, 13, 10, 9])  # Eleven against a six.
>>> game.play(Move.DOUBLE)
>>> total(game.hand.cards), total(game.bank), game.net / STAKE
(21, 25, 2.0)
"""

from collections.abc import Iterable

from tapis.blackjack.cards import ACE, TEN, value
from tapis.blackjack.moves import Move
from tapis.blackjack.rounds import STAKE, ClassicRound, Hand, Round
from tapis.blackjack.rules import PAYS, Rules

MOST_HANDS = 4
HALF = STAKE // 2
AMPLE = 2 * MOST_HANDS * STAKE + HALF
"""Enough to insure, split to four hands and double them all."""


def points(hard: int, has_ace: bool) -> int:
    """One ace counts 11 instead of 1 whenever that does not go over 21."""
    return hard + 10 if has_ace and hard <= 11 else hard


def total(cards: list[int]) -> int:
    values = [value(card) for card in cards]
    return points(sum(values), ACE in values)


def is_soft(cards: list[int]) -> bool:
    """Whether an ace is being counted as 11."""
    return total(cards) != sum(value(card) for card in cards)


def is_blackjack(cards: list[int]) -> bool:
    return len(cards) == 2 and total(cards) == 21


def bank_draws(rules: Rules, total: int, soft: bool) -> bool:
    return total < 17 or (total == 17 and soft and rules.h17)


def may_surrender(rules: Rules, up: int) -> bool:
    return rules.surrender and (rules.peek or up != ACE)


def may_double(rules: Rules, total: int) -> bool:
    """On two cards. No soft total is under 12."""
    return rules.double == "any" or int(rules.double) <= total <= 11


def most_hands_of(rules: Rules, pair: int) -> int:
    """How many hands splitting this pair can make."""
    return 2 if pair == ACE and not rules.rsa else MOST_HANDS


class CasinoRound(Round):
    rules: Rules

    def __init__(self, rules: Rules, cards: Iterable[int], funds: int = AMPLE) -> None:
        self.rules, self.funds, self._cards = rules, funds, iter(cards)
        self.dealt, self.moves = [], []
        self.hands = [Hand([self._draw()])]
        self.bank = [self._draw()]
        self.hand.cards.append(self._draw())
        if rules.peek:
            self.hole = self._draw()
        self.up = value(self.bank[0])
        self._offering_insurance = self.up == ACE and self._can_pay(HALF)
        if not self._offering_insurance:
            self._open()

    def total(self, cards: list[int]) -> int:
        return total(cards)

    @property
    def has_blackjack(self) -> bool:
        """An ace and a ten after a split are a plain 21."""
        return len(self.hands) == 1 and is_blackjack(self.hand.cards)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.net is not None:
            return ()
        if self._offering_insurance:
            return Move.DECLINE, Move.INSURE
        if self._holds_split_ace():
            return Move.STAND, Move.SPLIT
        moves = [Move.STAND, Move.HIT]
        if len(self.hand.cards) == 2:
            unsplit = len(self.hands) == 1
            allowed = may_double(self.rules, total(self.hand.cards)) and (unsplit or self.rules.das)
            if allowed and self._can_pay(STAKE):
                moves.append(Move.DOUBLE)
            if self._may_split():
                moves.append(Move.SPLIT)
            if unsplit and may_surrender(self.rules, self.up):
                moves.append(Move.SURRENDER)
        return tuple(moves)

    def _apply(self, move: Move) -> None:
        match move:
            case Move.INSURE | Move.DECLINE:
                self.insurance = HALF if move is Move.INSURE else 0
                self._offering_insurance = False
                self._open()
            case Move.HIT:
                self._hit()
            case Move.STAND:
                self._next_hand()
            case Move.DOUBLE:
                self.hand.stake *= 2
                self.hand.cards.append(self._draw())
                self._next_hand()
            case Move.SPLIT:
                self.hands.insert(self.active + 1, Hand([self.hand.cards.pop()]))
                self._hit()
            case Move.SURRENDER:
                self._settle()

    def _draw(self) -> int:
        self.dealt.append(next(self._cards))
        return self.dealt[-1]

    def _can_pay(self, amount: int) -> bool:
        return self.staked + amount <= self.funds

    def _holds_split_ace(self) -> bool:
        return len(self.hands) > 1 and value(self.hand.cards[0]) == ACE

    def _may_split(self) -> bool:
        first, second = (value(card) for card in self.hand.cards)
        room = len(self.hands) < most_hands_of(self.rules, first)
        return first == second and room and self._can_pay(STAKE)

    def _open(self) -> None:
        """A blackjack on either side ends the round before the player's turn."""
        if self.has_blackjack or (self.hole and is_blackjack([*self.bank, self.hole])):
            self._settle()

    def _hit(self) -> None:
        cards = self.hand.cards
        cards.append(self._draw())
        if total(cards) >= 21 or (self._holds_split_ace() and not self._may_split()):
            self._next_hand()

    def _next_hand(self) -> None:
        if self.active + 1 < len(self.hands):
            self.active += 1
            self._hit()  # A split hand gets its second card when its turn comes.
        else:
            self._settle()

    def _settle(self) -> None:
        self._play_bank()
        self.net = 2 * self.insurance if is_blackjack(self.bank) else -self.insurance
        for hand in self.hands:
            hand.net = self._result(hand)
            self.net += hand.net

    def _play_bank(self) -> None:
        """The bank shows its hole card, and draws only the cards that can change a result."""
        if self.hole:
            self.bank.append(self.hole)
            self.hole = None
        elif self.insurance or (self.has_blackjack and self.up in (ACE, TEN)):
            self.bank.append(self._draw())
        if self.has_blackjack or Move.SURRENDER in self.moves:
            return
        if any(total(hand.cards) <= 21 for hand in self.hands):
            while bank_draws(self.rules, total(self.bank), is_soft(self.bank)):
                self.bank.append(self._draw())

    def _result(self, hand: Hand) -> int:
        player, bank = total(hand.cards), total(self.bank)
        if Move.SURRENDER in self.moves:
            return -HALF
        if self.has_blackjack:
            return 0 if is_blackjack(self.bank) else PAYS[self.rules.pays]
        if player > 21 or is_blackjack(self.bank) or player < bank <= 21:
            return -hand.stake
        return 0 if player == bank else hand.stake


def deal_round(rules: Rules | None, cards: Iterable[int], funds: int = AMPLE) -> Round:
    return CasinoRound(rules, cards, funds) if rules else ClassicRound(cards)

"""The bank's hands, listed once for each up card, so that their chances fit in one vector.

A hand is the set of cards that the bank draws, in any order. Two choices keep the vector short:

- Hands that go over 21 are left out: their chance is whatever the others leave.
- The highest totals come first. A player at 20 can only be tied or beaten by the front of the
  vector, and so can every hand that grows from that one: the rest is dropped.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import perm
from operator import itemgetter
from typing import NamedTuple

from tapis.blackjack.cards import ACE, TEN, VALUES, Counts
from tapis.blackjack.casino import bank_draws, points
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.chances import Chances
from tapis.blackjack.rules import Rules

BLACKJACK = 22
"""Ranked as a total, because it beats 21."""
BUST = 0
ONE: dict[int, int] = {value: 32 ** (value - 1) for value in VALUES}
"""A set of cards is one number: a digit in base 32 for each value says how many it holds."""

Spread = Callable[[list[float]], tuple[float, ...]]


def copies(cards: int, value: int) -> int:
    return cards // ONE[value] % 32


class BankHand(NamedTuple):
    total: int
    size: int
    cards: int
    orders: int  # In how many orders the bank can draw these cards.


class Bank(ABC):
    """What the bank can do from one up card."""

    def __init__(self, up: int) -> None:
        self.up = up
        self.hands: list[BankHand] = []
        self.reaching: list[int] = []  # For each total, how many hands reach it.
        self.longest = 0  # The most cards that it can draw.
        self._shapes: dict[int, tuple[list[tuple[int, int]], Spread]] = {}

    @abstractmethod
    def total(self, hard: int, has_ace: bool) -> int: ...

    @abstractmethod
    def ending_on(self, total: int, chances: Chances, player: int) -> float:
        """The chance that the bank ends on `total`, against a player who stands on `player`."""

    @abstractmethod
    def payback(self, chances: Chances, player: int) -> float:
        """What a stake brings back on average when the player stands: 2 for a win, 1 for a tie."""

    def paybacks(self, chances: Chances) -> list[float]:
        """The payback of each total that the player could stand on, from 0 to 21."""
        return [self.payback(chances, player) if player else 0 for player in range(22)]

    @abstractmethod
    def _list_hands(self) -> Work[list[BankHand]]: ...

    def prepare(self) -> Work[None]:
        self.hands = sorted((yield from self._list_hands()), reverse=True)
        self.longest = max(hand.size for hand in self.hands)
        totals = [hand.total for hand in self.hands]
        found = [totals.count(total) for total in range(BLACKJACK + 1)]
        self.reaching = [sum(found[total:]) for total in range(BLACKJACK + 2)]
        for value in VALUES:
            yield
            shapes = [(copies(hand.cards, value), hand.size) for hand in self.hands]
            places = {shape: place for place, shape in enumerate(set(shapes))}
            self._shapes[value] = [*places], itemgetter(*[places[shape] for shape in shapes])

    def vector(self, value: int, term: Callable[[int, int], float]) -> tuple[float, ...]:
        """`term(copies of value, size)` for every hand, computed once for hands that are alike."""
        shapes, spread = self._shapes[value]
        return spread([term(held, size) for held, size in shapes])

    def chances(self, unseen: Counts) -> Chances:
        """The chance of each hand, drawn from these cards."""
        left = sum(unseen)
        shares = self.vector(ACE, lambda _, size: 1 / perm(left, size) if size <= left else 0)
        chances = Chances([float(hand.orders) for hand in self.hands], shares)
        for value, count in zip(VALUES, unseen, strict=True):
            ways = self.vector(value, lambda held, _: float(perm(count, held)))  # noqa: B023
            chances = Chances(chances.first(len(self.hands)), ways)
        return chances

    def change(self, value: int, count: int, left: int) -> tuple[float, ...]:
        """What multiplies each chance when one of `count` such cards goes, out of `left` cards."""
        shapes, spread = self._shapes[value]
        scale = left / count
        return spread(
            [scale * (count - n) / (left - size) if size < left else 0 for n, size in shapes]
        )


class CasinoBank(Bank):
    """It draws to 17, whatever the player holds: its hands are the ones it stops on."""

    def __init__(self, up: int, rules: Rules) -> None:
        super().__init__(up)
        self.rules = rules

    def total(self, hard: int, has_ace: bool) -> int:
        return points(hard, has_ace)

    def ending_on(self, total: int, chances: Chances, player: int) -> float:
        return chances.between(self.reaching[total + 1], self.reaching[total])

    def payback(self, chances: Chances, player: int) -> float:
        beaten = chances.between(0, self.reaching[player + 1])
        return 2 - 2 * beaten - self.ending_on(player, chances, player)

    def paybacks(self, chances: Chances) -> list[float]:
        unbeaten, high = 2 - 2 * self.ending_on(BLACKJACK, chances, 21), []
        for total in range(21, 16, -1):
            tied = self.ending_on(total, chances, total)
            high.append(unbeaten - tied)
            unbeaten -= 2 * tied
        return [unbeaten] * 17 + high[::-1]

    def _list_hands(self) -> Work[list[BankHand]]:
        hands = []
        drawing = {(0, self.up): 1}
        for size in range(1, 21):
            grown = yield from _grow(drawing, most_copies=21)
            drawing = {}
            for (cards, hard), orders in grown.items():
                total = points(hard, self.up == ACE or copies(cards, ACE) > 0)
                if bank_draws(self.rules, total, soft=total != hard):
                    drawing[cards, hard] = orders
                else:
                    rank = BLACKJACK if (total, size) == (21, 1) else total
                    hands.append(BankHand(rank, size, cards, orders))
        return hands


class ClassicBank(Bank):
    """It draws until it reaches the player's total: its hands are all the ones it can hold.

    It stops on a hand only if the last card drawn is the one that reached the player's total.
    """

    def total(self, hard: int, has_ace: bool) -> int:
        return hard

    def ending_on(self, total: int, chances: Chances, player: int) -> float:
        return chances.weighted(self.reaching[total + 1], self.reaching[total], self._stops[player])

    def payback(self, chances: Chances, player: int) -> float:
        level = self.reaching[player + 1]  # The hands from here on tie, and the bank stops on all.
        beaten = chances.weighted(0, level, self._stops[player])
        return 2 - 2 * beaten - chances.between(level, self.reaching[player])

    def prepare(self) -> Work[None]:
        yield from super().prepare()
        above = []  # For each hand and each margin, the share of its cards that are worth more.
        for hand in self.hands:
            more = hand.size
            shares = [1.0]
            for value in VALUES:
                more -= copies(hand.cards, value)
                shares.append(more / hand.size if hand.size else 1.0)
            above.append((hand.total, shares))
            yield
        self._stops = {}  # For each player's total, the share of each hand's orders that end there.
        for player in range(1, 22):
            self._stops[player] = [
                shares[min(total - player, TEN)] for total, shares in above[: self.reaching[player]]
            ]
            yield

    def _list_hands(self) -> Work[list[BankHand]]:
        hands = []
        drawing = {(0, self.up): 1}
        for size in range(21):
            hands += [BankHand(hard, size, cards, n) for (cards, hard), n in drawing.items()]
            drawing = yield from _grow(drawing, most_copies=4)
        return hands


def _grow(hands: dict[tuple[int, int], int], most_copies: int) -> Work[dict[tuple[int, int], int]]:
    """Give each hand one more card, in every way that stays within 21, and count the orders."""
    grown: dict[tuple[int, int], int] = {}
    for (cards, hard), orders in hands.items():
        for value in VALUES[: 21 - hard]:
            if copies(cards, value) < most_copies:
                hand = cards + ONE[value], hard + value
                grown[hand] = grown.get(hand, 0) + orders
        yield
    return grown


_banks: dict[tuple[int, bool | None], Bank] = {}
"""At most thirty: ten up cards, for the classic bank and for each way to play a soft 17."""


def bank_for(rules: Rules | None, up: int) -> Work[Bank]:
    key = up, rules.h17 if rules else None
    if key not in _banks:
        bank = CasinoBank(up, rules) if rules else ClassicBank(up)
        yield from bank.prepare()
        _banks[key] = bank
    return _banks[key]

"""Hit or stand: the worth of a hand, from the worth of every hand that it can become.

A worth is a payback: what one stake brings back on average, from 0 (always lost) to 2 (always won).

The bank's hole card is treated as if it were drawn after the player's cards, which changes no
chance. A bank's blackjack pays back nothing. If the bank has already peeked, the stake was only at
risk when it had none: `Search.at_risk` is that chance, and dividing by it takes the peek into
account everywhere, in the player's own draws too.
"""

from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

from tapis.blackjack.cards import ACE, VALUES, Counts
from tapis.blackjack.casino import points
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.bank import BLACKJACK, ONE, Bank
from tapis.blackjack.odds.chances import Chances
from tapis.blackjack.rules import Rules


class Spot(NamedTuple):
    """A player's hand, and what is left beside it."""

    cards: int
    hard: int  # Its points with aces at 1.
    has_ace: bool
    unseen: Counts
    chances: Chances  # Of the bank's hands, as far as they can reach this one.


def without(unseen: Counts, value: int, copies: int = 1) -> Counts:
    return (*unseen[: value - 1], unseen[value - 1] - copies, *unseen[value:])


class Search:
    """The hands that come from one shoe against one up card. What it remembers goes with it."""

    def __init__(self, rules: Rules | None, bank: Bank) -> None:
        self.rules, self.bank = rules, bank
        self.hitting: set[int] = set()  # The hands met so far that are better off hitting.
        self._worth: dict[int, float] = {}
        self._standing: dict[int, float] = {}
        self._changes: dict[tuple[int, int, int], tuple[float, ...]] = {}

    def start(self, hand: Sequence[int], unseen: Counts) -> Spot:
        cards = sum(ONE[value] for value in hand)
        return Spot(cards, sum(hand), ACE in hand, unseen, self.bank.chances(unseen))

    def draw(self, spot: Spot, value: int) -> Spot:
        cards, hard, has_ace, unseen, chances = spot
        key = value, unseen[value - 1], sum(unseen)
        if key not in self._changes:
            self._changes[key] = self.bank.change(*key)
        hard += value
        chances = Chances(chances.first(self.bank.reaching[hard]), self._changes[key])
        has_ace = has_ace or value == ACE
        return Spot(cards + ONE[value], hard, has_ace, without(unseen, value), chances)

    def safe_cards(self, spot: Spot) -> Iterator[tuple[int, float]]:
        """Each value that the hand can draw without going over 21, with its chance."""
        left = sum(spot.unseen)
        for value, count in zip(VALUES[: 21 - spot.hard], spot.unseen, strict=False):
            if count:
                yield value, count / left

    def total(self, spot: Spot) -> int:
        return self.bank.total(spot.hard, spot.has_ace)

    def blackjack(self, spot: Spot) -> float:
        """The chance that the bank has one, before any peek."""
        return spot.chances.between(0, self.bank.reaching[BLACKJACK])

    def at_risk(self, spot: Spot) -> float:
        return 1 - self.blackjack(spot) if self.rules and self.rules.peek else 1

    def stand(self, spot: Spot) -> float:
        return self.bank.payback(spot.chances, self.total(spot))

    def one_card(self, spot: Spot) -> float:
        """One more card and no other, as after a double."""
        payback = 0.0
        for value, chance in self.safe_cards(spot):
            cards = spot.cards + ONE[value]
            if cards not in self._standing:
                self._standing[cards] = self.stand(self.draw(spot, value))
            payback += chance * self._standing[cards]
        return payback

    def hit(self, spot: Spot) -> Work[float]:
        """One more card, then the best play."""
        payback = 0.0
        for value, chance in self.safe_cards(spot):
            cards = spot.cards + ONE[value]
            if cards not in self._worth:
                self._worth[cards] = yield from self.play_on(self.draw(spot, value))
            payback += chance * self._worth[cards]
        yield
        return payback

    def play_on(self, spot: Spot) -> Work[float]:
        """The better of hitting and standing."""
        total = self.total(spot)
        if self.rules and total >= 12 and spot.hard < 17:
            paybacks = self.bank.paybacks(spot.chances)
            stand, at_most = paybacks[total], self._hit_at_most(spot, paybacks)
        else:  # At best, every safe card wins.
            stand = self.stand(spot)
            at_most = 2 * sum(spot.unseen[: 21 - spot.hard]) / sum(spot.unseen)
        self._standing[spot.cards] = stand
        if stand >= at_most:
            return stand
        hit = yield from self.hit(spot)
        if hit <= stand:
            return stand
        self.hitting.add(spot.cards)
        return hit

    def _hit_at_most(self, spot: Spot, paybacks: list[float]) -> float:
        """A ceiling on hitting a total of 12 or more, which needs no further vector.

        Let the bank draw first. Whatever it took, a card then comes no more often than if all its
        copies were still there, among as few cards as can be left.
        """
        fewest = sum(spot.unseen) - self.bank.longest - (21 - spot.hard)
        if fewest <= 0:
            return 2
        worths: list[float] = []  # Of the hand with one more point, with two more, and so on.
        for hard in range(21, spot.hard, -1):
            hit = sum(map(mul, spot.unseen, worths)) / fewest
            worths.insert(0, max(hit, paybacks[points(hard, spot.has_ace)]))
        return sum(map(mul, spot.unseen, worths)) / fewest

    def result(self, spot: Spot, move: Move) -> Work[float]:
        """The expected result of standing, hitting or doubling, in stakes, times `at_risk`."""
        yield
        if move is Move.DOUBLE:
            return 2 * (self.one_card(spot) - self.at_risk(spot))
        payback = self.stand(spot) if move is Move.STAND else (yield from self.hit(spot))
        return payback - self.at_risk(spot)


class Imitation(Search):
    """Plays each hand as another search chose to, although the cards left are not the same."""

    def __init__(self, model: Search) -> None:
        super().__init__(model.rules, model.bank)
        self.hitting, self._changes = model.hitting, model._changes

    def play_on(self, spot: Spot) -> Work[float]:
        if spot.cards in self.hitting:
            return (yield from self.hit(spot))
        return self.stand(spot)

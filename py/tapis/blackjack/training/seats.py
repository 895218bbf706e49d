"""One round for several seats, from one shoe and against one bank."""

from collections.abc import Sequence
from itertools import chain, cycle

from tapis.blackjack.casino import CasinoRound
from tapis.blackjack.moves import Move
from tapis.blackjack.rules import Rules


class Seats:
    """Each seat is a round of the real rules, dealt its own cards and then the rest of the shoe.

    A seat that has finished plays the bank with cards that the next seats may yet take. So only
    once all have finished do `games` hold the true results, and `bank` the true cards.

    >>> seats = Seats(Rules(), [10, 5, 6, 23, 19, 9, 13, 2], start=0, count=2)
    >>> seats.play(0, Move.STAND), seats.play(1, Move.DOUBLE), seats.bank, seats.used
    (None, None, [6, 13, 2], 8)
    >>> [game.net for game in seats.games]
    [10, 20]
    """

    def __init__(self, rules: Rules, cards: Sequence[int], start: int, count: int) -> None:
        self._rules, self._start = rules, start
        self._shoe = [*cards[start:], *cards[:start]]  # A shoe that runs out takes its discards.
        self.up, self._taken = self._shoe[count], 2 * count + 1 + rules.peek
        hole = self._shoe[2 * count + 1 : self._taken]
        self._own = [
            [self._shoe[seat], self.up, self._shoe[count + 1 + seat], *hole]
            for seat in range(count)
        ]
        self._moves: list[list[Move]] = [[] for _ in range(count)]
        self.games = [*map(self._game, range(count))]

    @property
    def is_over(self) -> bool:
        return not any(game.legal_moves for game in self.games)

    @property
    def bank(self) -> list[int]:
        """It draws for as long as any seat needs it to."""
        return max((game.bank for game in self.games), key=len) if self.is_over else [self.up]

    @property
    def face_up(self) -> list[int]:
        hands = (hand for game in self.games for hand in game.hands)
        return [card for hand in hands for card in hand.cards] + self.bank

    @property
    def used(self) -> int:
        """How many cards have left the shoe, once the round is over."""
        return self._start + len(self.face_up)

    def play(self, seat: int, move: Move) -> None:
        self._moves[seat].append(move)
        game = self.games[seat] = self._game(seat)
        own = sum(len(hand.cards) for hand in game.hands) + 1 + self._rules.peek
        self._taken += own - len(self._own[seat])
        self._own[seat] = game.dealt[:own]
        if self.is_over:
            self.games = [*map(self._game, range(len(self.games)))]

    def _game(self, seat: int) -> CasinoRound:
        rest = chain(self._shoe[self._taken :], cycle(self._shoe))
        game = CasinoRound(self._rules, chain(self._own[seat], rest))
        game.play(*self._moves[seat])
        return game

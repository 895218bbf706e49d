"""The 52 cards, by number: clubs 1-13, diamonds 14-26, hearts 27-39, spades 40-52."""

from collections.abc import Iterable

DECK = range(1, 53)
ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)

Counts = tuple[int, ...]
"""How many cards there are of each value: aces first, cards worth ten last."""


def value(card: int) -> int:
    """An ace is worth 1, two to ten their number, and a jack, a queen or a king 10.

    >>> value(1), value(20), value(11), value(52)
    (1, 7, 10, 10)
    """
    rank = card % 13
    if rank == 0 or rank > 10:  # A king's rank is 0.
        return 10
    return rank


def count_values(cards: Iterable[int]) -> Counts:
    """
    >>> count_values(DECK)
    (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
    """
    values = [value(card) for card in cards]
    return tuple(values.count(each) for each in VALUES)

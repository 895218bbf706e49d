"""The shoe: several decks shuffled together, and the cut card that says when to shuffle again."""

from functools import cache
from itertools import accumulate

from tapis.blackjack.cards import ACE, DECK, TEN, value
from tapis.blackjack.casino import MOST_HANDS

MOST_POINTS = MOST_HANDS * 30 + 26
"""With aces at 1, no hand ends above 20 + 10, and the bank never ends above 16 + 10."""


@cache
def behind_cut_card(decks: int) -> int:
    """A quarter of the shoe, or more if the longest round there can be would need more.

    So a round that starts in front of the cut card always has enough cards.

    >>> behind_cut_card(1), behind_cut_card(6)
    (32, 78)
    """
    lowest_first = sorted(value(card) for card in [*DECK] * decks)
    longest_round = sum(points <= MOST_POINTS for points in accumulate(lowest_first))
    return max(longest_round, len(lowest_first) // 4)


def tag(card: int) -> int:
    """What a card adds to the Hi-Lo count."""
    return (2 <= value(card) <= 6) - (value(card) in (ACE, TEN))


def hi_lo(seen: list[int], decks: int) -> tuple[int, float]:
    """The running count of the cards seen since the shuffle, and that count for each deck left.

    >>> hi_lo([2, 3, 6, 8, 13], decks=1)[0]
    2
    """
    running = sum(map(tag, seen))
    return running, running / max(decks - len(seen) / len(DECK), 1 / len(DECK))

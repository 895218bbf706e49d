"""A finished game beside a perfect memory."""

from functools import cache
from typing import NamedTuple

from tapis.memory.game import Game
from tapis.memory.records import Score


class Review(NamedTuple):
    moves: int
    perfect: int  # What a perfect memory needs on this deal.
    average: float  # What it needs on average, over all deals of this size.
    slips: list[int]  # For each seat, the misses of a card whose mate had already been seen.

    @property
    def stars(self) -> int:
        """From 1 to 3. Luck that spared a perfect memory some moves is not held against anyone."""
        ratio = self.moves / max(self.perfect, self.average)
        return 3 if ratio <= 1.25 else 2 if ratio <= 1.75 else 1


def review(game: Game) -> Review:
    return Review(game.rules.moves, perfect_moves(game), average_moves(game.pairs), slips(game))


def score_of(game: Game) -> Score | None:
    if game.settings.seats > 1 or game.helped:
        return None
    return Score(game.pairs, game.rules.moves, int(game.seconds), perfect_moves(game))


def perfect_moves(game: Game) -> int:
    """The moves of a player who forgets nothing, and tries new cards in the order the game did."""
    motifs, is_pair = game.rules.motifs_cartes, game.rules.is_pair
    unseen = [motifs[card] for card in dict.fromkeys([*game.turned, *range(len(motifs))])]
    known: list[int] = []

    def takes_known(motif: int) -> bool:
        mate = next((other for other in known if is_pair(motif, other)), None)
        if mate is not None:
            known.remove(mate)
        return mate is not None

    moves = 0
    while unseen:
        moves += 1
        first = unseen.pop(0)
        if takes_known(first):
            continue
        second = unseen.pop(0)
        if is_pair(first, second):
            continue
        if takes_known(second):
            moves += 1
        else:
            known.append(second)
        known.append(first)
    return moves


@cache
def average_moves(pairs: int, known: int = 0) -> float:
    """The mean for a perfect memory, with `pairs` left and one card seen of `known` of them.

    >>> round(average_moves(10), 2)
    15.62
    """
    if known == pairs:
        return float(pairs)
    unseen = 2 * pairs - known
    rest = unseen - 1
    after_new_card = (average_moves(pairs - 1, known) + 1) / rest  # Its mate, by luck.
    after_new_card += (average_moves(pairs - 1, known) + 2) * known / rest  # A known card's mate.
    if rest > known + 1:
        after_new_card += (average_moves(pairs, known + 2) + 1) * (rest - known - 1) / rest
    after_mate = average_moves(pairs - 1, known - 1) + 1 if known else 0
    return (known * after_mate + (unseen - known) * after_new_card) / unseen


def slips(game: Game) -> list[int]:
    motifs, is_pair = game.rules.motifs_cartes, game.rules.is_pair
    counts = [0] * game.settings.seats
    seen: set[int] = set()
    seat = 0
    for first, second in zip(game.turned[::2], game.turned[1::2], strict=False):
        if is_pair(motifs[first], motifs[second]):
            seen -= {first, second}
            continue
        counts[seat] += any(is_pair(motifs[first], motifs[card]) for card in seen - {first})
        seen |= {first, second}
        seat = (seat + 1) % len(counts)
    return counts

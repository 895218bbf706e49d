"""Which misses of a game show that a pair is not known, and which are only bad luck."""

from collections import Counter

from tapis.memory.game import Game
from tapis.memory.lesson.words import tag_of


def confusions(game: Game, face_up: bool = False) -> Counter[int]:
    """For each pair's tag, the misses that count against it.

    Choosing a card that had been seen, and is wrong, counts against both pairs. Trying a new card
    when the right one had been seen counts against the first. Any other miss is a guess.
    """
    assert game.deck and game.matching
    motifs, is_pair, dealt = game.rules.motifs_cartes, game.rules.is_pair, game.matching.motifs
    tags = [tag_of(pair) for pair in game.deck.pairs]
    seen = set(range(len(motifs)) if face_up else ())
    counts: Counter[int] = Counter()
    for first, second in zip(game.turned[::2], game.turned[1::2], strict=False):
        if is_pair(motifs[first], motifs[second]):
            seen -= {first, second}
            continue
        blamed = set()
        if second in seen:
            blamed = {motifs[first], motifs[second]}
        elif any(is_pair(motifs[first], motifs[card]) for card in seen - {first}):
            blamed = {motifs[first]}
        counts.update({tags[n // 2] for n, motif in enumerate(dealt) if motif in blamed})
        seen |= {first, second}
    return counts

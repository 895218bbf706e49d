"""Which misses of a game show that a pair is not known, and which are only bad luck."""

from collections import Counter

from tapis.lessons.words import tag_of
from tapis.memory.game import Game


def confusions(game: Game, face_up: bool = False) -> Counter[int]:
    """For each pair's tag, the misses that count against it."""
    return Counter(tag for move in wrong_moves(game, face_up) for tag in move)


def wrong_moves(game: Game, face_up: bool = False) -> list[set[int]]:
    """For each miss that was no guess, the tags of the pairs that it counts against.

    Choosing a card that had been seen, and is wrong, counts against both pairs. Trying a new card
    when the right one had been seen counts against the first. A face that several pairs share
    names none of them, so it counts only if nothing else does, and then against one.
    """
    assert game.deck and game.matching
    motifs, is_pair, dealt = game.rules.motifs_cartes, game.rules.is_pair, game.matching.motifs
    left = [(tag_of(pair), {*dealt[2 * n : 2 * n + 2]}) for n, pair in enumerate(game.deck.pairs)]
    seen = set(range(len(motifs)) if face_up else ())
    moves = []

    def owners(card: int) -> list[int]:
        return [*{tag: 0 for tag, faces in left if motifs[card] in faces}]

    for first, second in zip(game.turned[::2], game.turned[1::2], strict=False):
        if is_pair(motifs[first], motifs[second]):
            seen -= {first, second}
            for found in [pair for pair in left if pair[1] == {motifs[first], motifs[second]}][:1]:
                left.remove(found)
            continue
        blamed = []
        if second in seen:
            blamed = [owners(first), owners(second)]
        elif any(is_pair(motifs[first], motifs[card]) for card in seen - {first}):
            blamed = [owners(first)]
        if blamed:
            moves.append({tags[0] for tags in blamed if len(tags) == 1} or {*blamed[0][:1]})
        seen |= {first, second}
    return moves

"""A game of Memory in a duel by link: the fewer moves win."""

from contextlib import suppress

from tapis.duels import Duel, Rivalry, read_duel
from tapis.memory.challenge import read_challenge
from tapis.memory.game import Game
from tapis.saves import Damaged


class GameRivalry(Rivalry[Game]):
    def cost(self, side: Game) -> tuple[float, ...] | None:
        return (side.rules.moves,) if side.rules.is_over() else None


def rivalry_of(game: Game, challenge: str, duel: str) -> GameRivalry | None:
    """Raises `Damaged`. A released challenge has no duel: it starts one."""
    if not (challenge or duel):
        return None
    rival = read_challenge(challenge, game) if challenge else None
    return GameRivalry(game, read_duel(duel) if duel else Duel(challenge[-8:]), rival)


def answered_game(game: Game, duel: str) -> Game | None:
    """In a reply, what its reader did on this deal."""
    with suppress(Damaged):
        return read_challenge(read_duel(duel).answered, game)
    return None

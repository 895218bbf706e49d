"""The duel that the game on the table belongs to, and its figures in moves."""

from functools import lru_cache

from tapis import duel_words
from tapis.memory.challenge import GameRivalry, rivalry_of
from tapis.memory.game import Game
from tapis.memory.session import MemorySession
from tapis.saves import Damaged
from tapis.texts import Text
from tapis.web import messages

MOVES = Text("{n:coup|coups}", "{n:move|moves}")
FIRST_TO_PLAY = Text("Jouez cette donne, puis envoyez-la.", "Play this deal, then send it.")
AGAINST = Text("{mine:coup|coups} contre {theirs}.", "{mine:move|moves} to {theirs}.")


@lru_cache(maxsize=1)
def _rivalry(game: Game, challenge: str, duel: str) -> GameRivalry | None:
    try:
        return rivalry_of(game, challenge, duel)
    except Damaged:
        messages.notify(duel_words.DAMAGED)
        return None


def rivalry(session: MemorySession) -> GameRivalry | None:
    return _rivalry(session.game, session.play.entry.challenge, session.play.entry.duel)


def opening(duel: GameRivalry) -> str:
    if not duel.rival:
        return FIRST_TO_PLAY()
    return duel_words.challenge(duel.duel, MOVES.filled(n=duel.rival.rules.moves))()


def result(duel: GameRivalry) -> str:
    assert duel.rival
    return AGAINST(mine=duel.mine.rules.moves, theirs=duel.rival.rules.moves)

"""Where a game stands in a duel by link: its verdict, the score, and the link to send."""

from contextlib import suppress
from typing import NamedTuple

from tapis.duels import Duel, read_duel, write_duel
from tapis.memory.challenge import read_challenge, write_challenge
from tapis.memory.game import Game
from tapis.player import Player
from tapis.saves import Damaged


class Rivalry(NamedTuple):
    game: Game
    duel: Duel
    challenge: str = ""
    rival: Game | None = None  # None while the rival has still to play this deal.

    @property
    def is_reply(self) -> bool:
        return bool(self.rival and self.duel.answered)

    @property
    def lead(self) -> int:
        """In moves: above 0 if this game is the better."""
        return self.rival.rules.moves - self.game.rules.moves if self.rival else 0

    @property
    def standing(self) -> Duel:
        """With this deal, once both have played it. Whoever had seen the cards takes no point."""
        if not (self.rival and self.game.rules.is_over()):
            return self.duel
        winner = self.game if self.lead > 0 else self.rival
        return self.duel.after(0 if winner.helped else self.lead)

    def to_send(self, player: Player) -> tuple[str, str]:
        """The `challenge` and the `duel` of a link for the rival."""
        return write_challenge(self.game), write_duel(self.duel.sent_by(player, self.challenge))


def rivalry_of(game: Game, challenge: str, duel: str) -> Rivalry | None:
    """Raises `Damaged`. A released challenge has no duel: it starts one."""
    if not (challenge or duel):
        return None
    rival = read_challenge(challenge, game) if challenge else None
    return Rivalry(game, read_duel(duel) if duel else Duel(challenge[-8:]), challenge, rival)


def answered_game(game: Game, duel: str) -> Game | None:
    """In a reply, what its reader did on this deal."""
    with suppress(Damaged):
        return read_challenge(read_duel(duel).answered, game)
    return None

"""A shoe as a duel by link: what a challenge holds, the verdict, and the link to send."""

from typing import NamedTuple

from tapis import saves
from tapis.blackjack.daily.attempts import ROUNDS, Attempt, checked, read_round, write_shoe
from tapis.duels import LONGEST, Duel, read_duel, write_duel
from tapis.links import query
from tapis.packing import pack, unpack
from tapis.player import Player

VERSION = 1


class Rivalry(NamedTuple):
    mine: Attempt
    duel: Duel
    rival: Attempt | None = None  # None while the rival has still to play this shoe.

    @property
    def is_reply(self) -> bool:
        return bool(self.rival and self.duel.answered)

    @property
    def lead(self) -> int:
        """1 if my mistakes cost less, as the page rounds them, or as much and are fewer."""
        if not (self.rival and self.mine.score and self.rival.score):
            return 0
        mine, theirs = (
            (round(cost, 2), asked - right)
            for right, asked, cost in (self.mine.score, self.rival.score)
        )
        return (mine < theirs) - (mine > theirs)

    @property
    def point(self) -> int:
        """Whoever wins on a second try had seen the cards, and takes no point."""
        winner = self.rival if self.rival and self.lead < 0 else self.mine
        return self.lead * (winner.number == 1)

    @property
    def standing(self) -> Duel:
        return self.duel.after(self.point) if self.rival and self.mine.score else self.duel

    def to_send(self, player: Player) -> str:
        duel = write_duel(self.duel.sent_by(player, self.mine.challenge))
        return address_of(self.mine._replace(challenge=write_challenge(self.mine), duel=duel))


def rivalry_of(attempt: Attempt) -> Rivalry | None:
    """Raises `Damaged`."""
    if not (attempt.challenge or attempt.duel):
        return None
    rival = read_challenge(attempt.challenge, attempt) if attempt.challenge else None
    return Rivalry(attempt, read_duel(attempt.duel), rival)


def address_of(attempt: Attempt) -> str:
    duel = query({"challenge": attempt.challenge or None, "duel": attempt.duel or None})
    return f"{write_shoe(attempt.text, attempt.rules)}&{duel[1:]}".rstrip("&")


def write_challenge(attempt: Attempt) -> str:
    shoe = write_shoe(attempt.text, attempt.rules)
    return pack(
        saves.dump(VERSION, {"shoe": shoe, "try": attempt.number, "rounds": attempt.rounds})
    )


def read_challenge(challenge: str, on: Attempt) -> Attempt:
    """Its sender's try at the same shoe, or `Damaged`."""
    data = saves.parse(unpack(challenge, "", LONGEST), VERSION)
    saves.require(data.get("shoe") == write_shoe(on.text, on.rules), "this shoe")
    rounds = [read_round(each) for each in saves.items(data.get("rounds"), ROUNDS)]
    attempt = checked(on._replace(number=saves.integer(data.get("try"), 1), rounds=rounds))
    saves.require(attempt.score, "a whole shoe")
    return attempt

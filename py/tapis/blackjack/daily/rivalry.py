"""A shoe as a duel by link: what a challenge holds, the verdict, and the link to send."""

from tapis import saves
from tapis.blackjack.daily.attempts import ROUNDS, Attempt, checked, read_round, write_shoe
from tapis.duels import LONGEST, Rivalry, read_duel, write_duel
from tapis.links import query
from tapis.packing import pack, unpack
from tapis.player import Player

VERSION = 1


class ShoeRivalry(Rivalry[Attempt]):
    def cost(self, side: Attempt) -> tuple[float, ...] | None:
        """What the mistakes cost, as the page rounds it, then how many they are."""
        score = side.score
        return score and (round(score.cost, 2), score.asked - score.right)

    def to_send(self, player: Player) -> str:
        duel = write_duel(self.duel.sent_by(player, self.mine.challenge))
        return address_of(self.mine._replace(challenge=write_challenge(self.mine), duel=duel))


def rivalry_of(attempt: Attempt) -> ShoeRivalry | None:
    """Raises `Damaged`."""
    if not (attempt.challenge or attempt.duel):
        return None
    rival = read_challenge(attempt.challenge, attempt) if attempt.challenge else None
    return ShoeRivalry(attempt, read_duel(attempt.duel), rival)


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

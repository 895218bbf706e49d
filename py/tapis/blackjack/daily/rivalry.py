"""A shoe as a duel by link: what a challenge holds, and which try is the better."""

from functools import lru_cache

from tapis import saves
from tapis.blackjack.daily.attempts import ROUNDS, Attempt, costs_of, read_round, write_shoe
from tapis.blackjack.odds import finish
from tapis.blackjack.rules import Rules
from tapis.duels import LONGEST, Rivalry, read_duel
from tapis.links import query
from tapis.packing import pack, unpack

VERSION = 2


class ShoeRivalry(Rivalry[Attempt]):
    def cost(self, side: Attempt) -> tuple[float, ...] | None:
        """What the mistakes cost, as the page rounds it, then how many they are."""
        score = side.score
        return score and (round(score.cost, 2), score.asked - score.right)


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
    shoe, moves = write_shoe(attempt.text, attempt.rules), attempt.moves
    return pack(saves.dump(VERSION, {"shoe": shoe, "try": attempt.number, "rounds": moves}))


def read_challenge(challenge: str, on: Attempt) -> Attempt:
    """Its sender's try at the same shoe, or `Damaged`."""
    read = _judged(challenge, on.text, on.rules)
    return on._replace(number=read.number, rounds=read.rounds)


@lru_cache(maxsize=2)
def _judged(challenge: str, text: str, rules: Rules | None) -> Attempt:
    """A link can say anything, so only its moves are taken. Version 1 has costs beside them."""
    data = saves.parse(unpack(challenge, "", LONGEST), VERSION)
    saves.require(data.get("shoe") == write_shoe(text, rules), "this shoe")
    sent = saves.items(data.get("rounds"), ROUNDS)
    rounds = [read_round(each if data["version"] == 1 else [each, None]) for each in sent]
    attempt = Attempt("", text, rules, 0, saves.integer(data.get("try"), 1), rounds)
    tables = [attempt.table(number) for number in range(len(rounds))]
    saves.require(sum(not table.legal_moves for table in tables) == ROUNDS, "a whole shoe")
    for number, table in enumerate(tables):
        rounds[number] = rounds[number]._replace(costs=finish(costs_of(table)))
    return attempt

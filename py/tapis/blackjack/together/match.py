"""Round after round for the same people, to five wins, and its save."""

from typing import Self

from tapis import saves
from tapis.blackjack.moves import Outcome
from tapis.blackjack.table import Table
from tapis.blackjack.together.rules import SharedRound
from tapis.chance import Chance
from tapis.seats import Keys, read_keys
from tapis.slots import Slot, Storage

WINS = 5
KEPT = 6


class Match(Table):
    """`link` is empty, or names the tab and the cards of a round that counts for nothing."""

    round: SharedRound | None

    def __init__(self, keys: Keys, link: str = "") -> None:
        super().__init__()
        self.keys, self.link = keys, link
        self.number = 0  # Of this round, among all that these people have played together.
        self.won_before = [0] * len(keys)

    @property
    def wins(self) -> list[int]:
        outcomes = self.round.outcomes if self.round else []
        won = [seat for seat, outcome in enumerate(outcomes) if outcome is Outcome.WIN]
        return [count + (seat in won) for seat, count in enumerate(self.won_before)]

    @property
    def winners(self) -> list[int]:
        """Those who reach five in the same round share the match."""
        return [seat for seat, count in enumerate(self.wins) if count == WINS]

    def write(self) -> saves.Data:
        own = {"seats": self.keys, "link": self.link, "number": self.number}
        return super().write() | own | {"wins": self.won_before}

    def read(self, data: saves.Data) -> Self:
        self.number = saves.integer(data.get("number"))
        self.won_before = [saves.integer(n, 0, WINS - 1) for n in saves.items(data.get("wins"))]
        saves.require(len(self.won_before) == len(self.keys) > 1, "a score for each seat")
        return super().read(data)

    def _prepare(self, chance: Chance, bet: int) -> None:
        self.won_before = [0] * len(self.keys) if self.winners else self.wins
        self.number += bool(self.round)
        super()._prepare(chance, bet)

    def _new_round(self) -> SharedRound:
        return SharedRound(self.cards, len(self.keys), self.number % len(self.keys))


def matches_slot(storage: Storage) -> Slot[list[Match]]:
    return Slot("blackjack.matches", 1, read_matches, write_matches, storage)


def write_matches(matches: list[Match]) -> saves.Data:
    """With no room left, a link's round goes before any match, and the oldest first."""
    extra = sorted(matches[:-1], key=lambda match: not match.link)[: max(0, len(matches) - KEPT)]
    return {"matches": [match.write() for match in matches if match not in extra]}


def read_matches(data: saves.Data) -> list[Match]:
    return [
        Match(read_keys(each.get("seats")), saves.text(each.get("link"))).read(each)
        for each in map(saves.record, saves.items(data.get("matches"), KEPT))
    ]

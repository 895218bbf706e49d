"""Statistics: judge each decision in a table's journal, and tell luck from play."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from tapis import saves
from tapis.blackjack.cards import DECK, count_values
from tapis.blackjack.casino import AMPLE, deal_round
from tapis.blackjack.journal import Journal
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import Position, advise, decisions_in, remove
from tapis.blackjack.odds.chart import row_of
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules, decks
from tapis.blackjack.shoe import behind_cut_card
from tapis.blackjack.table import read_cards, replay

INSURANCE = "insurance"


class Situation(NamedTuple):
    """A cell of the strategy chart, or the offer of insurance."""

    row: str
    up: int


def situation_of(position: Position) -> Situation:
    if Move.INSURE in position.moves:
        return Situation(INSURANCE, position.up)
    row = row_of(position.rules, position.hand, Move.SPLIT in position.moves)
    return Situation(row, position.up)


class Played:
    """A round of the journal, played again through the rules, or refused as `Damaged`."""

    def __init__(self, rules: Rules | None, entry: object) -> None:
        data = saves.record(entry)
        self.bet = saves.integer(data.get("bet"), 1, 1_000_000)
        unseen = tuple(saves.integer(count) for count in saves.items(data.get("unseen")))
        cards = read_cards(data.get("cards"))
        whole = count_values([*DECK] * decks(rules))
        saves.require(len(unseen) == len(whole), "a count for each value")
        saves.require(min(map(sub, whole, unseen)) >= 0, "cards of this shoe")
        saves.require(sum(unseen) >= behind_cut_card(decks(rules)), "enough cards")
        saves.require(min(remove(unseen, cards)) >= 0, "cards that were left")

        # Spare cards follow, so that a round cut short is refused like any other wrong one.
        funds = saves.integer(data.get("funds"), STAKE, AMPLE)
        self.round = deal_round(rules, [*cards, *DECK], funds)
        replay(self.round, data.get("moves"))
        saves.require(self.round.net is not None and self.round.dealt == cards, "a whole round")
        self.won = self.bet * (self.round.net or 0) // STAKE
        self.decisions = decisions_in(self.round, unseen)
        self.costs = [saves.number(cost, 0, 20) for cost in saves.items(data.get("costs", []))]
        saves.require(len(self.costs) <= len(self.decisions), "at most one cost for each move")


class Curves(NamedTuple):
    """Chips won since the journal's first round, after each round."""

    actual: list[float]
    deserved: list[float]  # What the player's decisions earn on average. The rest is luck.
    best: list[float]  # What the best decisions earn on average.


class Review:
    def __init__(self, rules: Rules | None) -> None:
        self.rules = rules
        self.rounds: list[Played] = []
        self._judged: dict[str, saves.Data] = {}

    def read(self, journal: Journal, report: Callable[[float], object]) -> Work[None]:
        """Judge every decision that has not been yet. A damaged round is left out."""
        for done, entry in enumerate(journal):
            report(done / len(journal))
            yield
            try:
                played = Played(self.rules, entry)
            except saves.Damaged:
                continue
            for position, move in played.decisions[len(played.costs) :]:
                advice = yield from advise(position)
                played.costs.append(float(f"{advice.cost(move):.4g}"))
                self._judged[repr(entry)] = saves.record(entry) | {"costs": played.costs}
            self.rounds.append(played)

    def annotate(self, journal: Journal) -> Journal:
        """The journal as it is now, with the new judgements, so that they are made only once."""
        return [self._judged.get(repr(entry), entry) for entry in journal]

    @property
    def decisions(self) -> int:
        return sum(len(played.costs) for played in self.rounds)

    @property
    def mistakes(self) -> Counter[Situation]:
        return Counter(
            situation_of(position)
            for played in self.rounds
            for (position, _), cost in zip(played.decisions, played.costs, strict=True)
            if cost
        )

    def curves(self, edge: float) -> Curves:
        steps = (
            [played.won for played in self.rounds],
            [played.bet * (edge - sum(played.costs)) for played in self.rounds],
            [played.bet * edge for played in self.rounds],
        )
        return Curves(*([*accumulate(each, initial=0.0)] for each in steps))

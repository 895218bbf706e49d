"""The drill: practice rounds that come back to the hands the player gets wrong."""

from collections.abc import Container, Mapping
from itertools import accumulate
from typing import TypeVar

from tapis.blackjack.cards import ACE, DECK, TEN, VALUES, value
from tapis.blackjack.casino import AMPLE
from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.chart import first_hands, hands_in
from tapis.blackjack.review import INSURANCE, Replay, Situation
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules, decks
from tapis.blackjack.table import Table
from tapis.chance import Chance

T = TypeVar("T")

MISTAKE = 64
"""The weight of one mistake. Each hard hand below weighs 1, and a right answer halves a weight."""
HARD_CASINO = {"hard 12": (2, 3, 4), "hard 16": (7, TEN), "soft 18": (3, 9), "pair 9": (7, 9)}
HARD_CLASSIC = {"total 14": (4, 6), "total 15": (5, TEN), "total 16": (6, 8), "total 7": (7,)}


def weighted_pick(weights: Mapping[T, float], chance: Chance, but: Container[object] = ()) -> T:
    """Never one of `but`, unless there is nothing else."""
    left = {key: weight for key, weight in weights.items() if key not in but} or weights
    drawn = chance.below(2**32) / 2**32 * sum(left.values())
    return next(
        key for key, end in zip(left, accumulate(left.values()), strict=True) if drawn < end
    )


def first_decision(rules: Rules | None, row: str, up: int, chance: Chance) -> Replay:
    """A round that leads to a cell of the chart, or to the offer of insurance."""
    first, *second = chance.pick(first_hands(rules) if row == INSURANCE else hands_in(rules, row))
    values = [first, up, *second]
    if rules and rules.peek:
        values.append(chance.pick([hole for hole in VALUES if {hole, up} != {ACE, TEN}]))
    shoe, cards = [*DECK] * decks(rules), []
    for wanted in values:
        cards.append(chance.pick([card for card in DECK if value(card) == wanted and card in shoe]))
        shoe.remove(cards[-1])
    if rules is None:
        return Replay(cards, [Move.HIT] * len(second), STAKE)
    return Replay(cards, [Move.DECLINE] * (up == ACE and row != INSURANCE), AMPLE)


class Drill:
    """A mistake that has a replay comes back with its own cards, moves and chips to spare."""

    def __init__(
        self,
        in_casino: bool,
        mistakes: Mapping[Situation, int],
        replays: Mapping[Situation, Replay] | None = None,
    ) -> None:
        hard = HARD_CASINO if in_casino else HARD_CLASSIC
        self.weights = {Situation(row, up): 1 for row, ups in hard.items() for up in ups}
        self.weights |= {situation: MISTAKE * count for situation, count in mistakes.items()}
        self.replays = dict(replays or {})
        self.last: Situation | None = None

    def mark(self, situation: Situation, right: bool, replay: Replay | None = None) -> None:
        if not right:
            self.weights[situation] = self.weights.get(situation, 0) + MISTAKE
            self.replays |= {situation: replay} if replay else {}
        elif situation in self.weights:
            self.weights[situation] = max(1, self.weights[situation] // 2)

    def deal(self, table: Table, chance: Chance) -> Situation:
        """Deal a practice round on a new table, and play it up to the decision to be drilled."""
        self.last = situation = weighted_pick(self.weights, chance, but=[self.last])
        replay = self.replays.get(situation) or first_decision(table.rules, *situation[:2], chance)
        if isinstance(table, CasinoTable):
            table.stack = replay.funds * table.bet // STAKE
        table.deal_practice(replay.cards, chance)
        table.play(*replay.moves)
        return situation

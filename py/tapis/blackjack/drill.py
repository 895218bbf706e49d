"""Hands dealt on purpose, for exercises. `training.schedule` says which one comes next."""

from collections.abc import Container, Mapping
from itertools import accumulate
from typing import TypeVar

from tapis.blackjack.cards import ACE, DECK, TEN, VALUES, value
from tapis.blackjack.casino import AMPLE
from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.chart import first_hands, hands_in
from tapis.blackjack.review import INSURANCE, Replay
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules, decks
from tapis.blackjack.table import Table
from tapis.chance import Chance

T = TypeVar("T")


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


def set_out(table: Table, replay: Replay, chance: Chance) -> None:
    """Deal a practice round on a new table, and play it up to the decision to be made."""
    if isinstance(table, CasinoTable):
        table.stack = replay.funds * table.bet // STAKE
    table.deal_practice(replay.cards, chance)
    table.play(*replay.moves)

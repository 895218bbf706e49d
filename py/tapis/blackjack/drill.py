"""The drill: practice rounds that come back to the hands the player gets wrong."""

from collections.abc import Mapping
from itertools import accumulate

from tapis.blackjack.cards import ACE, TEN, VALUES, value
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.chart import first_hands, row_of
from tapis.blackjack.review import INSURANCE, Situation
from tapis.blackjack.table import Table
from tapis.chance import Chance

MISTAKE = 64
"""The weight of one mistake. Each hard hand below weighs 1, and a right answer halves a weight."""
HARD_CASINO = {"hard 12": (2, 3, 4), "hard 16": (7, TEN), "soft 18": (3, 9), "pair 9": (7, 9)}
HARD_CLASSIC = {"total 14": (4, 6), "total 15": (5, TEN), "total 16": (6, 8), "total 7": (7,)}


class Drill:
    def __init__(self, in_casino: bool, mistakes: Mapping[Situation, int]) -> None:
        hard = HARD_CASINO if in_casino else HARD_CLASSIC
        self.weights = {Situation(row, up): 1 for row, ups in hard.items() for up in ups}
        self.weights |= {situation: MISTAKE * count for situation, count in mistakes.items()}

    def mark(self, situation: Situation, right: bool) -> None:
        if not right:
            self.weights[situation] = self.weights.get(situation, 0) + MISTAKE
        elif situation in self.weights:
            self.weights[situation] = max(1, self.weights[situation] // 2)

    def deal(self, table: Table, chance: Chance) -> Situation:
        """Deal a practice round on a new table, and play it up to the decision to be drilled."""
        drawn = chance.below(sum(self.weights.values()))
        ends = zip(self.weights, accumulate(self.weights.values()), strict=True)
        row, up = situation = next(situation for situation, end in ends if drawn < end)
        rules = table.rules
        hands = [hand for hand in first_hands(rules) if row in (INSURANCE, row_of(rules, hand))]
        first, *second = chance.pick(hands)
        values = [first, up, *second]
        if rules and rules.peek and row != INSURANCE:
            values.append(chance.pick([hole for hole in VALUES if {hole, up} != {ACE, TEN}]))

        deck = chance.shuffled(table.all_cards)
        top = [deck.pop([value(card) for card in deck].index(wanted)) for wanted in values]
        table.deal_practice(top, chance)
        if second and not rules:
            table.play(Move.HIT)
        if Move.DECLINE in table.legal_moves and row != INSURANCE:
            table.play(Move.DECLINE)
        return situation

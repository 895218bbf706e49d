"""Released names of `tapis.blackjack`."""

from collections.abc import Mapping

from tapis import saves
from tapis.blackjack.cards import TEN
from tapis.blackjack.drill import first_decision, set_out, weighted_pick
from tapis.blackjack.odds.chart import COLUMNS, Chart, row_names
from tapis.blackjack.review import Replay, Situation
from tapis.blackjack.rules import Rules
from tapis.blackjack.table import Table
from tapis.blackjack.training.schedule import BORDER as BORDER
from tapis.blackjack.training.schedule import MENDED_AFTER as MENDED_AFTER
from tapis.blackjack.training.schedule import NEED as NEED
from tapis.blackjack.training.schedule import REAL_MISTAKE as REAL_MISTAKE
from tapis.blackjack.training.schedule import RESTING as RESTING
from tapis.blackjack.training.schedule import interest as interest
from tapis.chance import Chance

CELLS = ("S", "H", "P", "Ds", "Dh", "Dp", "Rs", "Rh", "Rp")
MISTAKE = 64
"""The weight of one mistake. Each hard hand below weighs 1, and a right answer halves a weight."""
HARD_CASINO = {"hard 12": (2, 3, 4), "hard 16": (7, TEN), "soft 18": (3, 9), "pair 9": (7, 9)}
HARD_CLASSIC = {"total 14": (4, 6), "total 15": (5, TEN), "total 16": (6, 8), "total 7": (7,)}


def read_chart(rules: Rules | None, data: saves.Data) -> Chart:
    stored = saves.record(data.get("rows"))
    rows = {
        name: [saves.one_of(cell, CELLS) for cell in saves.items(stored.get(name))]
        for name in row_names(rules)
    }
    saves.require(all(len(cells) == len(COLUMNS) for cells in rows.values()), "full rows")
    return Chart(saves.number(data.get("edge"), -1, 1), rows)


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
        set_out(table, replay, chance)
        return situation

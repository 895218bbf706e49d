"""Check the planner against whole evenings on the real table, with its shoe and its chips.

python run.py tool blackjack_evenings [--evenings N] [vegas "france&pays=6:5" ...]
"""

import argparse
from statistics import fmean, stdev
from typing import NamedTuple

from tapis.blackjack.cards import value
from tapis.blackjack.casino_table import BETS, CasinoTable
from tapis.blackjack.evening.forecast import Forecast, forecast
from tapis.blackjack.evening.spread import spread_of
from tapis.blackjack.evening.walk import Walk
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.request import read_request
from tapis.blackjack.rules import Rules
from tapis.chance import Chance
from tapis.links import Link

BET = BETS[0]
RICH = 10**6


class Evening(NamedTuple):
    """Every hand is played, and then read as a player with a given sum would have lived it."""

    gains: list[int]  # After each hand.

    def is_broke(self, bankroll: float) -> bool:
        return bankroll + min(self.gains) < BET

    def end(self, bankroll: float) -> float:
        return -bankroll if self.is_broke(bankroll) else self.gains[-1]


def play_evenings(rules: Rules, hands: int, count: int, chance: Chance) -> list[Evening]:
    table, chart, evenings = CasinoTable(rules), chart_for(rules), []
    table.stack = RICH
    for _ in range(count):
        start, gains = table.chips, []
        for _ in range(hands):
            table.deal(chance, BET)
            while (round := table.round) and round.legal_moves:
                hand = [value(card) for card in round.hand.cards]
                table.play(chart.move(rules, hand, value(round.bank[0]), round.legal_moves))
            gains.append(table.chips - start)
        evenings.append(Evening(gains))
    return evenings


def compared(
    planned: Forecast, evenings: list[Evening], bankroll: float
) -> dict[str, tuple[float, float, float]]:
    """Each figure as planned, as played, and the standard error of the latter."""

    def share(wanted: float, found: list[bool]) -> tuple[float, float, float]:
        return wanted, fmean(found), (wanted * (1 - wanted) / len(found)) ** 0.5

    totals, ends = [e.gains[-1] for e in evenings], [e.end(bankroll) for e in evenings]
    error = planned.sd / len(evenings) ** 0.5
    return {
        "mean": (planned.mean, fmean(totals), error),
        "sd": (planned.sd, stdev(totals), error / 2**0.5),
        "broke": share(planned.ruin, [evening.is_broke(bankroll) for evening in evenings]),
        "ahead": share(planned.ahead, [end > 0 for end in ends]),
        "above the range": share(0.05, [end > planned.high for end in ends]),
        "broke with the sum advised": share(0.05, [e.is_broke(planned.needed) for e in evenings]),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["france", "vegas", "vegas&pays=6:5"])
    parser.add_argument("--evenings", type=int, default=4000)
    parser.add_argument("--hands", type=int, default=240)
    parser.add_argument("--bankroll", type=float, default=300)
    options, worst = parser.parse_args(), 0.0
    for name in options.rules:
        rules = read_request(Link(f"rules={name}")).rules
        if rules is None:
            parser.error(f"not a casino table: {name}")
        spread = finish(spread_of(rules))
        planned = forecast(spread, Walk(spread, options.hands), BET, options.bankroll)
        evenings = play_evenings(rules, options.hands, options.evenings, Chance(name))
        print(f"{name}: one round's sd {spread.sd:.4f} ± {spread.error:.2%}")
        for what, (wanted, found, error) in compared(planned, evenings, options.bankroll).items():
            print(f"  {what}: planned {wanted:.3f}, played {found:.3f} ± {error:.3f}", flush=True)
            worst = max(worst, abs(found - wanted) / (error or 1))
    return int(worst > 4)


if __name__ == "__main__":
    raise SystemExit(main())

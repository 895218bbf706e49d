"""Check the planner against whole evenings played through the real rules, short of money or not.

python run.py tool blackjack_evenings [--evenings N] [--ramp 1,2,4,8] [vegas "france&pays=6:5" ...]

It fails if a chance is off by four standard errors and two points. `blackjack_benchmark` times it.
"""

import argparse
from math import floor, sqrt
from statistics import fmean, stdev

from tapis.blackjack.casino import AMPLE
from tapis.blackjack.evening.forecast import RISK, USUAL_SHARE, Forecast, forecast
from tapis.blackjack.evening.planner import walk_of
from tapis.blackjack.evening.ramp import FLAT, Ramp, read_ramp, stakes_at
from tapis.blackjack.evening.spread import spread_of
from tapis.blackjack.evening.walk import Walk
from tapis.blackjack.odds import finish
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import Rules
from tapis.chance import Chance
from tools.blackjack_shoes import Shoe, casino_table


def plan(rules: Rules | None, hands: int, bankroll: float, ramp: Ramp = FLAT) -> Forecast:
    """The stake is `STAKE`."""
    spread = finish(spread_of(rules))
    return forecast(finish(walk_of(spread, ramp, Walk(spread, hands))), STAKE * min(ramp), bankroll)


def play_evenings(
    shoe: Shoe, hands: int, bankroll: int, count: int, ramp: Ramp = FLAT
) -> list[int]:
    """The chips left after each. An evening begins wherever the shoe has got to."""
    evenings, least = [], STAKE * min(ramp)
    for _ in range(count):
        chips = bankroll
        for _ in range(hands):
            bet = min(STAKE * stakes_at(ramp, floor(shoe.true_count)), chips // least * least)
            if bet:
                chips += shoe.play(min(AMPLE, chips * STAKE // bet)) * bet // STAKE
            elif ramp == FLAT:
                break
            else:  # Going broke must not choose the count at which the next evening begins.
                shoe.play()
        evenings.append(chips)
    return evenings


def compared(
    planned: Forecast, evenings: list[int], bankroll: int, least: int = STAKE
) -> dict[str, tuple[float, float, float]]:
    """Each figure as planned, as played, and the standard error of the latter."""

    def share(wanted: float, found: list[bool]) -> tuple[float, float, float]:
        return wanted, fmean(found), sqrt(wanted * (1 - wanted) / len(found))

    gains = [chips - bankroll for chips in evenings]
    figures = {
        "mean": (planned.expected, fmean(gains), stdev(gains) / sqrt(len(gains))),
        "broke": share(planned.ruin, [chips < least for chips in evenings]),
        "ahead": share(planned.ahead, [gain > 0 for gain in gains]),
    }
    if planned.ruin < USUAL_SHARE:
        usual = [planned.low <= gain <= planned.high for gain in gains]
        figures["in the range"] = share(1 - 2 * RISK, usual)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["france", "vegas", "vegas&pays=6:5"])
    parser.add_argument("--evenings", type=int, default=4000)
    parser.add_argument("--hands", type=int, default=240)
    parser.add_argument("--bankroll", type=int, default=300)
    parser.add_argument("--ramp", type=read_ramp, default=FLAT)
    options, has_failed = parser.parse_args(), False
    hands, bankroll, ramp = options.hands, options.bankroll, options.ramp
    for name in options.rules:
        rules = None if name == "classic" and ramp == FLAT else casino_table(name, parser)
        evenings = play_evenings(Shoe(rules, Chance(name)), hands, bankroll, options.evenings, ramp)
        figures = compared(
            plan(rules, hands, bankroll, ramp), evenings, bankroll, STAKE * min(ramp)
        )
        print(f"{name}:")
        for what, (wanted, found, error) in figures.items():
            print(f"  {what}: planned {wanted:.3f}, played {found:.3f} ± {error:.3f}", flush=True)
            has_failed |= abs(found - wanted) > 4 * error + 0.02
    return int(has_failed)


if __name__ == "__main__":
    raise SystemExit(main())

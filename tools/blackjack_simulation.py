"""Play many rounds through the real rules by the chart, and compare with the computed edge.

    python run.py tool blackjack_simulation [--rounds N] [classic "vegas&decks=1" ...]

Each round comes from a whole shoe, as the edge assumes. It fails beyond four standard errors.
"""

import argparse
from statistics import fmean, stdev

from tapis.blackjack.cards import DECK
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.chart import Chart, compute_chart
from tapis.blackjack.request import read_request
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import PRESETS, Rules, decks, label
from tapis.chance import Chance
from tapis.links import Link
from tools.blackjack_shoes import dealing, play_by_chart


def simulate(rules: Rules | None, chart: Chart, rounds: int, chance: Chance) -> tuple[float, float]:
    """The mean result for one stake, and its standard error."""
    shoe = [*DECK] * decks(rules)
    results = [
        (play_by_chart(rules, chart, dealing(shoe, chance)).net or 0) / STAKE for _ in range(rounds)
    ]
    return fmean(results), stdev(results) / rounds**0.5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=[*PRESETS], help="as in a link")
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", default="tapis")
    options = parser.parse_args()
    worst = 0.0
    for name in options.rules:
        link = Link(f"rules={name}")
        rules = read_request(link).rules
        if link.ignored:
            parser.error(f"not understood: {', '.join(link.ignored)}")
        chart = finish(compute_chart(rules))
        mean, error = simulate(rules, chart, options.rounds, Chance(options.seed + name))
        gap = (mean - chart.edge) / error
        worst = max(worst, abs(gap))
        print(
            f"{label(rules)}: computed {chart.edge:+.3%}, played {mean:+.3%} ± {error:.3%}"
            f" over {options.rounds:,} rounds ({gap:+.1f} standard errors)",
            flush=True,
        )
    return int(worst > 4)


if __name__ == "__main__":
    raise SystemExit(main())

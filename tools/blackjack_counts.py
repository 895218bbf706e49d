"""Check what each true count is worth against a long simulation through the real rules.

    python run.py tool blackjack_counts [--rounds N] [vegas "france&decks=2" ...]

It fails if a mean is four standard errors off, or a share one point. `--write` instead measures
how often each count comes, for the planner: do that after moving the cut card.
"""

import argparse
from collections.abc import Iterator
from math import floor, sqrt
from pathlib import Path

from tapis.blackjack.cards import DECK
from tapis.blackjack.evening.spread import TRUE_COUNTS, spread_of
from tapis.blackjack.odds import finish
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import MOST_DECKS, Rules
from tapis.chance import Chance
from tools.blackjack_shoes import Shoe, casino_table

SHARE_TOLERANCE = 0.01
DATA = Path(__file__).parent.parent / "py/tapis/blackjack/evening/count_data.py"
HEADER = '''"""How often each true count comes: `python run.py tool blackjack_counts --write`.

For each number of decks and each count from -6 to +8, rounded down: its share of the rounds, the
mean of the exact count, and the mean of its square less the variance at that depth of the shoe.
"""

BY_DECKS: dict[int, list[tuple[float, float, float]]] = {'''


def bucket(true_count: float) -> int:
    return min(max(floor(true_count), TRUE_COUNTS[0]), TRUE_COUNTS[-1])


def data_lines(rounds: int) -> Iterator[str]:
    """The other rules hardly change which cards come out, so one table stands for them all."""
    yield HEADER
    for decks in range(1, MOST_DECKS + 1):
        shoe, size = Shoe(Rules(decks, peek=True), Chance(f"counts {decks}")), decks * len(DECK)
        sums = {count: [0.0, 0.0, 0.0] for count in TRUE_COUNTS}
        for _ in range(rounds):
            true, left = shoe.true_count, shoe.left
            variance = 40 * len(DECK) * (size - left) / (size - 1) / left  # 40 cards in 52 count.
            each = sums[bucket(true)]
            each[:] = each[0] + 1, each[1] + true, each[2] + true**2 - variance
            shoe.play()
        yield f"    {decks}: ["
        for times, counts, squares in sums.values():
            some = times or 1  # One deck never gives -1: a single card takes it below.
            yield f"        ({times / rounds:.5f}, {counts / some:.3f}, {squares / some:.2f}),"
        yield "    ],"
    classic = Shoe(None, Chance("ties"))
    ties = sum(classic.play() == 0 for _ in range(rounds // 4)) / (rounds // 4)
    yield f"}}\nCLASSIC_TIES = {ties:.4f}"


def simulate(rules: Rules, rounds: int, chance: Chance) -> dict[int, tuple[int, float]]:
    """How many rounds came at each count, and what they won in all, in stakes."""
    shoe, found = Shoe(rules, chance), dict.fromkeys(TRUE_COUNTS, (0, 0.0))
    for _ in range(rounds):
        times, won = found[count := bucket(shoe.true_count)]
        found[count] = times + 1, won + shoe.play() / STAKE
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = ["france", "vegas&decks=2&h17=1", "vegas&decks=1&pays=6:5"]
    parser.add_argument("rules", nargs="*", default=usual, help="as in a link")
    parser.add_argument("--rounds", type=int, default=5_000_000)
    parser.add_argument("--write", action="store_true")
    options, has_failed = parser.parse_args(), False
    if options.write:
        DATA.write_text("\n".join(data_lines(800_000)) + "\n", encoding="utf-8", newline="\n")
        return 0
    for name in options.rules:
        rules = casino_table(name, parser)
        planned = finish(spread_of(rules)).by_count
        print(f"{name}, planned then played:")
        for count, (times, won) in simulate(rules, options.rounds, Chance(name)).items():
            if times:
                (share, mean, square), often = planned[count], times / options.rounds
                gap = (won / times - mean) / sqrt(square / times)
                has_failed |= abs(gap) > 4 or abs(often - share) > SHARE_TOLERANCE
                print(
                    f"  {count:+}: {share:.1%}, {often:.1%} of rounds; edge {mean:+.2%},"
                    f" {won / times:+.2%} ({gap:+.1f} standard errors)",
                    flush=True,
                )
    return int(has_failed)


if __name__ == "__main__":
    raise SystemExit(main())

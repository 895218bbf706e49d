"""Compute the presets' strategy charts ahead: `python run.py tool blackjack_presets`."""

from pathlib import Path

from tapis.blackjack.odds import finish
from tapis.blackjack.odds.chart import compute_chart
from tapis.blackjack.rules import PRESETS

TARGET = Path(__file__).parent.parent / "py/tapis/blackjack/odds/presets.py"
HEADER = '''"""Each preset's edge and chart, written by `python run.py tool blackjack_presets`."""

CHARTS: dict[str, tuple[float, dict[str, str]]] = {
'''


def source() -> str:
    lines = []
    for name, rules in PRESETS.items():
        edge, rows = finish(compute_chart(rules))
        lines += [f'    "{name}": (', f"        {edge:.12f},", "        {"]
        lines += [f'            "{row}": "{" ".join(cells)}",' for row, cells in rows.items()]
        lines += ["        },", "    ),"]
    return HEADER + "\n".join([*lines, "}\n"])


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8", newline="\n")

"""Compute every table's chart and edge ahead: `python run.py tool blackjack_presets`.

Run it after any change to the casino's rules or to the engine's conventions.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from string import ascii_letters

from tapis.blackjack.odds import finish
from tapis.blackjack.odds.chart import Chart, compute_chart
from tapis.blackjack.odds.charts import offered_rules, table_key
from tapis.blackjack.odds.column import Column
from tapis.blackjack.rules import PAYS, PRESETS, Rules

ODDS = Path(__file__).parent.parent / "py/tapis/blackjack/odds"
WRITTEN = "written by `python run.py tool blackjack_presets`"
PRESETS_HEADER = f'''"""Each preset's edge and chart, {WRITTEN}."""

CHARTS: dict[str, tuple[float, dict[str, str]]] = {{'''
DATA_HEADER = f'''"""Every table's edges and chart, {WRITTEN}.

ROWS names by a letter each form that a row takes. TABLES gives, for each `charts.table_key`, the
edge for each pay of a blackjack, then a letter for each row.
"""

ROWS: dict[str, dict[str, str]] = {{'''


def every_chart() -> Iterator[tuple[Rules, Chart]]:
    def searched(rules: Rules) -> tuple[int, bool, bool]:
        return rules.decks, rules.h17, rules.peek

    for key, alike in groupby(sorted(offered_rules(), key=searched), searched):
        print("decks={}, h17={}, peek={}".format(*key), flush=True)
        columns: dict[int, Column] = {}
        for rules in alike:
            yield rules, finish(compute_chart(rules, columns=columns))


def presets_lines(charts: dict[Rules, Chart]) -> Iterator[str]:
    yield PRESETS_HEADER
    for name, rules in PRESETS.items():
        edge, rows = charts[rules] if rules else finish(compute_chart(None))
        yield from (f'    "{name}": (', f"        {edge:.12f},", "        {")
        yield from (f'            "{row}": "{" ".join(cells)}",' for row, cells in rows.items())
        yield from ("        },", "    ),")
    yield "}"


def data_lines(charts: dict[Rules, Chart]) -> Iterator[str]:
    forms: dict[str, dict[str, str]] = {}
    tables = {}
    for rules, chart in sorted(charts.items()):
        letters = ""
        for row, cells in chart.rows.items():
            known = forms.setdefault(row, {})
            letters += known.setdefault(" ".join(cells), ascii_letters[len(known)])
        edges = (f"{charts[rules._replace(pays=pays)].edge:.12f}" for pays in PAYS)
        tables[table_key(rules)] = " ".join([*edges, letters])
    yield DATA_HEADER
    for row, known in forms.items():
        yield f'    "{row}": {{'
        yield from (f'        "{letter}": "{cells}",' for cells, letter in known.items())
        yield "    },"
    yield "}\nTABLES: dict[str, str] = {"
    yield from (f'    "{key}": "{table}",' for key, table in tables.items())
    yield "}"


if __name__ == "__main__":
    computed = dict(every_chart())
    for file, lines in (("presets.py", presets_lines), ("chart_data.py", data_lines)):
        text = "\n".join(lines(computed)) + "\n"
        (ODDS / file).write_text(text, encoding="utf-8", newline="\n")

"""The chart and the edge of any offered rules, at once: the engine worked them out ahead."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from tapis.blackjack.odds.chart import Chart, preset_chart
from tapis.blackjack.odds.chart_data import ROWS, TABLES
from tapis.blackjack.rules import DOUBLES, MOST_DECKS, PAYS, Rules


def offered_rules() -> Iterator[Rules]:
    """Every casino table."""
    switch = False, True
    choices = range(1, MOST_DECKS + 1), switch, switch, switch, switch, PAYS, DOUBLES, switch
    return map(Rules._make, product(*choices))


def table_key(rules: Rules) -> str:
    """What a blackjack pays changes no cell, so it is left out.

    >>> table_key(Rules(h17=True))
    '6 1 1 0 0 any 0'
    """
    fields = (value for name, value in rules._asdict().items() if name != "pays")
    return " ".join(str(int(value) if isinstance(value, bool) else value) for value in fields)


@lru_cache(maxsize=8)
def chart_for(rules: Rules | None) -> Chart:
    """
    >>> chart_for(Rules(h17=True, surrender=True, peek=True)).cell("pair 8", up=1)
    'Rp'
    """
    if chart := preset_chart(rules):
        return chart
    assert rules
    *edges, letters = TABLES[table_key(rules)].split()
    rows = zip(ROWS.items(), letters, strict=True)
    return Chart(
        float(edges[[*PAYS].index(rules.pays)]),
        {name: variants[letter].split() for (name, variants), letter in rows},
    )

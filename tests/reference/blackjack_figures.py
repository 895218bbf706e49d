"""The reference figures, in the engine's terms. Each JSON file names its source."""

import json
from pathlib import Path

from tapis.blackjack.odds.search import without
from tapis.blackjack.rules import Rules

CASINO, CLASSIC, TABLES = (
    json.loads(Path(__file__).with_name(f"blackjack-{name}.json").read_text(encoding="utf-8"))
    for name in ("casino", "classic", "tables")
)


def rule_set(name):
    """Its rules, its shoe, and the most hands that splitting may make."""
    given = CASINO["rule_sets"][name]
    rules = Rules(
        h17=bool(given["h17"]),
        das=bool(given["das"]),
        surrender=bool(given["sur"]),
        peek=not given["enhc"],
        pays={1.5: "3:2", 1.2: "6:5"}[given["pay"]],
    )
    return rules, tuple(given["shoe"]), given["mh"]


def left(shoe, *values):
    for value in values:
        shoe = without(shoe, value)
    return shoe

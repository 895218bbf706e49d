"""The rules of a casino table, and the two presets. The classic game has none: it is `None`."""

from typing import NamedTuple

MOST_DECKS = 8
PAYS = {"3:2": 15, "6:5": 12}
"""What a blackjack wins, in tenths of its stake."""
DOUBLES = ("any", "9", "10")


class Rules(NamedTuple):
    """The fields are named as in links."""

    decks: int = 6
    h17: bool = False  # The bank draws on a soft 17.
    das: bool = True  # A hand may be doubled after a split.
    surrender: bool = False
    peek: bool = False  # The bank has a hole card, and checks it for a blackjack at once.
    pays: str = "3:2"
    double: str = "any"  # Any two cards may be doubled, or only a hard total from this one to 11.
    rsa: bool = False  # Aces may be split again.


PRESETS: dict[str, Rules | None] = {
    "classic": None,
    "france": Rules(),
    "vegas": Rules(surrender=True, peek=True),
}


def describe(rules: Rules | None) -> tuple[str, dict[str, object]]:
    """The nearest preset, and what differs from it.

    >>> describe(Rules(decks=2, surrender=True, peek=True))
    ('vegas', {'decks': 2})
    """
    if rules is None:
        return "classic", {}
    name = "vegas" if rules.peek else "france"
    usual = PRESETS[name]
    return name, {k: v for k, v in rules._asdict().items() if v != getattr(usual, k)}


def label(rules: Rules | None) -> str:
    """A name that no other rules have, for use in storage keys.

    >>> label(None), label(Rules(h17=True, pays="6:5"))
    ('classic', 'france,h17=1,pays=6:5')
    """
    name, changes = describe(rules)
    written = [f"{k}={int(v) if isinstance(v, bool) else v}" for k, v in changes.items()]
    return ",".join([name, *written])


def decks(rules: Rules | None) -> int:
    return rules.decks if rules else 1

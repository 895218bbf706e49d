"""What a link asks of the Blackjack page, and the link that asks for a given round."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tapis.blackjack.cards import DECK
from tapis.blackjack.rules import DOUBLES, MOST_DECKS, PAYS, PRESETS, Rules, decks, describe
from tapis.links import Link, query


class Request(NamedTuple):
    rules: Rules | None
    cards: list[int] | None  # The top of the deck, for a practice round.
    coach: bool | None


def read_request(link: Link, usual: Rules | None = None) -> Request:
    """Without `rules`, a link is about the `usual` rules, the ones the player last chose.

    One that names cards must deal the same round to everyone, so its usual rules are the classic.

    >>> link = Link("?rules=france&decks=1&cards=10,22,10")
    >>> read_request(link).rules.decks, link.ignored
    (1, ['cards=10,22,10'])
    """
    name = link.choice("rules", {name: name for name in PRESETS})
    rules = PRESETS[name] if name else None if "cards" in link.values else usual
    if rules is None:
        for field in Rules._fields:
            if field in link.values:
                link.ignore(field)
    else:
        changes: dict[str, Any] = {
            "decks": link.integer("decks", 1, MOST_DECKS),
            **{field: link.switch(field) for field in ("h17", "das", "surrender", "peek", "rsa")},
            "pays": link.choice("pays", {pays: pays for pays in PAYS}),
            "double": link.choice("double", {double: double for double in DOUBLES}),
        }
        rules = rules._replace(**{k: v for k, v in changes.items() if v is not None})
    cards = link.read("cards", lambda text: _read_cards(text, decks(rules)))
    return Request(rules, cards, link.switch("coach"))


def _read_cards(text: str, copies: int) -> list[int]:
    numbers = {str(card): card for card in DECK}
    cards = [numbers[word.strip()] for word in text.split(",")]
    if any(cards.count(card) > copies for card in set(cards)):
        raise ValueError("more copies of a card than there are decks")
    return cards


def write_request(rules: Rules | None, cards: Sequence[int] = ()) -> str:
    """
    >>> write_request(Rules(decks=2), [10, 22, 6])
    '?rules=france&decks=2&cards=10,22,6'
    """
    name, changes = describe(rules)
    return query({"rules": name, **changes, "cards": ",".join(map(str, cards)) or None})

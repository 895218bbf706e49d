"""The decks that a browser keeps. Each has a key of its own, so no name can overwrite another."""

from collections.abc import Collection

from tapis import saves
from tapis.memory.deck import LONGEST_NAME, tidy
from tapis.memory.decks.drafts import Draft, read_draft, write_draft
from tapis.saves import Data

Library = dict[str, Draft]  # The one that was changed last comes last.


def without(library: Library, key: str) -> Library:
    return {other: draft for other, draft in library.items() if other != key}


def free_name(name: str, taken: Collection[str]) -> str:
    """
    >>> free_name("Verbs", ["Nouns"]), free_name("Verbs", ["Verbs", "Verbs (2)"])
    ('Verbs', 'Verbs (3)')
    """
    name = tidy(name)
    free, number = name[:LONGEST_NAME].strip(), 1
    while free in taken:
        number += 1
        suffix = f" ({number})"
        free = name[: LONGEST_NAME - len(suffix)].strip() + suffix
    return free


def write_library(library: Library) -> Data:
    return {"decks": [{"key": key, **write_draft(draft)} for key, draft in library.items()]}


def read_library(data: Data) -> Library:
    decks = map(saves.record, saves.items(data.get("decks")))
    return {saves.text(deck.get("key"), 64): read_draft(deck) for deck in decks}

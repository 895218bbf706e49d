"""The decks that a browser keeps. Each has a key of its own, so no name can overwrite another."""

from collections.abc import Collection

from tapis import saves
from tapis.decks.deck import LONGEST_NAME, tidy
from tapis.decks.drafts import Draft, read_draft, write_draft
from tapis.saves import Data
from tapis.slots import Slot, Storage
from tapis.texts import Text

Library = dict[str, Draft]  # The one that was changed last comes last.

VERSION = 4
UNNAMED = Text("Mon paquet", "My deck")


def library_slot(storage: Storage) -> Slot[Library]:
    return Slot("memory.library", VERSION, read_library, write_library, storage)


def labels(library: Library) -> dict[str, str]:
    """A different label for each deck: its name, or else how it begins.

    >>> labels({"a": Draft("Verbs"), "b": Draft("", "sun ; soleil"), "c": Draft("Verbs")})
    {'a': 'Verbs', 'b': 'sun ; soleil…', 'c': 'Verbs (2)'}
    """
    found: dict[str, str] = {}
    for key, draft in sorted(library.items()):  # An order that does not change with each edit.
        start = tidy(draft.text.lstrip()[:30].partition("\n")[0])
        start = start or ", ".join(one.text for one, _ in draft.pictures[:3])[:30]
        found[key] = free_name(draft.name or (start + "…" if start else UNNAMED()), found.values())
    return found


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

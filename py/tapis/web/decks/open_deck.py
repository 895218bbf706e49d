"""This tab's library of decks, which the editor changes and the next game reads."""

import asyncio
from contextlib import suppress
from functools import cache

from tapis.decks.deck import FEWEST_PAIRS, Deck
from tapis.decks.editing import Editing
from tapis.decks.library import UNNAMED
from tapis.decks.lists.markdown import has_markup
from tapis.decks.problems import Refused
from tapis.web import shell
from tapis.web.features import Unavailable, fetch_feature, load_library


@cache
def editing() -> Editing:
    return Editing(shell.visit())


async def load_reader(*lists: str) -> None:
    """Reading a list cannot wait for a download, so this comes first."""
    if any(draft.to_migrate for draft in editing().library.values()):
        await fetch_feature("tapis.decks.old_lists.migration")
    if any(map(has_markup, lists)):
        await load_library("markdown_it")


async def migrate() -> None:
    """Give each deck of an earlier library the pairs that it had there, once and for all."""
    migrated = {}
    for draft in [draft for draft in editing().library.values() if draft.to_migrate]:
        with suppress(Unavailable):
            await load_reader(draft.text)
            migrated[draft] = draft.settled()
        await asyncio.sleep(0)
    if migrated:
        editing().migrate(migrated)


async def playable_deck(key: str) -> Deck | None:
    """A deck of the library as it is now, unless it is gone or cannot be played."""
    if (draft := editing().latest(key)).seen is None:
        await load_reader(draft.text)
    with suppress(Refused):
        if len((deck := editing().latest(key).deck()).pairs) >= FEWEST_PAIRS:
            return deck._replace(name=deck.name or UNNAMED())
    return None


async def all_decks() -> list[Deck]:
    decks = [await playable_deck(key) for key in editing().library]
    return [deck for deck in decks if deck]

"""« Mes cartes »: the deck editor, over the table that it deals to."""

from tapis.memory.session import MemorySession
from tapis.web.decks import open_deck
from tapis.web.decks.editor.dialog import Editor
from tapis.web.events import on_action
from tapis.web.features import fetch_part, keep_offline


async def mount(session: MemorySession) -> None:
    await fetch_part("decks")
    await open_deck.migrate()
    on_action("decks", Editor(session).open)
    keep_offline("editor")

"""The deck editor, at the desk: its deck becomes an assignment."""

from functools import cache

from tapis.decks.deck import Deck
from tapis.school.session import DeskSession
from tapis.web.decks import open_deck
from tapis.web.decks.editor.dialog import Editor
from tapis.web.events import on_action
from tapis.web.features import fetch_part, load_feature


async def mount(session: DeskSession) -> None:
    await fetch_part("decks")
    await open_deck.migrate()
    for action in ("decks", "words-new"):
        on_action(action, lambda: edit(session, None))


def edit(session: DeskSession, key: str | None) -> None:
    """With no key, a new deck."""
    editor = _editor(session)
    open_deck.editing().open(key)
    editor.open()


@cache
def _editor(session: DeskSession) -> Editor:
    async def assign(deck: Deck) -> None:
        words = await load_feature("tapis.web.teacher.features.words", session)
        words.form(session).make(deck)

    return Editor(None, assign)

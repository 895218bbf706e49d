"""The menu of encodings, for a list whose file was not Unicode."""

from typing import NamedTuple

from tapis.decks.editing import Editing
from tapis.decks.lists.decoding import decode
from tapis.web.dom import find
from tapis.web.events import listen
from tapis.web.view import view

# In the menu's order. Naming them here puts their codecs in an export.
ENCODINGS = ("cp1252", "mac_roman", "cp1250", "cp1251", "cp1256", "gb18030", "big5", "cp932")


class _Opened(NamedTuple):
    content: bytes
    text: str
    choice: int = 0


_opened: dict[str, _Opened] = {}  # By the key of the deck that came from the file.


def mount(editing: Editing) -> None:
    editing.watchers.append(lambda: _draw(editing))
    listen(find("#deck-encoding"), "change", lambda e: _choose(editing, e.target.selectedIndex))


def offer(editing: Editing, content: bytes) -> None:
    _opened[editing.key] = _Opened(content, editing.draft.text)
    _draw(editing)


def _choose(editing: Editing, choice: int) -> None:
    content = _opened[editing.key].content
    try:
        text = decode(content, ENCODINGS[choice]).text
        _opened[editing.key] = _Opened(content, text, choice)
        editing.change(editing.draft.with_text(text))
    finally:
        _draw(editing)


def _draw(editing: Editing) -> None:
    """The menu goes once the list has been edited, since a choice would undo that."""
    opened = _opened.get(editing.key)
    view("#deck-encoding").mark("hidden", not opened or opened.text != editing.draft.text)
    find("#deck-encoding select").selectedIndex = opened.choice if opened else 0

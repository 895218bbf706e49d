"""The list of this device's decks."""

from functools import cache

from pyscript import window

from tapis.decks.library import labels
from tapis.decks.problems import Problem, Refused
from tapis.names import alphabetical
from tapis.school.session import DeskSession
from tapis.web.decks import open_deck
from tapis.web.events import listen
from tapis.web.features import load_feature
from tapis.web.teacher.views.lines import Lines
from tapis.web.view import view


def mount(session: DeskSession) -> None:
    editing = open_deck.editing()
    editing.watchers.append(lambda: draw(session))
    listen(window, "storage", lambda _: editing.follow_other_tabs())


def draw(session: DeskSession) -> None:
    editing = open_deck.editing()
    names = sorted(labels(editing.library).items(), key=lambda item: alphabetical(item[1]))
    _lines(session).draw([(key, name, "") for key, name in names])
    view("#no-decks").mark("hidden", bool(names))


@cache
def _lines(session: DeskSession) -> Lines[str]:
    async def press(key: str, button: str) -> None:
        if button == "edit":
            (await load_feature("tapis.web.teacher.features.editor", session)).edit(session, key)
        elif deck := await open_deck.playable_deck(key):
            words = await load_feature("tapis.web.teacher.features.words", session)
            words.form(session).make(deck)
        else:
            raise Refused(Problem.TOO_FEW_PAIRS)

    return Lines("#deck-list", "kept-deck", press)

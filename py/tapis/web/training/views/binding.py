"""Ties the screens to the session, and shows the one that is due."""

from functools import partial

from pyscript import document

from tapis.blackjack.cards import DECK
from tapis.blackjack.training.session import Screen, TrainingSession
from tapis.web import messages, pictures
from tapis.web.dom import find
from tapis.web.events import Event, Timer, listen, on_action
from tapis.web.training.views import exercise, home, scene, sheets, whole_shoe
from tapis.web.view import view

_DRAW = {
    Screen.HOME: home.draw,
    Screen.LESSON: sheets.draw_lesson,
    Screen.RUN: exercise.draw,
    Screen.RESULT: sheets.draw_result,
}
_FOCUS = {
    Screen.HOME: "[data-action=today]",
    Screen.LESSON: "#lesson .primary:not([hidden])",
    Screen.RESULT: "[data-action=next]",
    Screen.PLAN: "#evening-title",
}


def bind(session: TrainingSession) -> None:
    for screen in (home, sheets, exercise, whole_shoe):
        screen.bind(session)
    on_action("leave", session.leave, destroys=True)
    listen(document, "keydown", partial(_key, session))
    session.watchers.append(partial(_draw, session))
    session.refresh()
    Timer().start(0, lambda: pictures.preload([*map(scene.picture, [0, *DECK])]))


def _draw(session: TrainingSession) -> None:
    felt = view("main")
    before = felt.marks.get("data-screen", Screen.HOME), felt.marks.get("data-paused") == ""
    felt.mark("data-screen", session.screen)
    felt.mark("data-paused", is_paused := session.screen is Screen.LESSON and session.is_paused)
    if session.screen in _DRAW:  # The planner draws itself.
        messages.say(_DRAW[session.screen](session))
    if before != (session.screen, is_paused) and session.screen in _FOCUS:
        find(_FOCUS[session.screen]).focus(preventScroll=True)


def _key(session: TrainingSession, event: Event) -> None:
    key = getattr(event, "key", "")
    if event.repeat and key in ("Enter", " "):  # It would press each button that takes the focus.
        event.preventDefault()
    elif key == "Escape" and not event.target.closest("dialog"):
        session.leave()

"""The training in the page: make the session, bind its screens, and show the one that is due."""

from functools import partial

from pyscript import document, window

from tapis.blackjack.cards import DECK
from tapis.blackjack.training.session import Screen, Session
from tapis.links import Link
from tapis.web import messages, pictures, shell
from tapis.web.dom import find
from tapis.web.events import Event, Timer, listen, on_action
from tapis.web.features import offer_feature
from tapis.web.training import exercise, home, sheets
from tapis.web.view import view

_DAY_MS = 86_400_000
_DRAW = {
    Screen.HOME: home.draw,
    Screen.LESSON: sheets.draw_lesson,
    Screen.RUN: exercise.draw,
    Screen.RESULT: sheets.draw_result,
}
_FOCUS = {
    Screen.HOME: "[data-action=today]",
    Screen.LESSON: "#lesson [data-action=start]",
    Screen.RESULT: "[data-action=next]",
}


class Training(shell.Page):
    async def open(self, link: Link) -> None:
        session = Session(shell.visit(), link, _today)
        self.watchers.append(session.refresh)
        for screen in (home, sheets, exercise):
            screen.bind(session)
        on_action("leave", session.leave, destroys=True)
        offer_feature("tapis.web.training.chart", session, "strategy")
        listen(document, "keydown", partial(_key, session))
        listen(window, "storage", lambda _: session.refresh())
        listen(document, "visibilitychange", lambda _: session.refresh())  # It may be a new day.
        session.watchers.append(partial(_draw, session))
        session.refresh()
        Timer().start(0, lambda: pictures.preload([*map(exercise.picture, [0, *DECK])]))


def _today() -> int:
    now = window.Date.new()
    return int((now.getTime() - 60_000 * now.getTimezoneOffset()) // _DAY_MS)


def _draw(session: Session) -> None:
    felt = view("main")
    before = felt.marks.get("data-screen", Screen.HOME)
    felt.mark("data-screen", session.screen)
    messages.say(_DRAW[session.screen](session))
    if before != session.screen and session.screen in _FOCUS:
        find(_FOCUS[session.screen]).focus(preventScroll=True)
    shell.show_address(session.address)


def _key(session: Session, event: Event) -> None:
    key = getattr(event, "key", "")
    if event.repeat and key in ("Enter", " "):  # It would press each button that takes the focus.
        event.preventDefault()
    elif key == "Escape" and not event.target.closest("dialog"):
        session.leave()

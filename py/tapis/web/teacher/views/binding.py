"""Binds the desk's sections to its session, and draws the one that is open."""

from collections.abc import Callable

from tapis.links import Link
from tapis.school.columns import PREFIX
from tapis.school.pupils import KEY
from tapis.school.python.drafts import DRAFT
from tapis.school.session import VIEWS, DeskSession
from tapis.web import undo
from tapis.web.backup_offer import BackupOffer
from tapis.web.dom import find
from tapis.web.events import Event, listen, on_action, run
from tapis.web.features import load_feature
from tapis.web.teacher.views import home, names, printing
from tapis.web.teacher.views.assignments import Assignments
from tapis.web.teacher.views.classes import Classes
from tapis.web.teacher.views.grid import Grid
from tapis.web.teacher.views.inbox import Inbox
from tapis.web.teacher.views.report import Report
from tapis.web.view import view


def bind(session: DeskSession) -> None:
    inbox, report, doubts = Inbox(session), Report(session), names.Doubts(session)
    offer = BackupOffer("#backup-offer", PREFIX, KEY, DRAFT, "memory.library")
    parts: dict[str, list[Callable[[], None]]] = {
        "home": [home.Home(session).draw, doubts.draw],
        "classes": [Classes(session).draw],
        "decks": [lambda: run(lambda: _draw_decks(session))],
        "assignments": [Assignments(session).draw],
        "marks": [inbox.draw, doubts.draw, Grid(session, report.open).draw, report.draw],
    }

    def draw() -> None:
        main = view("main")
        if main.marks.get("data-view", session.view) != session.view:
            find("#results").scrollTop = 0
        main.mark("data-view", session.view)
        main.mark("data-screen", "results" if session.view == "marks" else None)
        for name in VIEWS:
            link = view(f'#views [href="?view={name}"]')
            link.mark("aria-current", "page" if name == session.view else None)
        view("#book-undo").mark("hidden", not session.undos)
        view("#book-undo span").write(session.undos[-1].label() if session.undos else "")
        offer.draw(session.view in VIEWS)
        for part in parts.get(session.view, ()):
            part()

    def go(event: Event) -> None:
        link = event.target.closest('a[href^="?view="]')
        if link and not (event.ctrlKey or event.metaKey or event.shiftKey):
            event.preventDefault()
            session.go(Link(link.search).values["view"])
            find("#views [aria-current]").focus()

    async def take_back() -> None:
        if removal := session.undo():
            await undo.bring_back(removal)
        session.follow_other_tabs()
        if not session.undos:
            find("#views [aria-current]").focus()

    listen(find("main"), "click", go)
    on_action("undo-erase", take_back, destroys=True)
    printing.bind(session)
    session.watchers.append(draw)
    session.refresh()


async def _draw_decks(session: DeskSession) -> None:
    (await load_feature("tapis.web.teacher.features.decks", session)).draw(session)

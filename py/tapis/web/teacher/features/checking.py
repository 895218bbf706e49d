"""« Lancer les vérifications »: the pupils' code runs in the workshop's sandbox."""

from tapis.school.python.checking import Checking
from tapis.school.session import DeskSession
from tapis.web.events import on_action
from tapis.web.features import fetch_bytes
from tapis.web.sandbox.frame import FrameSandbox


def mount(session: DeskSession) -> None:
    def changed() -> None:
        session.checking = checking.attempt
        session.follow_other_tabs()

    async def check() -> None:
        if session.shown and not checking.attempt:
            await checking.check_all(session.shown.id, changed)

    checking = Checking(session.book, FrameSandbox(), fetch_bytes)
    on_action("class-check", check)
    on_action("class-stop", checking.stop)

"""« Effacer ce joueur », from the workshop."""

from tapis.players.erasing import Erasing
from tapis.web.events import on_action
from tapis.web.workshop.views.binding import rewrite
from tapis.workshop.session import WorkshopSession


def mount(session: WorkshopSession) -> None:
    async def erase() -> None:
        await rewrite(session, lambda: Erasing(session.visit).erase(session.visit.player))

    on_action("erase", erase, destroys=True)

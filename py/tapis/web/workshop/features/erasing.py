"""« Effacer ce joueur », from the workshop."""

from tapis.removed import Removed
from tapis.texts import Text
from tapis.web import messages
from tapis.web.events import on_action
from tapis.web.undo import bring_back
from tapis.web.workshop.views.binding import rewrite
from tapis.workshop.session import WorkshopSession

ERASED = Text("Ce joueur est reparti de zéro.", "This player is back to zero.")
UNDO = Text("Annuler", "Undo")


def mount(session: WorkshopSession) -> None:
    removed = Removed(session.visit)

    def take_away() -> None:
        removed.erase_player(session.visit.player)
        messages.pin(ERASED, "reset-undo", UNDO)

    async def erase() -> None:
        await rewrite(session, take_away)

    async def undo() -> None:
        await bring_back(removed.erasing_of(session.visit.player) or "")
        await rewrite(session, lambda: messages.withdraw(ERASED))

    on_action("erase", erase, destroys=True)
    on_action("reset-undo", undo, destroys=True)

"""A file or a link that names another pupil: whose is it?"""

from tapis.player import LONGEST_NAME
from tapis.players.who import player_called
from tapis.texts import Text
from tapis.web import shell
from tapis.web.dom import find
from tapis.web.events import listen, on_action
from tapis.web.people.who import I_AM, give_tab
from tapis.web.view import view
from tapis.workshop.session import WorkshopSession

QUESTION = Text(
    "Ce travail est signé {theirs}, mais c'est celui de {mine} qui est ouvert ici.",
    "This work is signed {theirs}, but the work that is open here belongs to {mine}.",
)
MINE = Text("L'ajouter au travail de {mine}", "Add it to the work of {mine}")


def mount(session: WorkshopSession) -> None:
    async def answer(is_mine: bool) -> None:
        work, session.incoming = session.incoming, None
        find("#whose").close()
        if work:
            await (session.keep(work) if is_mine else session.look_at(work))

    async def change_player() -> None:
        if work := session.incoming:
            give_tab(player_called(session.visit, work.name[:LONGEST_NAME]))
            session.notebook.follow_player()
            await answer(True)

    on_action("whose-theirs", change_player, destroys=True)
    on_action("whose-mine", lambda: answer(True), destroys=True)
    on_action("whose-look", lambda: answer(False))
    listen(find("#whose"), "close", lambda _: setattr(session, "incoming", None))


def ask(session: WorkshopSession) -> None:
    if work := session.incoming:
        names = {"theirs": work.name, "mine": session.visit.player.label}
        view("#whose p").write(QUESTION(**names))
        view("[data-action=whose-theirs]").write(I_AM(**names))
        view("[data-action=whose-mine]").write(MINE(**names))
        shell.open_dialog("#whose")

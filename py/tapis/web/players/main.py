"""The players' page: make the session, bind the table, name the features."""

from tapis.links import Link
from tapis.players.session import PlayersSession
from tapis.web import shell, tab
from tapis.web.dom import Element, find
from tapis.web.events import Timer, listen
from tapis.web.features import load_feature
from tapis.web.files import chosen_files
from tapis.web.players.views import device, home, removed, roster


class Players(shell.Page):
    async def open(self, link: Link) -> None:
        session = PlayersSession(shell.visit(), tab.seat)
        shell.attach(session)
        roster.bind(session)
        home.bind(session)
        device.bind(session)
        removed.bind(session)
        listen(find("#backup-file"), "change", lambda e: _open_backups(session, chosen_files(e)))
        session.refresh()

    async def finish(self) -> None:
        Timer().start(0, removed.show_if_asked)  # It is hidden until the page is ready.
        device.keep_what_is_used_offline(shell.visit().device)


async def _open_backups(session: PlayersSession, files: list[Element]) -> None:
    feature = await load_feature("tapis.web.players.features.restoring", session)
    for file in files:
        await feature.restore(session, file)
    device.keep_what_is_used_offline(session.visit.device)

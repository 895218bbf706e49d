"""The workshop in the page: make the session, bind the table, name the features."""

import asyncio

from pyscript import window

from tapis.links import Link
from tapis.refusal import Refusal
from tapis.web import dialogs, messages, shell
from tapis.web.events import run
from tapis.web.features import fetch_bytes, load_feature, offer_feature
from tapis.web.view import view
from tapis.web.workshop.views import binding
from tapis.web.workshop.views.sandbox import FrameSandbox
from tapis.web.workshop.views.start import started
from tapis.workshop.session import WorkshopSession


class Workshop(shell.Page):
    reads_fragment = True

    async def open(self, link: Link) -> None:
        self._sandbox = FrameSandbox()
        self._session = session = WorkshopSession(shell.visit(), self._sandbox, fetch_bytes, run)
        codemirror, _ = await asyncio.gather(started("editor"), started("statements"))
        await self._follow(link)
        shell.attach(session)
        binding.bind(session, codemirror)
        actions = "files", "save-code", "share-game"
        offer_feature("tapis.web.workshop.features.files", session, *actions)
        offer_feature("tapis.web.workshop.features.versions", session, "versions")
        offer_feature("tapis.web.workshop.features.teachers", session, "teachers")
        session.watchers.append(lambda: run(lambda: _ask_whose(session)))
        session.refresh()

    async def finish(self) -> None:
        view("html").mark("data-drawn", True)  # All works from here on. Run waits for its Python.
        await self._sandbox.warm_up()

    async def follow_link(self) -> None:
        dialogs.close_dialogs()
        await self._follow(Link(window.location.search))

    async def _follow(self, link: Link) -> None:
        try:
            await self._session.open(link, window.location.hash)
        except Refusal as refusal:
            messages.notify(refusal.reason)


async def _ask_whose(session: WorkshopSession) -> None:
    if session.incoming:
        (await load_feature("tapis.web.workshop.features.whose", session)).ask(session)

"""The workshop in the page: make the session, bind the table, name the features."""

import asyncio
from contextlib import suppress

from pyscript import window

from tapis.links import Link
from tapis.refusal import Refusal
from tapis.web import addresses, dialogs, messages, shell
from tapis.web.events import on_action, run
from tapis.web.features import fetch_bytes, load_feature, offer_feature
from tapis.web.people.who import Who, forget_answer
from tapis.web.sandbox.frame import FrameSandbox
from tapis.web.sandbox.start import started
from tapis.web.view import view
from tapis.web.workshop.views import binding
from tapis.workshop.keeping import fragments
from tapis.workshop.keeping.notebook import has_started
from tapis.workshop.keeping.work import Work
from tapis.workshop.session import WorkshopSession


class Workshop(shell.Page):
    reads_fragment = True

    async def open(self, link: Link) -> None:
        self._sandbox = FrameSandbox()
        self._session = WorkshopSession(shell.visit(), self._sandbox, fetch_bytes, run)
        self._codemirror, _ = await asyncio.gather(started("editor"), started("statements"))
        self._who, self._is_bound = Who(self._start), False
        self._file: Work | None = None  # An assignment's, while the page asks who is doing it.
        self.watchers.append(self._who.draw)
        await self._follow(link)

    async def finish(self) -> None:
        view("html").mark("data-drawn", True)  # All works from here on. Run waits for its Python.
        await self._sandbox.warm_up()

    async def follow_link(self) -> None:
        dialogs.close_dialogs()
        await self._follow(Link(window.location.search))

    async def _follow(self, link: Link) -> None:
        self._link, fragment = link, window.location.hash
        notebook, assignment = self._session.notebook, None
        if fragment.startswith((fragments.WORK, fragments.GAME)):
            return await self._who.at_once()
        with suppress(Refusal):  # Said once the page is usable.
            assignment = fragments.work_in(fragment).assignment
        signed = notebook.own(assignment).name
        if not (assignment or signed):
            return await self._who.at_once()
        title = assignment.title if assignment else ""
        return await self._who.before(title, lambda own: has_started(own, assignment), signed)

    async def _start_assignment(self, file: Work) -> None:
        """From its file, as from its link."""
        assert file.assignment
        notebook, self._file = self._session.notebook, file
        open_now = None if notebook.guest else notebook.work.assignment
        self._session.address = fragments.assignment_fragment(file.assignment)
        addresses.show_address(self._session.address)
        if open_now and open_now.id == file.assignment.id:
            await self._start()
        else:
            forget_answer()
            await self._follow(Link(""))

    async def _start(self) -> None:
        session, file, self._file = self._session, self._file, None
        session.notebook.follow_player()
        try:
            await session.open(self._link, window.location.hash)
            if file and file.code:
                await session.take(file)
        except Refusal as refusal:
            messages.notify(refusal.reason)
        self._link = Link(window.location.search)  # For the next person.
        if not self._is_bound:
            self._is_bound = True
            self._bind(session)
        session.refresh()

    def _bind(self, session: WorkshopSession) -> None:
        shell.attach(session)
        binding.bind(session, self._codemirror, self._start_assignment)
        actions = "files", "save-code", "share-game"
        offer_feature("tapis.web.workshop.features.files", session, *actions)
        offer_feature("tapis.web.workshop.features.versions", session, "versions")
        offer_feature("tapis.web.workshop.features.erasing", session, "erase")
        on_action("teachers", lambda: window.location.assign("teacher.html?view=assignments"))
        session.watchers.append(lambda: run(lambda: _ask_whose(session)))


async def _ask_whose(session: WorkshopSession) -> None:
    if session.incoming:
        (await load_feature("tapis.web.workshop.features.whose", session)).ask(session)

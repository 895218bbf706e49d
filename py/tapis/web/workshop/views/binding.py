"""Binds the controls that are always on screen to the session, and draws it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from pyscript import document, window

from tapis.links import Link
from tapis.web import dialogs, pictures, shell
from tapis.web.dom import find
from tapis.web.events import Event, Timer, listen, on_action
from tapis.web.files import chosen_files, content_of
from tapis.web.workshop.views import banners, cards, scores, statement, verdict, walk
from tapis.web.workshop.views.editor import Editor
from tapis.workshop.keeping import files
from tapis.workshop.keeping.work import Work
from tapis.workshop.session import WorkshopSession
from tapis.workshop.steps import Step, longest_code

ADDRESS_DELAY_MS = 400  # Safari refuses an address that changes at every key.


Opener = Callable[[Work], Awaitable[None]]


def bind(session: WorkshopSession, codemirror: Any, start_assignment: Opener) -> None:
    _Controls(session, codemirror, start_assignment)
    walk.bind(session)
    for part in (statement, banners, verdict, walk, cards, scores):
        session.watchers.append(partial(part.draw, session))
    pictures.preload([motif.picture for motif in cards.MOTIFS[:10]])


async def rewrite(session: WorkshopSession, change: Callable[[], object]) -> None:
    dialogs.close_dialogs()
    await session.rewrite(change)
    if not document.activeElement.offsetParent:  # The button has gone with its banner.
        find("[data-action=run]").focus()


class _Controls:
    def __init__(self, session: WorkshopSession, codemirror: Any, start: Opener) -> None:
        self._session, self._start_assignment, notebook = session, start, session.notebook
        self._address_timer, self._reading = Timer(), asyncio.Lock()
        self._editor = Editor(codemirror, self._typed, find("[data-action=run]").click)
        on_action("run", self._run)
        on_action("play-game", session.run)
        on_action("see-code", lambda: session.look_at(notebook.work))
        on_action("keep-guest", lambda: session.take(notebook.work), destroys=True)
        on_action("stop", session.bench.stop)
        on_action("hint", self._hint)
        on_action("solution", self._solution)
        on_action("next", self._next)
        on_action("again", session.deal, destroys=True)
        on_action("carte", lambda: session.press("carte"))
        on_action("reste", lambda: session.press("reste"))
        on_action("film", lambda: session.replays.run_film(not session.replays.film_runs))
        on_action("print", window.print)
        changes: dict[str, Callable[[], object]] = {
            "reset": lambda: notebook.reset(session.step),
            "restore": lambda: notebook.undo(session.step),
            "dismiss": lambda: notebook.dismiss(session.step),
            "leave-guest": notebook.leave_guest,
            "reopen-guest": notebook.reopen_guest,
            "forget-guest": lambda: notebook.left_guest.erase(),
        }
        for action, change in changes.items():
            on_action(action, partial(rewrite, session, change), destroys=True)
        listen(find("#steps"), "click", self._step_clicked)
        listen(find("#memory-cards"), "click", self._card_clicked)
        listen(find("#code-file"), "change", self._file_chosen)
        session.watchers.append(self._draw_code)

    async def _run(self) -> None:
        async with self._reading:  # A file that was chosen just before is what must run.
            pass
        await self._session.run()

    def _hint(self) -> None:
        self._session.notebook.show_hint(self._session.step)
        self._session.refresh()
        hints = find("#statements [data-current] .hints").querySelectorAll("[data-shown]")
        hints[hints.length - 1].scrollIntoView(block="nearest")

    def _solution(self) -> None:
        self._session.notebook.show_solution(self._session.step)
        self._session.refresh()
        shell.open_dialog("#solution")

    def _typed(self, code: str) -> None:
        session = self._session
        try:
            session.type(code)
        finally:
            self._draw_code()
        if session.notebook.guest:
            self._address_timer.start(ADDRESS_DELAY_MS, self._keep_address)

    def _keep_address(self) -> None:
        self._session.keep_address()
        self._session.refresh()

    async def _file_chosen(self, event: Event) -> None:
        session = self._session
        for file in chosen_files(event):
            session.forget_verdict()
            async with self._reading:
                text = files.file_text(await content_of(file, files.LARGEST_FILE + 1))
                work = files.read_file(text, session.step.id)
                if work.assignment and not (work.name and work.code):
                    await self._start_assignment(work)
                else:
                    await session.take(work)
            find("#files").close()

    async def _step_clicked(self, event: Event) -> None:
        link = event.target.closest("a")
        if link and not (event.ctrlKey or event.metaKey or event.shiftKey):
            event.preventDefault()
            await self._go(self._session.steps[Link(link.search).values["step"]])

    async def _next(self) -> None:
        await self._go(self._session.next_step or self._session.step)
        find("#lesson").focus()

    async def _go(self, step: Step) -> None:
        await self._session.go(step)
        find("#lesson").scrollTop = 0

    async def _card_clicked(self, event: Event) -> None:
        if card := event.target.closest("[data-card]:not([aria-disabled])"):
            await self._session.press(int(card.dataset.card))

    def _draw_code(self) -> None:
        """A walk shows the code that ran. Only the open step's own can be typed in."""
        session, notebook = self._session, self._session.notebook
        step, code = session.step.id, notebook.code(session.step)
        owner = id(notebook.guest) if notebook.guest else session.visit.player.id
        name = f"{step} of {owner} in {getattr(notebook.work.assignment, 'id', '')}"
        longest, line, kind = longest_code(step), session.faulty_line, "faulty"
        if session.replays.walk:
            walked, line, kind = session.replays.walk.place_in_code
            if (ran := session.replays.walk.codes.get(walked, code)) != code:
                name, code, longest = "walk", ran, 0
        self._editor.show(name, code, longest, line, kind)

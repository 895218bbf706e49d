"""The workshop's page: binds the controls to the session, and draws it."""

import asyncio
from collections.abc import Callable

from pyscript import document, window

from tapis.links import Link, query
from tapis.texts import Text
from tapis.web import messages, pictures, shell
from tapis.web.dom import find
from tapis.web.events import Event, Refusal, Timer, listen, on_action, run
from tapis.web.features import fetch_bytes, fetch_part, offer_feature
from tapis.web.files import chosen_files, content_of
from tapis.web.view import view
from tapis.web.workshop import lesson, scores, table, verdict
from tapis.web.workshop.editor import Editor, load_codemirror
from tapis.web.workshop.refusals import explained
from tapis.web.workshop.sandbox import FrameSandbox
from tapis.workshop import work
from tapis.workshop.session import Session
from tapis.workshop.steps import STEPS, Step

ADDRESS_DELAY_MS = 400  # Safari refuses an address that changes at every key.

GUEST = Text(
    "Travail de {name}, reçu par un lien. Le vôtre n'est pas touché.",
    "Work by {name}, from a link. Your own is untouched.",
)
SOMEONE = Text("quelqu'un", "someone")
REPLACED = Text("Votre code a été remplacé.", "Your code was replaced.")
SEVERAL = Text("Le code de {n} étapes a été remplacé.", "The code of {n} steps was replaced.")


class WorkshopPage(shell.Page):
    async def open(self, link: Link) -> None:
        self._address_timer, self._reading = Timer(), asyncio.Lock()
        self.session = session = Session(shell.visit(), sandbox := FrameSandbox(), fetch_bytes, run)
        warming = asyncio.ensure_future(sandbox.warm_up())
        codemirror, _ = await asyncio.gather(load_codemirror(), fetch_part("workshop-steps"))
        find("#lesson").prepend(find("#statements"))
        self._editor = Editor(codemirror, self._typed, find("[data-action=run]").click)
        self._bind()
        await self._follow(link)
        session.watchers.append(self._draw)
        self._draw()
        pictures.preload([motif.picture for motif in table.MOTIFS[:10]])
        view("main").mark("data-drawn", True)  # One can read, type and play from here on.
        await warming

    def draw(self) -> None:
        self.session.changed()

    async def _follow(self, link: Link) -> None:
        try:
            await self.session.open(link, window.location.hash)
        except work.Refused as refusal:
            messages.notify(refusal.reason)
        self._write_address()

    def _bind(self) -> None:
        session, notebook = self.session, self.session.notebook
        on_action("run", self._run)
        on_action("stop", session.stop)
        on_action("hint", self._hint)
        on_action("solution", lambda: shell.open_dialog("#solution"))
        on_action("next", self._next)
        on_action("again", session.deal, destroys=True)
        on_action("carte", lambda: session.press("carte"))
        on_action("reste", lambda: session.press("reste"))
        on_action("film", lambda: session.run_film(not session.film_runs))
        on_action("print", window.print)
        for action, change in {
            "reset": lambda: notebook.reset(session.step),
            "erase": notebook.erase,
            "restore": notebook.undo,
            "dismiss": notebook.forget_replaced,
            "keep-guest": notebook.keep_guest,
            "leave-guest": notebook.leave_guest,
        }.items():
            on_action(action, lambda change=change: self._rewrite(change), destroys=True)  # type: ignore[misc]
        offer_feature("tapis.web.workshop.features.files", session, "files")
        offer_feature("tapis.web.workshop.features.teachers", session, "teachers")
        listen(find("#steps"), "click", self._step_clicked)
        listen(find("#memory-cards"), "click", self._card_clicked)
        listen(find("#code-file"), "change", self._file_chosen)
        listen(window, "storage", lambda _: session.changed())
        listen(window, "hashchange", lambda _: self._follow(Link(window.location.search)))

    async def _run(self) -> None:
        async with self._reading:  # A file that was chosen just before is what must run.
            pass
        try:
            await self.session.run()
        except Refusal as refusal:  # Where the verdict would be: a notice would not stay.
            self.session.decline(refusal.reason)

    def _hint(self) -> None:
        self.session.show_hint()
        hints = find("#statements [data-current] .hints").querySelectorAll("[data-shown]")
        hints[hints.length - 1].scrollIntoView(block="nearest")

    def _typed(self, code: str) -> None:
        with explained():
            self.session.type(code)
        if self.session.notebook.guest:
            self._address_timer.start(ADDRESS_DELAY_MS, self._write_address)

    async def _rewrite(self, change: Callable[[], None]) -> None:
        find("#files").close()
        await self.session.rewrite(change)
        self._write_address()
        if not document.activeElement.offsetParent:  # The button has gone with its banner.
            find("[data-action=run]").focus()

    async def _file_chosen(self, event: Event) -> None:
        session = self.session
        for file in chosen_files(event):
            session.forget_verdict()
            async with self._reading:
                with explained():
                    text = work.file_text(await content_of(file, work.LARGEST_FILE + 1))
                    await session.take(work.read_file(text, session.step.id))
            find("#files").close()
            self._write_address()

    async def _step_clicked(self, event: Event) -> None:
        link = event.target.closest("a")
        if link and not (event.ctrlKey or event.metaKey or event.shiftKey):
            event.preventDefault()
            await self._go(STEPS[Link(link.search).values["step"]])

    async def _next(self) -> None:
        steps = [*STEPS.values()]
        await self._go(steps[steps.index(self.session.step) + 1])
        find("#lesson").focus()

    async def _go(self, step: Step) -> None:
        await self.session.go(step)
        find("#lesson").scrollTop = 0
        self._write_address()

    async def _card_clicked(self, event: Event) -> None:
        if card := event.target.closest("[data-card]:not([aria-disabled])"):
            await self.session.press(int(card.dataset.card))

    def _write_address(self) -> None:
        """A reload comes back to this step, and to a guest's work as it now is."""
        asked = Link(window.location.search).values
        guest = self.session.notebook.guest
        address = query(
            {"step": self.session.step.id, "guest": guest and True, "lang": asked.get("lang")}
        )
        address += work.write_fragment(guest) if guest else ""
        window.history.replaceState(window.history.state, "", address)

    def _draw(self) -> None:
        session, notebook = self.session, self.session.notebook
        name = f"{session.step.id} of {id(notebook.guest)}"
        self._editor.show(name, notebook.code(session.step), session.faulty_line)
        lesson.draw(session)
        verdict.draw(session)
        table.draw(session)
        scores.draw(session)
        view("#guest").mark("hidden", not notebook.guest)
        view("#guest p").write(GUEST(name=notebook.work.name or SOMEONE))
        replaced = notebook.work.replaced
        view("#replaced").mark("hidden", session.step.id not in replaced)
        view("#replaced p").write(SEVERAL(n=len(replaced)) if len(replaced) > 1 else REPLACED())

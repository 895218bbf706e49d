"""The workshop's flow without the browser: the open step, what a run does, what a press calls."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from tapis.links import Link
from tapis.texts import Text
from tapis.visit import Visit
from tapis.workshop.checks import Fetch, check
from tapis.workshop.memory_player import Film
from tapis.workshop.notebook import Notebook
from tapis.workshop.remote import Remote, SamePython, Sandbox, Stopped
from tapis.workshop.runner import MOST_PRINTED
from tapis.workshop.steps import STEPS, VARIABLES, Step, lessons, stand_ins
from tapis.workshop.tables import TABLES, Table
from tapis.workshop.verdicts import Failed, Verdict, raised, stopped
from tapis.workshop.work import FRAGMENT, Work, read_fragment

PAUSE_MS = 900  # While two cards are face up.
FRAME_MS = 550  # For each card that a pupil's player turns.

Spawn = Callable[[Callable[[], Coroutine[Any, Any, None]]], None]


class Session:
    def __init__(self, visit: Visit, sandbox: Sandbox, fetch: Fetch, spawn: Spawn) -> None:
        """`spawn` starts a coroutine function without waiting for it."""
        self.sandbox, self.fetch = sandbox, fetch
        self._visit, self._spawn = visit, spawn
        self.watchers: list[Callable[[], None]] = []
        self.notebook = Notebook(visit.storage)
        self.step = STEPS[self.notebook.work.step]

        self.verdict: Verdict | None = None
        self.progress: float | None = None  # From 0 to 1 during a run.
        self.obstacle: Text | None = None  # Why nothing could be run.
        self.printed = ""
        self.shows_failure = False  # The failing case is on the table, in place of the game.
        self.frame = 0  # How many cards of a player's film have been turned.
        self.film_runs = False

        self.table: Table | None = None
        self._ran: dict[str, str] = {}  # Each step's code at the last run. No other code may run.
        self._loaded = False  # Whether the table's functions are loaded, in a Python that is alive.
        self._one_at_a_time = asyncio.Lock()
        self._era = 0  # Goes up to disown whatever is under way.
        self._quiet = self._pausing = False

    @property
    def playing(self) -> dict[str, str]:
        """The pupil's code on the table."""
        return {
            step.id: self._ran[step.id]
            for step in lessons(self.step.course)
            if step.is_attempt(self._ran.get(step.id, ""))
        }

    @property
    def is_busy(self) -> bool:
        return self._one_at_a_time.locked()

    @property
    def may_stop(self) -> bool:
        return self.progress is not None or (self.is_busy and bool(self.playing))

    @property
    def film(self) -> Film | None:
        report = self.verdict.report if self.verdict else None
        return report if isinstance(report, Film) else None

    @property
    def faulty_line(self) -> int | None:
        """The line to mark in the editor, as long as the code is the one that ran."""
        for verdict in (self.verdict, self.table.trouble if self.table else None):
            if verdict and verdict.error and verdict.error.step == self.step.id:
                return verdict.error.line if verdict.code == self.notebook.code(self.step) else None
        return None

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    async def open(self, link: Link, fragment: str = "") -> None:
        """Raises `Refused` for a damaged link, once the page is usable without it."""
        step = link.choice("step", STEPS)
        try:
            if fragment.startswith(FRAGMENT):
                work = read_fragment(fragment)
                self.notebook.receive(work, apart=bool(link.switch("guest")))
                step = step or next((STEPS[id] for id in work.code), None)
        finally:
            await self.go(step or self.step, afresh=True)

    async def go(self, step: Step, afresh: bool = False) -> None:
        """Open a step. Its game goes on, unless `afresh` takes the pupil's code off the table."""
        goes_on = self.table and step in lessons(self.table.course) and not (afresh or self.is_busy)
        self.step = step
        with self.notebook.change() as work:
            work.step = step.id
        if afresh:
            self._ran = {}
        if not goes_on:
            self._disown()
            self.table = None
        self.forget_verdict()
        if not goes_on:
            await self.deal()

    def forget_verdict(self) -> None:
        self.verdict, self.obstacle, self.printed, self.shows_failure = None, None, "", False
        self.changed()

    def decline(self, obstacle: Text) -> None:
        self.obstacle = obstacle
        self.changed()

    async def run(self) -> None:
        """Check the step, then put on the table all that the pupil has written of this game."""
        self._disown()
        era, step, code = self._era, self.step, self.notebook.code(self.step)
        codes = {each.id: self.notebook.code(each) for each in lessons(step.course)}
        self.progress = 0
        self.forget_verdict()
        try:
            async with self._one_at_a_time:
                if era != self._era:
                    return
                await self.sandbox.renew(self._print)
                verdict = await check(step, code, Remote(self.sandbox), self.fetch, self._report)
        except Stopped as stop:
            verdict = stopped(stop.cause)
        finally:
            if era == self._era:
                self.progress = None
                self.changed()
        if era == self._era:
            await self._conclude(verdict, code, codes)

    async def _conclude(self, verdict: Verdict, code: str, codes: dict[str, str]) -> None:
        step, verdict.code = self.step, code
        with self.notebook.change() as work:
            if step.is_attempt(code):
                work.tried.add(step.id)
                if verdict.result == "pass" and work.code.get(step.id) == code:
                    work.passed.add(step.id)
        self.verdict, self.shows_failure = verdict, bool(verdict.scene)
        if step.is_challenge:
            self.frame = 0
            self.run_film(bool(self.film))
        else:
            ended = verdict.result == "stopped"
            self._ran |= {**codes, step.id: "" if ended else code}  # It would only hang again.
            await self._at_table(lambda: self._deal(renew=ended))

    def stop(self) -> None:
        if self.is_busy:
            self.sandbox.stop()

    def type(self, code: str) -> None:
        self.notebook.type(self.step, code)
        self.changed()

    async def rewrite(self, change: Callable[[], None]) -> None:
        """Change the notebook otherwise than by typing. The old code's verdict goes with it."""
        before = dict(self.notebook.work.code)
        change()
        after = self.notebook.work.code
        if ids := [id for id in STEPS if before.get(id) != after.get(id)]:
            await self._go_to_one_of(ids)
        else:
            self.changed()

    async def take(self, work: Work) -> None:
        self.notebook.take(work)
        await self._go_to_one_of([*work.code])

    async def _go_to_one_of(self, ids: list[str]) -> None:
        """So that the change is seen, and the way to undo it too."""
        await self.go(self.step if self.step.id in ids else STEPS[ids[0]], afresh=True)

    def show_hint(self) -> None:
        with self.notebook.change() as work:
            work.hints[self.step.id] = min(work.hints.get(self.step.id, 0) + 1, 9)
        self.changed()

    async def deal(self) -> None:
        if not self.step.is_challenge and self.progress is None:
            self.shows_failure = False
            await self._at_table(self._deal)

    async def press(self, what: int | str) -> None:
        """A Memory card's number, "carte" or "reste"."""

        async def press() -> None:
            if self.table and self._loaded:
                self.table.calls, self.table.trouble = [], None
                await self.table.press(what)

        if not self.shows_failure and self.progress is None:
            await self._at_table(press, may_pause=what != "resume")

    def run_film(self, running: bool) -> None:
        film = self.film
        self._visit.timer.cancel()
        self.film_runs = running
        if film and running:
            self.frame %= len(film.turned) + 1
            self._visit.timer.start(FRAME_MS, lambda: self._next_frame(film))
        self.changed()

    def _next_frame(self, film: Film) -> None:
        self.frame += 1
        self.run_film(self.frame <= len(film.turned))

    async def _deal(self, renew: bool = True) -> None:
        self._visit.timer.cancel()
        self._pausing = False
        if self.table and self._loaded:
            table = self.table
            table.calls, table.trouble = [], None
        else:
            table = await self._load_table(renew)
        await table.deal(self._visit.new_seed())

    async def _load_table(self, renew: bool) -> Table:
        course, playing = self.step.course, self.playing
        sandbox = self.sandbox if playing else SamePython()
        self.table = table = TABLES[course](remote := Remote(sandbox))
        self._quiet = True  # A run has already shown what loading prints.
        try:
            if renew or not playing:
                await sandbox.renew(self._print)
            sources = [*stand_ins(course), *playing.items()]
            errors = await remote.load(sources, VARIABLES[course], self._visit.new_seed())
        finally:
            self._quiet = False
        self._loaded = True
        for error in errors:  # Ours stands in for a step that cannot be loaded.
            self._show_trouble(raised(error))
            self._ran.pop(error.step, None)
        return table

    async def _at_table(
        self, action: Callable[[], Awaitable[None]], may_pause: bool = True
    ) -> None:
        era = self._era
        async with self._one_at_a_time:
            if era != self._era:
                return
            self.changed()
            trouble = None
            try:
                await action()
            except Failed as failure:
                trouble = failure.verdict
            except Stopped as stop:
                trouble, self._loaded = stopped(stop.cause), False
            if era != self._era:
                self._loaded = False
            elif trouble:
                self._show_trouble(trouble)
            elif self.table and self.table.is_paused and may_pause and not self._pausing:
                self._pausing = True
                self._visit.timer.start(PAUSE_MS, self._resume)
        self.changed()

    def _show_trouble(self, trouble: Verdict) -> None:
        if self.table:
            self.table.trouble = trouble
            trouble.code = self._ran.get(trouble.error.step, "") if trouble.error else ""

    def _resume(self) -> None:
        self._pausing = False
        self._spawn(lambda: self.press("resume"))

    def _disown(self) -> None:
        self._era += 1
        self.stop()
        self._visit.timer.cancel()
        self.progress = None
        self._loaded = self._pausing = self.film_runs = False

    def _print(self, text: str) -> None:
        if not self._quiet and len(self.printed) <= MOST_PRINTED:
            self.printed = (self.printed + text)[: MOST_PRINTED + 1]
            self.changed()

    def _report(self, done: float) -> None:
        if self.progress is not None:
            self.progress = done
            self.changed()

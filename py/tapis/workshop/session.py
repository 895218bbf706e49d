"""The workshop's flow without the browser: the open step, what a run does, what a press calls."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from tapis.links import Link, query
from tapis.refusal import Refusal
from tapis.sessions import BaseSession
from tapis.texts import Text
from tapis.visit import Visit
from tapis.workshop.checking.checks import Fetch, check
from tapis.workshop.checking.memory_player import Film
from tapis.workshop.keeping import fragments
from tapis.workshop.keeping.notebook import Notebook
from tapis.workshop.keeping.work import Work
from tapis.workshop.playing.tables import TABLES, Table
from tapis.workshop.playing.walk import Walk, record
from tapis.workshop.program import Game
from tapis.workshop.running.remote import Remote, SamePython, Sandbox, Stopped, Trial
from tapis.workshop.running.verdicts import Failed, Verdict, stopped
from tapis.workshop.sandbox.runner import MOST_PRINTED
from tapis.workshop.steps import STEPS, Step

PAUSE_MS = 900  # While two cards are face up.
FRAME_MS = 550  # For each card that a pupil's player turns.

ON_THE_TABLE = Text(
    "Votre jeu est sur la table. Ici, rien n'est vérifié : c'est vous qui décidez des règles.",
    "Your game is on the table. Nothing is checked here: you make the rules.",
)
NO_WALK = Text(
    "Ce programme n'a pas pu être suivi pas à pas : une de ses lignes ne finit pas.",
    "This program could not be followed step by step: one of its lines does not end.",
)

Spawn = Callable[[Callable[[], Coroutine[Any, Any, None]]], None]


class WorkshopSession(BaseSession):
    def __init__(self, visit: Visit, sandbox: Sandbox, fetch: Fetch, spawn: Spawn) -> None:
        """`spawn` starts a coroutine function without waiting for it."""
        super().__init__()
        self.visit, self.sandbox, self.fetch, self._spawn = visit, sandbox, fetch, spawn
        self.notebook = Notebook(visit)
        self.step = next(iter(STEPS.values()))
        self.game_alone = False  # Someone's « Mon jeu » fills the page.
        self.incoming: Work | None = None  # It names another pupil, so the page asks whose it is.

        self.verdict: Verdict | None = None
        self.progress: float | None = None  # From 0 to 1 during a run.
        self.obstacle: Text | None = None  # Why nothing could be run.
        self.printed = ""
        self.shows_failure = False  # The failing case is on the table, in place of the game.
        self.walk: Walk | None = None
        self.frame = 0  # How many cards of a player's film have been turned.
        self.film_runs = False

        self.table: Table | None = None
        self._ran: dict[str, str] = {}  # Each step's code at the last run. No other code may run.
        self._loaded = False  # Whether the table's functions are loaded, in a Python that is alive.
        self._one_at_a_time = asyncio.Lock()
        self._era = 0  # Goes up to disown whatever is under way.
        self._quiet = self._pausing = False

    @property
    def steps(self) -> dict[str, Step]:
        return self.notebook.work.steps

    @property
    def next_step(self) -> Step | None:
        return dict(zip(self.steps, [*self.steps.values()][1:], strict=False)).get(self.step.id)

    @property
    def playing(self) -> dict[str, str]:
        """The pupil's code on the table."""
        ran = self._ran.items()
        return {
            id: code for id, code in ran if self._is_at_table(id) and STEPS[id].is_attempt(code)
        }

    @property
    def yours(self) -> set[str]:
        """The pupil's functions among those on the table."""
        return self.table.yours if self.table else set()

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
                return verdict.error.line if self._is_current(verdict) else None
        return None

    def _is_current(self, verdict: Verdict) -> bool:
        return verdict.codes.get(self.step.id) == self.notebook.code(self.step)

    async def open(self, link: Link, fragment: str = "") -> None:
        """A damaged link is refused once the page is usable without it."""
        notebook, first, self.game_alone = self.notebook, None, False
        try:
            if fragment.startswith(fragments.KINDS):
                work = fragments.read_fragment(fragment)
                self.game_alone = fragment.startswith(fragments.GAME)
                if fragment.startswith(fragments.ASSIGNMENT):
                    notebook.turn_to(work.assignment)
                else:
                    apart = self.game_alone or bool(link.switch("guest"))
                    notebook.receive(work, apart)
                    self.incoming = work if notebook.is_anothers(work) and not apart else None
                first = next(iter(work.code), None)
            else:
                notebook.turn_to(None)
        finally:
            step = None if self.game_alone else link.choice("step", self.steps)
            await self.go(step or self._step(first or notebook.work.step), afresh=True)

    def _step(self, id: str) -> Step:
        return self.steps.get(id) or next(iter(self.steps.values()))

    def catch_up(self) -> None:
        self.step = self.steps.get(self.step.id, self.step)

    def keep_address(self) -> None:
        """A reload comes back to this step, and to a guest's work as it now is."""
        guest, assignment = self.notebook.guest, self.notebook.work.assignment
        if guest and self.game_alone:
            self.address = fragments.write_fragment(guest, fragments.GAME)
        elif guest:
            self.address = query({"step": self.step.id, "guest": True})
            self.address += fragments.write_fragment(guest)
        else:
            self.address = query({"step": self.step.id})
            self.address += fragments.assignment_fragment(assignment) if assignment else ""

    async def go(self, step: Step, afresh: bool = False) -> None:
        """Open a step. Its game goes on, unless `afresh` takes the pupil's code off the table."""
        goes_on = self.table and _table_of(step) == _table_of(self.step)
        goes_on = goes_on and not (afresh or self.is_busy)
        self.step = step
        with self.notebook.change() as work:
            work.step = step.id
        if afresh:
            self._ran = {}
        if not goes_on:
            self._disown()
            self.table = None
        self.keep_address()
        self.forget_verdict()
        if not goes_on:
            await self.deal()

    def forget_verdict(self) -> None:
        self.verdict, self.obstacle, self.printed, self.shows_failure = None, None, "", False
        self.end_walk()

    async def run(self) -> None:
        """Check the step, then put on the table all that the pupil has written of this game."""
        self._disown()
        era, step, work = self._era, self.step, self.notebook.work
        codes = work.written() | {step.id: self.notebook.code(step)}
        remote, verdict = Remote(self.sandbox), Verdict("pass", ON_THE_TABLE, codes=codes)
        self.progress = 0
        self.forget_verdict()
        try:
            async with self._one_at_a_time:
                if era != self._era:
                    return
                await self.sandbox.renew(self._print)
                if not step.is_free:
                    steps = work.steps.values()
                    verdict = await check(
                        step, codes, remote, self.fetch, self._report, work.passed, steps
                    )
        except Stopped as stop:
            verdict = stopped(stop.cause)
        except Refusal as refusal:  # Where the verdict would be: a notice would not stay.
            self.obstacle = refusal.reason
            return
        finally:
            if era == self._era:
                self.progress = None
                self.refresh()
        if era == self._era:
            if (
                verdict.call and verdict.result != "stopped"
            ):  # What the other trials print is noise.
                self.printed = remote.printed + verdict.printed
            await self._conclude(verdict, codes)

    async def _conclude(self, verdict: Verdict, codes: dict[str, str]) -> None:
        era, step, code = self._era, self.step, codes[self.step.id]
        with self.notebook.change() as work:
            if step.is_attempt(code) and not step.is_free:
                work.tried.add(step.id)
                if work.code.get(step.id) == code:
                    (work.passed.add if verdict.result == "pass" else work.passed.discard)(step.id)
        ended = verdict.result == "stopped"
        if ended or not step.is_free:
            self.verdict, self.shows_failure = verdict, bool(verdict.scene)
        if not _table_of(step):
            self.frame = 0
            return self.run_film(bool(self.film))
        self._ran = {id: each for id, each in self._ran.items() if not self._is_at_table(id)}
        self._ran |= {id: each for id, each in codes.items() if self._is_at_table(id)}
        if ended:  # It would only hang again.
            del self._ran[step.id]
        self._quiet = bool(verdict.call)
        await self._at_table(lambda: self._deal(renew=ended))
        self._quiet = False
        if step.is_free and self.table and era == self._era and not ended:
            self.verdict = self.table.trouble or verdict
            self.verdict.trial = self.verdict.trial or self.table.last_press
            self.refresh()
        return None

    def _is_at_table(self, id: str) -> bool:
        return id in STEPS and _table_of(STEPS[id]) == _table_of(self.step)

    def stop(self) -> None:
        if self.is_busy:
            self.sandbox.stop()

    def type(self, code: str) -> None:
        self.notebook.type(self.step, code)
        self.end_walk()

    async def rewrite(self, change: Callable[[], object]) -> None:
        """Change the notebook otherwise than by typing. The old code's verdict goes with it."""
        before, steps = dict(self.notebook.work.code), self.steps.keys()
        change()
        after = self.notebook.work.code
        ids = [id for id in self.steps if before.get(id) != after.get(id)]
        if ids or steps != self.steps.keys():
            await self._go_to_one_of(ids)
        else:
            self.keep_address()
            self.refresh()

    async def take(self, work: Work) -> None:
        """A file's work, or the guest's. If it names another pupil, it waits in `incoming`."""
        if work.code and self.notebook.is_anothers(work):
            self.incoming = work
            self.refresh()
        else:
            await self.keep(work)

    async def keep(self, work: Work) -> None:
        self.incoming = None
        if work is self.notebook.guest or work.assignment:
            self.notebook.keep(work)
        else:
            self.notebook.take(work)
        await self._go_to_one_of([id for id in work.code if id in self.steps])

    async def look_at(self, work: Work) -> None:
        self.incoming, self.game_alone = None, False
        if work is not self.notebook.guest:
            self.notebook.receive(work, apart=True)
        await self._go_to_one_of([id for id in work.code if id in self.steps])

    async def _go_to_one_of(self, ids: list[str]) -> None:
        """So that the change is seen, and the way to undo it too."""
        id = self.step.id if self.step.id in ids or not ids else ids[0]
        await self.go(self._step(id), afresh=True)

    @property
    def offers_hints(self) -> bool:
        assignment = self.notebook.work.assignment
        return bool(self.step.solution) and (not assignment or assignment.hints)

    @property
    def offers_solution(self) -> bool:
        assignment = self.notebook.work.assignment
        return bool(self.step.solution) and (not assignment or assignment.solutions)

    def show_hint(self) -> None:
        with self.notebook.change() as work:
            work.hints[self.step.id] = min(work.hints.get(self.step.id, 0) + 1, 9)
        self.refresh()

    def show_solution(self) -> None:
        with self.notebook.change() as work:
            work.solutions.add(self.step.id)
        self.refresh()

    async def walk_verdict(self) -> None:
        """Code that has changed since its verdict is run again first."""
        if self.verdict and not self._is_current(self.verdict):
            await self.run()
        if self.verdict and self.verdict.trial:
            self.run_film(False)
            await self._walk(self.verdict.trial, self.verdict.codes)

    @property
    def last_press(self) -> Trial | None:
        """On a table that has some of the pupil's code."""
        return (
            self.table.last_press if self.table and self.yours and not self.shows_failure else None
        )

    async def walk_last_press(self) -> None:
        if self.table and self.table.is_paused and self._pausing:
            self.visit.timer.cancel()
            self._pausing = False
            await self.press("resume")
        if trial := self.last_press:
            await self._walk(trial, self.playing)

    async def _walk(self, trial: Trial, codes: dict[str, str]) -> None:
        era = self._era
        try:
            async with self._one_at_a_time:
                if era != self._era:
                    return
                self.refresh()
                if not self.sandbox.is_alive:
                    await self.sandbox.renew(self._print)
                walk = await record(self.step, trial, codes, Remote(self.sandbox, aside=True))
                self.walk = walk if era == self._era else None
        except Stopped as stop:
            self._loaded = self._loaded and not self.playing
            if era == self._era and stop.cause != "person":
                raise Refusal(NO_WALK) from stop
        finally:
            self.refresh()

    def walk_to(self, place: int) -> None:
        if self.walk:
            self.walk.go(place)
            self.refresh()

    def end_walk(self) -> None:
        self.walk = None
        self.refresh()

    async def deal(self) -> None:
        if _table_of(self.step) and self.progress is None:
            self.shows_failure, self.walk = False, None
            await self._at_table(self._deal)

    async def try_game(self) -> str:
        """The game as one program, just as the table then plays it."""
        step, notebook = self.step, self.notebook
        if step.is_free:
            await self.run()
            return notebook.code(step)
        if not step.is_lesson:
            await self.go(next(s for s in self.steps.values() if _table_of(s) == step.course))
        self._disown()
        self._ran |= {id: c for id, c in notebook.work.written().items() if self._is_at_table(id)}
        await self.deal()
        return Game(step.course, self.playing).text(pairs=10)

    async def press(self, what: int | str) -> None:
        """A Memory card's number, "carte" or "reste"."""

        async def press() -> None:
            if self.table and self._loaded:
                if what == "resume":
                    self.table.calls = []
                else:
                    self.table.begin_press(keep_history=bool(self.playing))
                await self.table.press(what)

        if not self.shows_failure and self.progress is None and (what == "resume" or not self.walk):
            await self._at_table(press, may_pause=what != "resume")

    def run_film(self, running: bool) -> None:
        film = self.film
        self.visit.timer.cancel()
        self.film_runs = running
        if film and running:
            self.frame %= len(film.turned) + 1
            self.visit.timer.start(FRAME_MS, lambda: self._next_frame(film))
        self.refresh()

    def _next_frame(self, film: Film) -> None:
        self.frame += 1
        self.run_film(self.frame <= len(film.turned))

    async def _deal(self, renew: bool = True) -> None:
        self.visit.timer.cancel()
        self._pausing = False
        is_new = not (self.table and self._loaded)
        table = await self._load_table(renew) if is_new or not self.table else self.table
        table.begin_press(keep_history=bool(self.playing))
        table.trouble = next(iter(table.left_out), None) if is_new else None
        await table.deal(self.visit.new_seed())

    async def _load_table(self, renew: bool) -> Table:
        step, sandbox = self.step, self.sandbox if self.playing else SamePython()
        self.table = table = TABLES[step.course](Remote(sandbox), step.is_free)
        was_quiet = self._quiet
        self._quiet = not step.is_free  # A check has already shown what loading prints.
        try:
            if renew or not self.playing:
                await sandbox.renew(self._print)
            await table.load(self.playing, self.visit.new_seed())
        finally:
            self._quiet = was_quiet
        self._ran = {id: code for id, code in self._ran.items() if id not in table.steps_left_out}
        self._loaded = True
        return table

    async def _at_table(
        self, action: Callable[[], Awaitable[None]], may_pause: bool = True
    ) -> None:
        era = self._era
        async with self._one_at_a_time:
            if era != self._era:
                return
            self.refresh()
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
                self.visit.timer.start(PAUSE_MS, self._resume)
        self.refresh()

    def _show_trouble(self, trouble: Verdict) -> None:
        if self.table:
            self.table.trouble = trouble
            trouble.codes = trouble.codes or dict(self._ran)

    def _resume(self) -> None:
        self._pausing = False
        self._spawn(lambda: self.press("resume"))

    def _disown(self) -> None:
        self._era += 1
        self.stop()
        self.visit.timer.cancel()
        self.progress = None
        self._loaded = self._pausing = self._quiet = self.film_runs = False

    def _print(self, text: str) -> None:
        if not self._quiet and len(self.printed) <= MOST_PRINTED:
            self.printed = (self.printed + text)[: MOST_PRINTED + 1]
            self.refresh()

    def _report(self, done: float) -> None:
        if self.progress is not None:
            self.progress = done
            self.refresh()


def _table_of(step: Step) -> str:
    """The steps of a game share their table, and « Mon jeu » has its own."""
    return step.course if step.is_lesson else step.id if step.is_free else ""

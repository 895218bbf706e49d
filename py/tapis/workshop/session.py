"""The workshop's flow without the browser: the open step, what a run does, what a press calls."""

from collections.abc import Callable

from tapis.links import Link, query
from tapis.refusal import Refusal
from tapis.sessions import BaseSession
from tapis.texts import Text
from tapis.visit import Visit
from tapis.workshop.checking.checks import Fetch, check
from tapis.workshop.keeping import fragments
from tapis.workshop.keeping.notebook import Notebook
from tapis.workshop.keeping.work import Work
from tapis.workshop.playing.bench import Bench, Spawn, table_of
from tapis.workshop.playing.replays import Replays
from tapis.workshop.program import Game
from tapis.workshop.running.remote import Remote, Sandbox, Stopped, Trial
from tapis.workshop.running.verdicts import Verdict, stopped
from tapis.workshop.steps import Step

ON_THE_TABLE = Text(
    "Votre jeu est sur la table. Ici, rien n'est vérifié : c'est vous qui décidez des règles.",
    "Your game is on the table. Nothing is checked here: you make the rules.",
)


class WorkshopSession(BaseSession):
    def __init__(self, visit: Visit, sandbox: Sandbox, fetch: Fetch, spawn: Spawn) -> None:
        super().__init__()
        self.visit, self.fetch, self.notebook = visit, fetch, Notebook(visit)
        self.bench = Bench(visit, sandbox, spawn, self.refresh)
        self.replays = Replays(self.bench, visit.timer, self.refresh)
        self.game_alone = False  # Someone's « Mon jeu » fills the page.
        self.incoming: Work | None = None  # It names another pupil, so the page asks whose it is.
        self.verdict: Verdict | None = None
        self.progress: float | None = None  # From 0 to 1 during a run.
        self.obstacle: Text | None = None  # Why nothing could be run.
        self.shows_failure = False  # The failing case is on the table, in place of the game.

    @property
    def step(self) -> Step:
        return self.bench.step

    @property
    def steps(self) -> dict[str, Step]:
        return self.notebook.work.steps

    @property
    def next_step(self) -> Step | None:
        return dict(zip(self.steps, [*self.steps.values()][1:], strict=False)).get(self.step.id)

    @property
    def may_stop(self) -> bool:
        return self.progress is not None or (self.bench.is_busy and bool(self.bench.playing))

    @property
    def faulty_line(self) -> int | None:
        """The line to mark in the editor, as long as the code is the one that ran."""
        for verdict in (self.verdict, self.bench.table.trouble if self.bench.table else None):
            if verdict and verdict.error and verdict.error.step == self.step.id:
                return verdict.error.line if self._is_current(verdict) else None
        return None

    def _is_current(self, verdict: Verdict) -> bool:
        return verdict.codes.get(self.step.id) == self.notebook.code(self.step)

    async def open(self, link: Link, fragment: str = "") -> None:
        """A damaged link is refused once the page is usable without it."""
        notebook, first, self.game_alone = self.notebook, None, False
        try:
            work = fragments.work_in(fragment)
            if fragment.startswith((fragments.WORK, fragments.GAME)):
                notebook.look_at(work)
                self.game_alone = fragment.startswith(fragments.GAME)
                first = next(iter(work.code), None)
            else:
                notebook.turn_to(work.assignment)
        finally:
            step = None if self.game_alone else link.choice("step", self.steps)
            await self.go(step or self._step(first or notebook.work.step), afresh=True)

    def _step(self, id: str) -> Step:
        return self.steps.get(id) or next(iter(self.steps.values()))

    def catch_up(self) -> None:
        self.bench.step = self.steps.get(self.step.id, self.step)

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
        goes_on = self.bench.table and table_of(step) == table_of(self.step)
        goes_on = goes_on and not (afresh or self.bench.is_busy)
        self.bench.step = step
        self.notebook.open_at(step)
        if afresh:
            self.bench.ran = {}
        if not goes_on:
            self._disown()
            self.bench.table = None
        self.keep_address()
        self.forget_verdict()
        if not goes_on:
            await self.deal()

    def forget_verdict(self) -> None:
        self.verdict, self.obstacle, self.bench.printed, self.shows_failure = None, None, "", False
        self.replays.film = None
        self.replays.end_walk()

    async def run(self) -> None:
        """Check the step, then put on the table all that the pupil has written of this game."""
        self._disown()
        era, step, work = self.bench.era, self.step, self.notebook.work
        codes = work.written() | {step.id: self.notebook.code(step)}
        remote, verdict = Remote(self.bench.sandbox), Verdict("pass", ON_THE_TABLE, codes=codes)
        self.progress = 0
        self.forget_verdict()
        try:
            async with self.bench.one_at_a_time:
                if era != self.bench.era:
                    return
                await self.bench.sandbox.renew(self.bench.print)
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
            if era == self.bench.era:
                self.progress = None
                self.refresh()
        if era == self.bench.era:
            if (
                verdict.call and verdict.result != "stopped"
            ):  # What the other trials print is noise.
                self.bench.printed = remote.printed + verdict.printed
            await self._conclude(verdict, codes)

    async def _conclude(self, verdict: Verdict, codes: dict[str, str]) -> None:
        era, step, code = self.bench.era, self.step, codes[self.step.id]
        with self.notebook.change() as work:
            if step.is_attempt(code) and not step.is_free:
                work.tried.add(step.id)
                if work.code.get(step.id) == code:
                    (work.passed.add if verdict.result == "pass" else work.passed.discard)(step.id)
        ended = verdict.result == "stopped"
        if ended or not step.is_free:
            self.verdict, self.shows_failure = verdict, bool(verdict.scene)
        if not table_of(step):
            return self.replays.show_film(verdict.report)
        await self.bench.deal_checked(codes, verdict)
        if step.is_free and self.bench.table and era == self.bench.era and not ended:
            self.verdict = self.bench.table.trouble or verdict
            self.verdict.trial = self.verdict.trial or self.bench.table.last_press
            self.refresh()
        return None

    def type(self, code: str) -> None:
        self.notebook.type(self.step, code)
        self.replays.end_walk()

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
        self.notebook.take(work)
        await self._go_to_one_of([id for id in work.code if id in self.steps])

    async def look_at(self, work: Work) -> None:
        self.incoming, self.game_alone = None, False
        if work is not self.notebook.guest:
            self.notebook.look_at(work)
        await self._go_to_one_of([id for id in work.code if id in self.steps])

    async def _go_to_one_of(self, ids: list[str]) -> None:
        """So that the change is seen, and the way to undo it too."""
        id = self.step.id if self.step.id in ids or not ids else ids[0]
        await self.go(self._step(id), afresh=True)

    async def walk_verdict(self) -> None:
        """Code that has changed since its verdict is run again first."""
        if self.verdict and not self._is_current(self.verdict):
            await self.run()
        if self.verdict and self.verdict.trial:
            self.replays.run_film(False)
            await self.replays.start_walk(self.verdict.trial, self.verdict.codes)

    @property
    def last_press(self) -> Trial | None:
        """On a table that has some of the pupil's code."""
        return (
            self.bench.table.last_press
            if self.bench.table and self.bench.yours and not self.shows_failure
            else None
        )

    async def walk_last_press(self) -> None:
        await self.bench.end_pause()
        if trial := self.last_press:
            await self.replays.start_walk(trial, self.bench.playing)

    async def deal(self) -> None:
        if table_of(self.step) and self.progress is None:
            self.shows_failure, self.replays.walk = False, None
            await self.bench.deal()

    async def try_game(self) -> str:
        """The game as one program, just as the table then plays it."""
        step, notebook = self.step, self.notebook
        if step.is_free:
            await self.run()
            return notebook.code(step)
        if not step.is_lesson:
            await self.go(next(s for s in self.steps.values() if table_of(s) == step.course))
        self._disown()
        self.bench.ran |= self.bench.at_table(notebook.work.written())
        await self.deal()
        return Game(step.course, self.bench.playing).text(pairs=10)

    async def press(self, what: int | str) -> None:
        """A Memory card's number, "carte" or "reste"."""
        if not self.shows_failure and self.progress is None and not self.replays.walk:
            await self.bench.press(what)

    def _disown(self) -> None:
        self.bench.disown()
        self.progress, self.replays.film_runs = None, False

    def _report(self, done: float) -> None:
        if self.progress is not None:
            self.progress = done
            self.refresh()

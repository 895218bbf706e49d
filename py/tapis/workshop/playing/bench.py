"""The sandbox, which does one thing at a time, and the table that plays the pupil's code in it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from tapis.visit import Visit
from tapis.workshop.playing.tables import TABLES, Table
from tapis.workshop.running.remote import Remote, SamePython, Sandbox, Stopped
from tapis.workshop.running.verdicts import Failed, Verdict, stopped
from tapis.workshop.sandbox.runner import MOST_PRINTED
from tapis.workshop.steps import STEPS, Step

PAUSE_MS = 900  # While two cards are face up.

Spawn = Callable[[Callable[[], Coroutine[Any, Any, None]]], None]


class Bench:
    def __init__(
        self, visit: Visit, sandbox: Sandbox, spawn: Spawn, refresh: Callable[[], None]
    ) -> None:
        """`spawn` starts a coroutine function without waiting for it."""
        self._visit, self.sandbox, self._spawn, self._refresh = visit, sandbox, spawn, refresh
        self.step = next(iter(STEPS.values()))
        self.table: Table | None = None
        self.printed = ""
        self.ran: dict[str, str] = {}  # Each step's code at the last run. No other code may run.
        self.is_loaded = False  # The table's functions are, in a Python that is alive.
        self.one_at_a_time = asyncio.Lock()
        self.era = 0  # Goes up to disown whatever is under way.
        self._quiet = self._pausing = False

    @property
    def playing(self) -> dict[str, str]:
        """The pupil's code on the table."""
        here = self.at_table(self.ran).items()
        return {id: code for id, code in here if STEPS[id].is_attempt(code)}

    @property
    def yours(self) -> set[str]:
        """The pupil's functions among those on the table."""
        return self.table.yours if self.table else set()

    @property
    def is_busy(self) -> bool:
        return self.one_at_a_time.locked()

    def at_table(self, codes: dict[str, str]) -> dict[str, str]:
        table = table_of(self.step)
        return {id: c for id, c in codes.items() if id in STEPS and table_of(STEPS[id]) == table}

    def stop(self) -> None:
        if self.is_busy:
            self.sandbox.stop()

    def disown(self) -> None:
        self.era += 1
        self.stop()
        self._visit.timer.cancel()
        self.is_loaded = self._pausing = self._quiet = False

    def print(self, text: str) -> None:
        if not self._quiet and len(self.printed) <= MOST_PRINTED:
            self.printed = (self.printed + text)[: MOST_PRINTED + 1]
            self._refresh()

    async def deal(self) -> None:
        await self._play(self._deal)

    async def deal_checked(self, codes: dict[str, str], verdict: Verdict) -> None:
        """Put on the table the code that has just been run."""
        before = self.at_table(self.ran)
        self.ran = {id: c for id, c in self.ran.items() if id not in before} | self.at_table(codes)
        if ended := verdict.result == "stopped":  # It would only hang again.
            del self.ran[self.step.id]
        self._quiet = bool(verdict.call)
        await self._play(lambda: self._deal(renew=ended))
        self._quiet = False

    async def press(self, what: int | str) -> None:
        async def press() -> None:
            if self.table and self.is_loaded:
                if what == "resume":
                    self.table.calls = []
                else:
                    self.table.begin_press(keep_history=bool(self.playing))
                await self.table.press(what)

        await self._play(press, may_pause=what != "resume")

    async def end_pause(self) -> None:
        if self._pausing:
            self._visit.timer.cancel()
            self._pausing = False
            await self.press("resume")

    async def _deal(self, renew: bool = True) -> None:
        self._visit.timer.cancel()
        self._pausing = False
        is_new = not (self.table and self.is_loaded)
        table = await self._load_table(renew) if is_new or not self.table else self.table
        table.begin_press(keep_history=bool(self.playing))
        table.trouble = next(iter(table.left_out), None) if is_new else None
        await table.deal(self._visit.new_seed())

    async def _load_table(self, renew: bool) -> Table:
        step, sandbox = self.step, self.sandbox if self.playing else SamePython()
        self.table = table = TABLES[step.course](Remote(sandbox), step.is_free)
        was_quiet = self._quiet
        self._quiet = not step.is_free  # A check has already shown what loading prints.
        try:
            if renew or not self.playing:
                await sandbox.renew(self.print)
            await table.load(self.playing, self._visit.new_seed())
        finally:
            self._quiet = was_quiet
        self.ran = {id: code for id, code in self.ran.items() if id not in table.steps_left_out}
        self.is_loaded = True
        return table

    async def _play(self, action: Callable[[], Awaitable[None]], may_pause: bool = True) -> None:
        era = self.era
        async with self.one_at_a_time:
            if era != self.era:
                return
            self._refresh()
            trouble = None
            try:
                await action()
            except Failed as failure:
                trouble = failure.verdict
            except Stopped as stop:
                trouble, self.is_loaded = stopped(stop.cause), False
            if era != self.era:
                self.is_loaded = False
            elif self.table and trouble:
                self.table.trouble = trouble
                trouble.codes = trouble.codes or dict(self.ran)
            elif self.table and self.table.is_paused and may_pause and not self._pausing:
                self._pausing = True
                self._visit.timer.start(PAUSE_MS, lambda: self._spawn(self.end_pause))
        self._refresh()


def table_of(step: Step) -> str:
    """The steps of a game share their table, and « Mon jeu » has its own."""
    return step.course if step.is_lesson else step.id if step.is_free else ""

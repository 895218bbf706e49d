"""A run that is shown again: « Pas à pas », and the film of a pupil's player."""

from collections.abc import Callable

from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.visit import Delay
from tapis.workshop.checking.memory_player import Film
from tapis.workshop.playing.bench import Bench
from tapis.workshop.playing.walk import Walk, record
from tapis.workshop.running.remote import Remote, Stopped, Trial

FRAME_MS = 550  # For each card that a pupil's player turns.

NO_WALK = Text(
    "Ce programme n'a pas pu être suivi pas à pas : une de ses lignes ne finit pas.",
    "This program could not be followed step by step: one of its lines does not end.",
)


class Replays:
    def __init__(self, bench: Bench, timer: Delay, refresh: Callable[[], None]) -> None:
        self._bench, self._timer, self._refresh = bench, timer, refresh
        self.walk: Walk | None = None
        self.film: Film | None = None
        self.frame = 0  # How many of the film's cards have been turned.
        self.film_runs = False

    async def start_walk(self, trial: Trial, codes: dict[str, str]) -> None:
        bench, era = self._bench, self._bench.era
        try:
            async with bench.one_at_a_time:
                if era != bench.era:
                    return
                self._refresh()
                if not bench.sandbox.is_alive:
                    await bench.sandbox.renew(bench.print)
                walk = await record(bench.step, trial, codes, Remote(bench.sandbox, aside=True))
                self.walk = walk if era == bench.era else None
        except Stopped as stop:
            bench.is_loaded &= not bench.playing
            if era == bench.era and stop.cause != "person":
                raise Refusal(NO_WALK) from stop
        finally:
            self._refresh()

    def walk_to(self, place: int) -> None:
        if self.walk:
            self.walk.go(place)
            self._refresh()

    def end_walk(self) -> None:
        self.walk = None
        self._refresh()

    def show_film(self, report: object) -> None:
        self.film, self.frame = report if isinstance(report, Film) else None, 0
        self.run_film(bool(self.film))

    def run_film(self, running: bool) -> None:
        film, self.film_runs = self.film, running
        self._timer.cancel()
        if film and running:
            self.frame %= len(film.turned) + 1
            self._timer.start(FRAME_MS, lambda: self._next_frame(film))
        self._refresh()

    def _next_frame(self, film: Film) -> None:
        self.frame += 1
        self.run_film(self.frame <= len(film.turned))

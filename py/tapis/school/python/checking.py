"""Runs the checks again on each pupil's code, against the assignment as it now is."""

from collections.abc import Callable

from tapis.links import query
from tapis.school.attempts import Attempt, Check
from tapis.school.book import Book
from tapis.school.columns import Column, Exercises
from tapis.school.marking import PythonMarking, check_key
from tapis.workshop.checking.checks import Fetch, check
from tapis.workshop.keeping.fragments import write_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.running.remote import Remote, Sandbox, Stopped

LONGEST_MESSAGE = 300


class Checking:
    def __init__(self, book: Book, sandbox: Sandbox, fetch: Fetch) -> None:
        self._book, self._sandbox, self._fetch = book, sandbox, fetch
        self.attempt: Attempt | None = None  # The one that is being checked.

    async def check_all(self, id: str, changed: Callable[[], None]) -> None:
        """Each pupil gets a new Python, so that nobody's code can touch another's result."""
        try:
            while True:
                marking = PythonMarking(self._book.column(id))
                self.attempt = next(filter(marking.unchecked, marking.column.attempts), None)
                if self.attempt is None:
                    return
                changed()
                self._book.amend(id, [await self._checked(marking, self.attempt)])
        except Stopped:
            pass
        finally:
            self.attempt = None
            changed()

    def stop(self) -> None:
        if self.attempt:
            self.attempt = None
            self._sandbox.stop()

    async def _checked(self, marking: PythonMarking, attempt: Attempt) -> Attempt:
        steps, is_clean = {step.id: step for step in marking.steps}, False
        codes = {id: code for id, code in attempt.code.items() if id in steps}
        for id in marking.unchecked(attempt):
            if not is_clean:
                await self._sandbox.renew(lambda _: None)
            remote, passed = Remote(self._sandbox), marking.passed(attempt)
            verdict = await check(
                steps[id], codes, remote, self._fetch, passed=passed, steps=steps.values()
            )
            if self.attempt is None:
                raise Stopped("person")
            said = "" if verdict.result == "pass" else verdict.message()[:LONGEST_MESSAGE]
            found = {check_key(steps[id]): Check(verdict.result, verdict.score, said)}
            attempt = attempt._replace(checks={**attempt.checks, **found})
            is_clean = verdict.result not in ("stopped", "error")
        return attempt


def address_of_work(column: Column, attempt: Attempt, step: str | None = None) -> str:
    """Where a pupil's code opens, apart from the teacher's own."""
    given = column.given if isinstance(column.given, Exercises) else None
    work = Work(attempt.name, dict(attempt.code), assignment=given)
    work.hints, work.solutions = dict(attempt.hints), {*attempt.solutions}
    return f"workshop.html{query({'step': step, 'guest': True})}{write_fragment(work)}"

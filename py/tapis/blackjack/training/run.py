"""An exercise under way: its step, the marking of the last answer, and the score."""

from collections.abc import Callable

from tapis.blackjack.training.steps import NEXT, Marking, Step, Steps
from tapis.visit import Visit

PRAISE_MS = 350
"""How long a right answer stays."""
_MOST_DIGITS = 4


class Run:
    def __init__(
        self, steps: Steps, length: int, visit: Visit, changed: Callable[[], None]
    ) -> None:
        self._steps, self.length, self._visit, self._changed = steps, length, visit, changed
        self.marks: list[bool] = []
        self.corrections: list[Marking] = []
        self.marking: Marking | None = None
        self.choice = self.typed = ""
        self.milliseconds = 0.0  # Spent on the steps, not on reading corrections.
        self.is_over = False
        self._show(next(steps))

    @property
    def score(self) -> tuple[int, int] | None:
        """And what it is out of, once the last answer is in."""
        return (sum(self.marks), self.length) if len(self.marks) == self.length else None

    def choose(self, choice: str) -> None:
        if self.marking or self.is_over or choice not in self.step.choices:
            return
        self._take(choice)

    def type(self, key: str) -> None:
        """A sign starts a count, digits add to it, and "Backspace" takes one back."""
        if self.marking or self.is_over:
            return
        if key == "Backspace":
            self.typed = self.typed[:-1]
        elif key in ("+", "-", ""):
            self.typed = key
        elif len(self.typed.lstrip("+-")) < _MOST_DIGITS:
            self.typed += key
        self._changed()

    def submit(self) -> None:
        """Answer with what was typed, even if no button has that number."""
        if self.typed.lstrip("+-") and not self.marking:
            self._take(str(int(self.typed)))

    def go_on(self) -> None:
        """After a wrong answer, whose correction stays for as long as is wanted."""
        if self.marking and not self.marking.right:
            self._advance()

    def _show(self, step: Step) -> None:
        self.step, self.marking, self._shown_at = step, None, self._visit.now()
        if step.lasts:
            self._visit.timer.start(step.lasts, lambda: self._take(NEXT))

    def _take(self, choice: str) -> None:
        self.choice, self.typed = choice, ""
        self.milliseconds += self._visit.now() - self._shown_at
        if self.step.mark is None:
            self._advance()
            return
        if self._mark(choice).right:
            self._visit.timer.start(PRAISE_MS, self._advance)
        self._changed()

    def _mark(self, choice: str) -> Marking:
        assert self.step.mark
        self.choice, self.marking = choice, self.step.mark(choice)
        self.marks.append(self.marking.right)
        if not self.marking.right:
            self.corrections.append(self.marking)
        return self.marking

    def _advance(self) -> None:
        self._next()
        self._changed()

    def _next(self) -> None:
        try:
            self._show(self._steps.send(self.choice))
        except StopIteration:
            self.is_over, self.marking = True, None

"""A whole shoe under way. Every step is saved, so that it can be taken up where it was left."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tapis.blackjack.odds import Work
from tapis.blackjack.review import Replay, Situation
from tapis.blackjack.rules import Rules
from tapis.blackjack.training import counting
from tapis.blackjack.training.run import Run
from tapis.blackjack.training.shoe_dealing import Dealer
from tapis.blackjack.training.shoe_grading import Part
from tapis.blackjack.training.shoe_saves import Missed, Shoe, missed_slot, shoe_slot
from tapis.blackjack.training.steps import NEXT, Marking, Step
from tapis.visit import Visit

POINTS = 100


class Answered(NamedTuple):
    step: Step
    choice: str
    marking: Marking


class ShoeRun(Run):
    """It is made paused, at its first step. `restore` takes it to the one that was saved."""

    def __init__(self, rules: Rules, shoe: Shoe, visit: Visit, changed: Callable[[], None]) -> None:
        self.shoe, self.answered = shoe, list[Answered]()
        self._slot, self._missed = (
            shoe_slot(rules, visit.storage),
            missed_slot(rules, visit.storage),
        )
        self._number, self._is_live = -1, False
        self._beat = 0  # In milliseconds. At one's own pace, cards come at once.
        self._tell = changed
        self.dealer = Dealer(rules, shoe, self._misplayed)
        super().__init__(self.dealer.steps(), POINTS, visit, self._keep)

    @property
    def mistakes(self) -> list[Answered]:
        return [each for each in self.answered if not each.marking.right]

    @property
    def grades(self) -> dict[Part, tuple[int, int]]:
        """How many were right, and of how many."""
        marks = {p: [a.marking.right for a in self.answered if a.marking.part == p] for p in Part}
        return {part: (sum(each), len(each)) for part, each in marks.items()}

    @property
    def score(self) -> tuple[int, int] | None:
        """Each part that came up weighs the same, so that easy bets cannot hide a lost count."""
        if not self.is_over:
            return None
        shares = [right / asked for right, asked in self.grades.values() if asked]
        return int(POINTS * sum(shares) / len(shares) + 1e-9), POINTS

    def restore(self) -> Work[None]:
        """An answer that could not have been given ends the replay there."""
        answers = [*reversed(self.shoe.answers)]
        while not self.is_over:
            yield
            self.choice = NEXT
            if self.step.mark:
                if not (answers and _could_answer(self.step, answers[-1])):
                    break
                self._mark(answers.pop())
            if self._number >= self.shoe.step and not self.shoe.is_over:
                break
            self._next()
        self.milliseconds = self.shoe.milliseconds

    def resume(self, speed: str) -> None:
        self._beat, self._is_live, self._shown_at = counting.SPEEDS[speed], True, self._visit.now()
        if self.marking is None:
            self._wait()
        elif self.marking.right:
            self._next()
        self._keep()

    def show_again(self, number: int) -> None:
        """One of the mistakes of a shoe that is over."""
        self.step, self.choice, self.marking = self.mistakes[number]
        self.is_over = self._is_live = False

    def submit(self) -> None:
        """A bet is more than 0."""
        if not self.step.is_bet or self.typed.lstrip("+0").isdigit():
            super().submit()

    def _show(self, step: Step) -> None:
        self.step, self.marking, self._shown_at = step, None, self._visit.now()
        self._number += 1
        if self._is_live:
            self._visit.timer.cancel()
            self._wait()

    def _wait(self) -> None:
        if self.step.lasts and self._beat:
            self._visit.timer.start(self.step.lasts * self._beat, lambda: self._take(NEXT))
        elif not self.step.choices:
            self._next()

    def _mark(self, choice: str) -> Marking:
        marking = super()._mark(choice)
        self.answered.append(Answered(self.step, choice, marking))
        return marking

    def _misplayed(self, hand: Replay, departure: Situation | None) -> None:
        if self._is_live:
            id = f"{self.shoe.begun:011}/{self.shoe.id}/{self._number:04}"
            self._missed.save([*(self._missed.load() or []), Missed(id, hand, departure)])

    def _keep(self) -> None:
        if self._is_live:
            self.shoe = self.shoe._replace(
                answers=tuple(str(each.choice) for each in self.answered),
                step=self._number,
                milliseconds=round(self.milliseconds),
                is_over=self.is_over,
            )
            self._slot.save(self.shoe)
        self._tell()


def _could_answer(step: Step, choice: str) -> bool:
    """Any number can be typed."""
    are_numbers = all(re.fullmatch(r"-?[0-9]+", each) for each in (choice, step.choices[0]))
    return are_numbers or choice in step.choices

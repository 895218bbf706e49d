"""A mark comes from the hand-in and the assignment's latest revision, so it is never stale."""

from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple
from zlib import crc32

from tapis.lessons.assignment import Step as LessonStep
from tapis.lessons.corrections import tags_now
from tapis.lessons.spelling import Verdict
from tapis.lessons.words import Words
from tapis.lessons.writing import Question, choices_of, questions_of
from tapis.school.attempts import Attempt, Check
from tapis.school.columns import Column, Exercises, Lesson
from tapis.workshop.steps import STEPS, Step

SIGNS = {"pass": "✓", "fail": "✗", "error": "!", "stopped": "∞"}


class Mark(NamedTuple):
    right: int
    total: int  # 0 when no mark can be given.
    missed: tuple[int, ...] = ()  # Among the `Marking.items`.
    waits: bool = False  # For a check, or for the revision that the pupil had.

    @property
    def share(self) -> float | None:
        return self.right / self.total if self.total and not self.waits else None


def check_key(step: Step) -> str:
    """It changes when what the step expects does."""
    return f"{step.id}/{crc32(ascii([*map(tuple, step.examples)]).encode()):x}"


def marking_of(column: Column) -> "Marking":
    return PythonMarking(column) if column.is_python else WordMarking(column)


class Marking:
    def __init__(self, column: Column) -> None:
        self.column = column
        self._marks: dict[str, Mark] = {}

    @property
    def items(self) -> dict[int, str]:
        """What can be missed."""
        raise NotImplementedError

    def of(self, attempt: Attempt) -> Mark:
        if attempt.id not in self._marks:
            self._marks[attempt.id] = self._mark(attempt)
        return self._marks[attempt.id]

    def is_ahead(self, attempt: Attempt) -> bool:
        """It was made on a correction that this device has not seen."""
        return bool(self.column.given and attempt.revision > self.column.given.revision)

    def is_behind(self, attempt: Attempt) -> bool:
        """It was made on an earlier list, which this device has not seen."""
        return False

    def counting(self, attempts: list[Attempt]) -> Attempt:
        """Of one pupil's: the teacher's choice, or else the best lesson or the latest code."""
        if len(attempts) == 1:
            return attempts[0]
        return max(attempts, key=lambda a: (a.chosen, a.time * bool(a.code), self.of(a).share or 0))

    def _mark(self, attempt: Attempt) -> Mark:
        raise NotImplementedError


class PythonMarking(Marking):
    @cached_property
    def steps(self) -> list[Step]:
        """The assignment's. With none, every step of each course that someone has started."""
        if isinstance(given := self.column.given, Exercises):
            return [*given.steps]
        written = {id for attempt in self.column.attempts for id in attempt.code if id in STEPS}
        courses = {STEPS[id].course for id in written}
        started = (step for step in STEPS.values() if step.course in courses)
        return [step for step in started if step.id in written or not step.is_free]

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {step.id: check_key(step) for step in self.steps if not step.is_free}

    @property
    def items(self) -> dict[int, str]:
        return {n: step.title() for n, step in enumerate(self.steps) if not step.is_free}

    def check(self, attempt: Attempt, step: Step) -> Check | None:
        return attempt.checks.get(self._keys.get(step.id, ""))

    def passed(self, attempt: Attempt) -> list[str]:
        checks = ((id, attempt.checks.get(key)) for id, key in self._keys.items())
        return [id for id, check in checks if check and check.result == "pass"]

    def unchecked(self, attempt: Attempt) -> list[str]:
        if self.is_ahead(attempt):
            return []
        keys = self._keys.items()
        return [id for id, key in keys if id in attempt.code and key not in attempt.checks]

    def _mark(self, attempt: Attempt) -> Mark:
        if self.is_ahead(attempt) or self.unchecked(attempt):
            return Mark(0, 0, waits=True)
        if not attempt.code:
            return Mark(0, 0)
        passed, steps = self.passed(attempt), enumerate(self.steps)
        missed = tuple(n for n, step in steps if step.id in self._keys and step.id not in passed)
        return Mark(len(passed), len(self._keys) if self.column.given else 0, missed)


class _Correction(NamedTuple):
    """From a list that some pupils had, to the latest."""

    renamed: dict[int, int]
    dropped: set[int]  # Of those that were asked.
    touched: set[int]  # The words whose misses may now be right, by their new tags.


class WordMarking(Marking):
    def __init__(self, column: Column) -> None:
        super().__init__(column)
        self._lesson = column.given if isinstance(column.given, Lesson) else None
        self._corrections: dict[int, _Correction | None] = {}
        self._verdicts: dict[tuple[int, str], bool] = {}

    @cached_property
    def items(self) -> dict[int, str]:
        return Words(self._lesson.deck).all_written() if self._lesson else dict(self.column.words)

    @cached_property
    def questions(self) -> dict[int, Question]:
        return questions_of(self._lesson) if self._lesson else {}

    def first_misses(self, attempt: Attempt) -> list[tuple[int, str]]:
        """As the pupil's page marked them, each with what was typed, among today's words."""
        misses = [*zip(attempt.missed, chain(attempt.typed, repeat("")), strict=False)]
        if not (correction := self._correction(attempt)):
            return misses
        kept = (miss for miss in misses if miss[0] not in correction.dropped)
        return [(correction.renamed.get(tag, tag), typed) for tag, typed in kept]

    def misses(self, attempt: Attempt) -> list[tuple[int, str]]:
        """Those that still are."""
        correction, misses = self._correction(attempt), self.first_misses(attempt)
        touched = correction.touched if correction else ()
        return [m for m in misses if not (m[1] and m[0] in touched and self._is_right(*m))]

    def is_behind(self, attempt: Attempt) -> bool:
        is_earlier = self._lesson is not None and attempt.revision < self._lesson.revision
        return is_earlier and self._correction(attempt) is None

    def _mark(self, attempt: Attempt) -> Mark:
        if attempt.total and self.is_behind(attempt):
            return Mark(0, 0, waits=True)
        if not (correction := self._correction(attempt)):
            return Mark(attempt.right, attempt.total, attempt.missed)
        missed = tuple(tag for tag, _ in self.misses(attempt))
        total = max(0, attempt.total - len(correction.dropped))
        wrong = attempt.total - attempt.right - (len(attempt.missed) - len(missed))
        return Mark(min(max(0, total - wrong), total), total, missed)

    def _is_right(self, tag: int, typed: str) -> bool:
        if (tag, typed) not in self._verdicts:
            question = self.questions.get(tag)
            self._verdicts[tag, typed] = (
                question is not None and question.mark(typed) is Verdict.RIGHT
            )
        return self._verdicts[tag, typed]

    def _correction(self, attempt: Attempt) -> _Correction | None:
        lesson = self._lesson
        if lesson is None or attempt.revision >= lesson.revision:
            return None
        if attempt.list_tag not in self._corrections:
            lists = [*self.column.earlier, lesson]
            had = [each for each in lists if attempt.list_tag in (0, Words(each.deck).tag)]
            self._corrections[attempt.list_tag] = _between(had, lists) if had else None
        return self._corrections[attempt.list_tag]


def _between(had: list[Lesson], lists: list[Lesson]) -> _Correction:
    """`had` are those of the revisions in `lists` that have the pupil's words."""
    before, now = had[0], lists[-1]
    old, new, questions = Words(before.deck).pairs, Words(now.deck).pairs, questions_of(now)
    followed, gone = tags_now(lists[lists.index(before) :]), old.keys() - new.keys()
    renamed = {t: tag for t, tag in followed.items() if t in gone and tag in new and tag not in old}
    asked = (LessonStep.WRITE in before.steps and questions_of(before)) or old
    dropped = {tag for tag in asked if tag not in new and tag not in renamed}
    changed = questions.keys() - old.keys() | questions.keys() & dict(now.accepted).keys()
    if before is now or any(
        dict(each.accepted).keys() - changed or choices_of(each) != choices_of(now) for each in had
    ):
        changed = {*questions}
    looks = {questions[tag].asked.look for tag in changed}  # Any answer to one question is right.
    return _Correction(renamed, dropped, {t for t, q in questions.items() if q.asked.look in looks})

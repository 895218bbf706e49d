"""What earlier releases kept for a teacher, read as the columns of today."""

from contextlib import suppress
from typing import Any

from tapis import saves
from tapis.copies import spelled
from tapis.lessons.assignment import read_assignment as read_lesson
from tapis.refusal import Refusal
from tapis.saves import Data
from tapis.school import columns
from tapis.school.attempts import Attempt, Check, read_attempt, read_check
from tapis.school.columns import FREE_WORKSHOP, Column, Exercises, Given
from tapis.school.marking import SIGNS, check_key
from tapis.workshop.keeping.fragments import read_fragment
from tapis.workshop.keeping.work import Work, read_hand_in

CODES = "memory.lesson.results"  # Result codes, from before the mark book.
GIVEN = "device.workshop.given."  # A Python assignment as it was last given out.
CLASS_TABLE = "device.workshop.pupil."  # One row of the workshop's own table of a class.


def read_any_column(data: Data) -> Column:
    if data.get("version") != 1:
        return columns.read_column(data)
    given: Given | None = None
    with suppress(saves.Damaged):
        given = read_lesson(data.get("details"))
    with suppress(Refusal):
        given = given or _work_at(saves.text(data.get("address"), 2**21)).assignment
    attempts, damaged = [], []
    for value in saves.items(data.get("attempts")):
        try:
            attempts.append(_attempt(value))
        except (saves.Damaged, Refusal):
            damaged.append(value)
    return Column(
        saves.text(data.get("id"), 32),
        saves.integer(data.get("date"), 0, 2**35),
        given,
        list_name="" if given else saves.text(data.get("title")),
        words={} if given else columns.read_words(data.get("items")),
        is_hidden=saves.flag(data.get("withdrawn")),
        damaged=tuple(damaged),
    ).receiving(attempts)


def joined_columns(one: Data, other: Data) -> Data:
    return columns.write_column(read_any_column(one).joined(read_any_column(other)))


def joined_class_rows(one: Data, other: Data) -> Data:
    """As in the table that they come from, a pupil's later hand-in replaces the earlier."""

    def rank(row: Data) -> tuple[int, int, str]:
        (attempt,) = read_class_row(row).attempts
        return attempt.time, len(attempt.checks), spelled(row)

    return max(one, other, key=rank)


def _work_at(address: str) -> Work:
    return read_fragment("#" + address.partition("#")[2])


def _attempt(value: Any) -> Attempt:
    fields = saves.items(value, 7)
    attempt = read_attempt([*fields[:6], "", 0, 0, 0, [], {}])
    rare = saves.record(fields[6]) if fields[6:] else {}
    chosen, pupil = saves.flag(rare.get("chosen", False)), saves.text(rare.get("pupil", ""))
    attempt = attempt._replace(chosen=int(chosen), pupil=pupil)
    if "address" not in rare:
        return attempt._replace(note=saves.text(rare.get("note", "")))
    work = _work_at(saves.text(rare["address"], 2**21))
    steps, checks = dict(enumerate(work.steps.values(), 1)), {}
    results = {sign: result for result, sign in SIGNS.items()}
    for part in map(saves.items, saves.items(rare.get("parts", []))):
        saves.require(len(part) == 5 and saves.integer(part[0]) in steps, "a step's result")
        sign = saves.text(part[1])  # A challenge that passed has its score there.
        check = Check(results.get(sign, "pass"), None, "" if sign in results else sign)
        checks[check_key(steps[saves.integer(part[0])])] = check
    written = _written(attempt.id, attempt.name, work)
    return written._replace(checks=checks, chosen=int(chosen), pupil=pupil)


def _written(id: str, name: str, work: Work) -> Attempt:
    solutions = (*sorted(work.solutions),)
    return Attempt(id, name, code=work.code, hints=work.hints, solutions=solutions)


def read_class_row(data: Data) -> Column:
    """As a column that has this one attempt. Its `time` is that of the hand-in."""
    work = read_hand_in(saves.record(data.get("work")))
    key, name, source, problem = (
        saves.text(data.get(field)) for field in ("key", "name", "source", "problem")
    )
    marks = saves.record(data.get("marks")).items()
    checks = {check_key(work.steps[id]): read_check(m) for id, m in marks if id in work.steps}
    attempt = _written(key, name, work)._replace(
        source=source, note=problem, checks=checks, time=1000 * work.time
    )
    given: Exercises | None = work.assignment
    is_borrowed = bool(given) and not saves.flag(data.get("has_teachers_copy"))
    id = given.id if given else FREE_WORKSHOP
    return Column(id, min(work.time, 2**35), given, is_borrowed=is_borrowed, attempts=(attempt,))

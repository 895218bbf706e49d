"""What waits for the teacher, assignment by assignment."""

from typing import NamedTuple

from tapis.school.columns import Column
from tapis.school.marking import PythonMarking, WordMarking
from tapis.school.pupils import Pupil
from tapis.school.sheet import School

RECENT = 5  # Who has not handed in is said of this many assignments, the latest.


class Need(NamedTuple):
    column: Column
    unchecked: int  # Hand-ins of Python.
    answers: int  # Different answers, marked wrong, that the teacher has not read.
    missing: list[Pupil]
    is_unanswered: bool  # Nobody has handed it in.


def needs_of(school: School) -> list[Need]:
    needs, recent = [], [column.id for column in school.columns if column.given][:RECENT]
    for column in school.columns:
        marking, is_recent = school.markings[column.id], column.id in recent
        unchecked = answers = 0
        if isinstance(marking, PythonMarking):
            unchecked = sum(bool(marking.unchecked(attempt)) for attempt in column.attempts)
        elif isinstance(marking, WordMarking) and column.given:
            unread = (each for each in column.attempts if each.typed and not each.reviewed)
            answers = len({miss for each in unread for miss in marking.misses(each) if miss[1]})
        missing = school.missing(column) if is_recent else []
        is_unanswered = is_recent and not column.attempts
        if unchecked or answers or missing or is_unanswered:
            needs.append(Need(column, unchecked, answers, missing, is_unanswered))
    return needs

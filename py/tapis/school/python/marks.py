"""A checked class goes into the mark book, beside the lessons."""

from collections.abc import Iterable

from tapis.school.book import Book
from tapis.school.columns import Attempt, Column, Part
from tapis.school.python.pupils import Pupil
from tapis.visit import Visit
from tapis.workshop.assignments import Assignment
from tapis.workshop.keeping.fragments import assignment_fragment


def file_marks(visit: Visit, assignment: Assignment, pupils: Iterable[Pupil]) -> bool:
    """False if storage refuses them."""
    steps = {n: step for n, step in enumerate(assignment.steps, 1) if not step.is_free}
    attempts = []
    for pupil in pupils:
        missed = tuple(n for n, step in steps.items() if step.id not in pupil.passed)
        parts = tuple(
            Part(n, pupil.sign(step), pupil.result(step), "", pupil.result(step))
            for n, step in steps.items()
            if step.id in pupil.marks
        )
        address = pupil.address(steps[missed[0]].id if missed else None)
        right, note = len(steps) - len(missed), pupil.remark[:1000]
        attempts.append(
            Attempt(pupil.key, pupil.name, right, len(steps), missed, note, address, parts)
        )
    if not attempts:
        return True
    book, items = Book(visit), {n: step.title() for n, step in steps.items()}
    date = old.date if (old := book.column(assignment.id)) else int(visit.clock())
    address = f"workshop.html{assignment_fragment(assignment)}"
    book.add_column(Column(assignment.id, assignment.title, date, items, address))
    return book.file(assignment.id, attempts)

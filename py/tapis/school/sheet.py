"""The mark book as it is read: one class by its assignments, who is missing, and what is missed."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from tapis.school.attempts import Attempt
from tapis.school.columns import Column, Lesson
from tapis.school.doubts import Doubt, doubts_in
from tapis.school.marking import Mark, Marking, WordMarking, marking_of
from tapis.school.pupils import Pupil, Register
from tapis.school.rows import Roll, Row

NO_CLASS = ""


class Answer(NamedTuple):
    typed: str
    pupils: int
    is_accepted: bool


class School:
    """Every class and every column, as they stand at one moment."""

    def __init__(self, columns: list[Column], register: Register) -> None:
        self.columns, self.roll = columns, Roll(columns, register)
        self.markings = {column.id: marking_of(column) for column in columns}
        self.classes: dict[str, list[Row]] = defaultdict(list)
        for row in self.roll.rows:
            self.classes[row.pupil.group].append(row)
        self.groups = [group for group in self.classes if group]

    @cached_property
    def doubts(self) -> list[Doubt]:
        return doubts_in(self.roll)

    def asked(self, column: Column) -> list[str]:
        """The classes that it was given to, or in which someone has handed it in."""
        handed = (
            g for g, rows in self.classes.items() if any(column.id in r.attempts for r in rows)
        )
        groups = {
            *handed,
            *(group for group in self.groups if self.roll.register.is_given(column.id, group)),
        }
        if len(self.groups) == 1:
            groups |= {*self.groups}
        return [group for group in self.classes if group in groups or not self.groups]

    def missing(self, column: Column) -> list[Pupil]:
        rows = (row for group in self.asked(column) for row in self.classes[group])
        return [row.pupil for row in rows if row.pupil.is_listed and column.id not in row.attempts]


class Sheet:
    """Results that match nobody are in no class, unless the teacher has only one."""

    def __init__(self, school: School, group: str | None = None) -> None:
        self.school, groups = school, school.groups
        self._missing: dict[str, list[Pupil]] = {}
        has_others = NO_CLASS in school.classes and len(groups) != 1
        self.choices = [*groups, *[NO_CLASS] * (has_others or not groups)]
        self.group = group if group is not None and group in self.choices else self.choices[0]
        self.rows = [*school.classes.get(self.group, [])]
        if self.group:
            others = school.classes.get(NO_CLASS, [])
            self.rows += [row for row in others if not has_others or row.twin_of in self.rows]

    @cached_property
    def columns(self) -> list[Column]:
        done = {id for row in self.rows for id in row.attempts}
        waiting = ((c, self.school.asked(c)) for c in self.school.columns if c.id not in done)
        done |= {column.id for column, asked in waiting if self.group in asked or not asked}
        return [column for column in self.school.columns if column.id in done]

    def marking(self, column: Column) -> Marking:
        return self.school.markings[column.id]

    def counting(self, row: Row, column: Column) -> Attempt | None:
        attempts = row.attempts.get(column.id)
        return self.marking(column).counting(attempts) if attempts else None

    def mark(self, row: Row, column: Column) -> Mark | None:
        attempt = self.counting(row, column)
        return self.marking(column).of(attempt) if attempt else None

    def missing(self, column: Column) -> list[Pupil]:
        if column.id not in self._missing:
            missing = self.school.missing(column)
            self._missing[column.id] = [pupil for pupil in missing if pupil.group == self.group]
        return self._missing[column.id]

    def missed(self, column: Column) -> list[tuple[int, int]]:
        """Each item that was missed, and by how many pupils, the most missed first."""
        marks = filter(None, (self.mark(row, column) for row in self.rows))
        counts = Counter(item for mark in marks for item in set(mark.missed))
        items = self.marking(column).items
        return sorted(((n, counts[n]) for n in items if counts[n]), key=lambda c: -c[1])

    def answers(self, column: Column) -> dict[int, list[Answer]]:
        """What was typed for each missed word, in every class: to accept it is for them all."""
        marking, found = self.marking(column), defaultdict[int, Counter[str]](Counter)
        if not (isinstance(marking, WordMarking) and isinstance(column.given, Lesson)):
            return {}
        accepted, wrong = dict(column.given.accepted), set()
        for attempt in column.attempts:
            wrong |= {*marking.misses(attempt)}
            for tag, typed in marking.first_misses(attempt):
                if typed and tag in marking.questions:
                    found[tag][typed] += 1
        answers = {
            tag: [
                Answer(typed, count, (tag, typed) not in wrong)
                for typed, count in found[tag].most_common()
                if (tag, typed) in wrong or typed in accepted.get(tag, ())
            ]
            for tag in sorted(found, key=lambda tag: -found[tag].total())
        }
        return {tag: each for tag, each in answers.items() if each}

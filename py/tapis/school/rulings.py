"""The answers that a teacher has accepted, which outlast a correction made on another device."""

from collections.abc import Iterable

from tapis.copies import best_of_each
from tapis.decks.deck import tidy
from tapis.lessons.assignment import LONGEST_ANSWER, MOST_READINGS
from tapis.lessons.corrections import tags_now
from tapis.lessons.writing import questions_of
from tapis.refusal import Refusal
from tapis.school.columns import Column, Lesson, Ruling
from tapis.texts import Text

TOO_MANY = Text(
    "Un mot accepte au plus {n} autres réponses.", "A word accepts at most {n} other answers."
).filled(n=MOST_READINGS)


def accepting(lesson: Lesson, tag: int, readings: Iterable[str]) -> Lesson:
    """With the teacher's own readings of one answer, in place of ours."""
    own = tuple(dict.fromkeys(filter(None, (tidy(each)[:LONGEST_ANSWER] for each in readings))))
    if len(own) > MOST_READINGS:
        raise Refusal(TOO_MANY)
    return lesson._replace(accepted=tuple(sorted((dict(lesson.accepted) | {tag: own}).items())))


def with_rulings(column: Column, before: Lesson) -> Column:
    """Notes what the column's lesson accepts, or no longer does, that `before` did otherwise."""
    now = column.given
    if not isinstance(now, Lesson):
        return column
    renamed, questions, made = tags_now([before, now]), questions_of(now), list[Ruling]()
    had, has = dict(before.accepted), dict(now.accepted)
    for first, question in questions_of(before).items():
        tag = renamed.get(first, first)
        if tag in questions and (first in had or tag in has):
            old, new = {*question.readings[1:]}, {*questions[tag].readings[1:]}
            made += [Ruling(tag, typed, now.revision, typed in new) for typed in old ^ new]
    return column.joined(Column(column.id, column.date, rulings=(*made,)))


def ruled(column: Column) -> Column:
    """After a join, the latest revision may lack the other device's rulings: it gains them."""
    lesson = column.given
    if not (column.rulings and isinstance(lesson, Lesson)):
        return column
    own, rulings = dict(lesson.accepted), [*column.rulings]
    if any(ruling.tag not in own for ruling in rulings):
        renamed, asked = tags_now([*column.earlier, lesson]), questions_of(lesson)
        moved = (
            r if r.tag in asked else r._replace(tag=renamed.get(r.tag, r.tag)) for r in rulings
        )
        rulings = best_of_each(moved, lambda r: (r.tag, r.typed), tuple)
    lacking = [r for r in rulings if r.is_right != (r.typed in own.get(r.tag, ()))]
    for ruling in lacking:
        if question := questions_of(lesson).get(ruling.tag):
            readings = question.readings[1:]
            if ruling.is_right != (ruling.typed in readings):
                others = [each for each in readings if each != ruling.typed][: MOST_READINGS - 1]
                lesson = accepting(lesson, ruling.tag, [*others, *[ruling.typed] * ruling.is_right])
    if lesson is column.given:
        return column
    return column.learning(lesson._replace(revision=lesson.revision + 1))

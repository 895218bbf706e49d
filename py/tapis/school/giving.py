"""An assignment is made by one press, and corrected as a later revision of itself."""

from collections.abc import Collection
from contextlib import suppress
from typing import TypeVar

from tapis import saves
from tapis.decks import deck_file
from tapis.decks.deck import INSTEAD, LONGEST_NAME, Deck
from tapis.decks.link import write_fragment
from tapis.lessons.assignment import (
    MOST_READINGS,
    STEPS,
    Step,
    read_assignment,
    write_assignment,
)
from tapis.lessons.corrections import tags_now
from tapis.lessons.words import Words
from tapis.lessons.writing import questions_of
from tapis.school.book import Book
from tapis.school.columns import Exercises, Given, Lesson, write_given
from tapis.school.rulings import accepting, with_rulings
from tapis.workshop.keeping.fragments import assignment_fragment

G = TypeVar("G", Lesson, Exercises)


def give(book: Book, given: G, now: float) -> G:
    """Gives it as pupils will get it. To give what is already there changes nothing."""
    column = book.column(given.id)
    if before := column.given:
        given = given._replace(revision=before.revision)
        if write_given(given) != write_given(before):
            # The time puts in order the corrections of two devices. A wrong clock still goes up.
            given = given._replace(revision=max(before.revision + 1, int(now)))
    column = column.learning(given)._replace(is_hidden=False)
    book.put(with_rulings(column, before) if isinstance(before, Lesson) else column)
    return given


def with_words(lesson: Lesson, deck: Deck) -> Lesson:
    """A corrected pair keeps the readings that the teacher has added or taken out."""
    changed = lesson._replace(deck=deck, accepted=())
    old, new = questions_of(lesson._replace(accepted=())), questions_of(changed)
    renamed = tags_now([lesson, changed])
    for tag, readings in lesson.accepted:
        now = renamed.get(tag, tag)
        if now in new and tag in old:
            ours, were = new[now].readings[1:], old[tag].readings[1:]
            kept = [each for each in readings if each in ours or each not in were]
            added = [each for each in ours if each not in were]
            changed = accepting(changed, now, [*kept, *added][:MOST_READINGS])
    return changed


def taken_out(before: Lesson, now: Lesson) -> list[str]:
    """The pairs that will count in no mark, once `now` is given."""
    old, kept, renamed = Words(before.deck), Words(now.deck).pairs, tags_now([before, now])
    return [old.written(tag) for tag in old.pairs if renamed.get(tag, tag) not in kept]


def free_title(title: str, taken: Collection[str]) -> str:
    """
    >>> free_title("Week 9", ["Week 9", "Week 10"]), free_title("Verbs", ["Verbs"])
    ('Week 11', 'Verbs 2')
    """
    stem = title.rstrip("0123456789")
    stem, number = (stem, int(title[len(stem) :])) if stem != title else (f"{title} ", 1)
    while title in taken:
        title = f"{stem[: LONGEST_NAME - 4]}{(number := number + 1)}"
    return title


def usual_lesson(deck: Deck) -> Lesson:
    """Every step that suits the deck. A side that is not written is the one that is asked."""
    sides = (0, 1)
    unwritten = [
        s for s in sides if s == deck.heard or any(p[s].illustration == INSTEAD for p in deck.pairs)
    ]
    lesson = Lesson(deck, STEPS, unwritten[0] if unwritten else 0, title=deck.name)
    return lesson if can_be_written(lesson) else lesson._replace(steps=STEPS[:3])


def can_be_written(lesson: Lesson) -> bool:
    return any(questions_of(lesson._replace(ask=side, steps=(Step.WRITE,))) for side in (0, 1))


def address_of(given: Given) -> str:
    """In the site, or "" if its pictures or sounds need a file."""
    if isinstance(given, Exercises):
        return "workshop.html" + assignment_fragment(given)
    deck = given.deck.without_photos
    if deck.media:
        return ""
    return "lesson.html" + write_fragment(deck, write_assignment(given._replace(deck=deck)))


def assignment_in_file(content: bytes) -> Lesson | None:
    """For a deck file that has been read already."""
    if b'"assignment"' in content:
        with suppress(saves.Damaged, UnicodeError):
            data = saves.parse(content.decode("utf-8-sig"), deck_file.VERSION)
            return lesson if (lesson := read_assignment(data)).id else None
    return None

"""A teacher's year, for a benchmark and for the test that it fits Safari's storage."""

import re
from random import Random
from string import ascii_lowercase

from tapis.decks.deck import Deck, Face
from tapis.lessons.assignment import Step
from tapis.lessons.words import Words
from tapis.school.attempts import Attempt, Check
from tapis.school.book import Book
from tapis.school.classes import with_class
from tapis.school.columns import Column, Exercises, Lesson
from tapis.school.marking import check_key
from tapis.slots import Storage
from tapis.visit import Visit
from tapis.workshop.steps import lessons

CLASS = 30


def school_year(visit: Visit, pupils: int, weeks: int) -> Storage:
    """One assignment in four is a whole course of Python. The others have 30 words, up to ten of
    which each pupil misses. No two pupils make the same typing mistake, or write the same code."""
    book, chance = Book(visit), Random(1)
    names = {
        chance.randbytes(4).hex(): f"{_word(chance)} {_word(chance)}".title() for _ in range(pupils)
    }
    for start in range(0, pupils, CLASS):
        roster = [(name, f"{id}@school.example") for id, name in names.items()][start:][:CLASS]
        book.put_register(with_class(book.register, f"5-{start // CLASS}", roster, visit.new_seed))
    for week in range(weeks):
        id, date = f"w{week}", 1_790_000_000 + week * 604_800
        given = _course(id) if week % 4 == 0 else _lesson(id, chance)
        attempts = []
        for maker, name in names.items():
            time = 1000 * date + chance.randrange(10**8)
            attempt = Attempt(chance.randbytes(8).hex(), name, maker=maker, time=time)
            done = (
                _coded(attempt, given, chance)
                if isinstance(given, Exercises)
                else _written(attempt, given, chance)
            )
            attempts.append(done)
        book.put(Column(id, date, given).receiving(attempts))
    return visit.storage


def _word(chance: Random) -> str:
    return "".join(chance.choices(ascii_lowercase, k=chance.randint(4, 9)))


def _lesson(id: str, chance: Random) -> Lesson:
    pairs = tuple((Face(_word(chance)), Face(_word(chance))) for _ in range(30))
    return Lesson(Deck(f"Semaine {id[1:]}", pairs), (Step.WRITE,), id=id)


def _course(id: str) -> Exercises:
    return Exercises(id, f"Python {id[1:]}", tuple(lessons("memory")))


def _written(attempt: Attempt, lesson: Lesson, chance: Random) -> Attempt:
    words = Words(lesson.deck)
    missed = tuple(chance.sample([*words.pairs], chance.randint(0, 10)))
    typed = tuple(words.pairs[tag][1].text[:-2] + _word(chance)[:2] for tag in missed)
    marked = attempt._replace(right=30 - len(missed), total=30, mistakes=len(missed))
    return marked._replace(missed=missed, typed=typed, list_tag=words.tag)


def _coded(attempt: Attempt, course: Exercises, chance: Random) -> Attempt:
    """Our solutions, with names of the pupil's own and a comment in each step."""
    code, checks = {}, {}
    for step in course.steps:
        own = re.sub(
            r"\b(numero|motif|motifs|i|j|a|b)\b", lambda m: m[0] + attempt.id[:2], step.solved("fr")
        )
        code[step.id] = f"# {' '.join(_word(chance) for _ in range(4))}\n{own}"
        wrong = Check("fail", None, f"{step.functions[0]}() rend {chance.random()}.")
        checks[check_key(step)] = Check("pass") if chance.random() < 0.8 else wrong
    return attempt._replace(code=code, checks=checks)

"""An assignment, from the teacher's « Partager » to its column in the mark book."""

import json
from pathlib import Path

import pytest

from tapis.decks import deck_file
from tapis.decks.link import read_fragment, read_linked
from tapis.lessons.assignment import STEPS, Step, read_assignment, write_assignment
from tapis.lessons.codes import write_code
from tapis.lessons.session import LessonSession
from tapis.refusal import Refusal
from tapis.school import book
from tapis.school.filing import Results
from tapis.school.giving import Giving, assignment_in_file
from tapis.school.wording import mark_of, note_of, title_of
from tests.lessons.support import Pupil, deck_of, finish, numbered, sent
from tests.visits import Browser, Full

RELEASED = json.loads((Path(__file__).parent.parent / "samples/lesson-version-1.json").read_text())
DECK = numbered(4)


def give(browser, deck=DECK, **changes):
    giving = Giving(browser.visit(), deck, "key")
    giving.open()
    giving.choose(True, giving.handout.pairs, **changes)
    return giving


def take(giving, browser=None):
    lesson = read_linked(giving.fragment, read_assignment)
    return LessonSession((browser or Browser()).visit(), lesson.deck, lesson)


def code(session, name):
    return write_code(session.result._replace(name=name))


def marks(results):
    return {
        title_of(column): [
            (r.pupil.name, mark_of(r.counting(column)))
            for r in results.sheet.rows
            if column.id in r.attempts
        ]
        for column in results.sheet.columns
    }


def test_sharing_again_gives_the_same_link_and_trying_options_leaves_one_column():
    teacher = Browser()
    giving = give(teacher)
    assert (giving.assignment.steps, read_fragment(giving.fragment)) == (STEPS, DECK)
    giving.choose(True, 4, ask=1, title="Semaine 3")
    again = Giving(teacher.visit(), DECK, "key")
    again.open()
    assert (again.handout.lesson, again.fragment) == (True, giving.fragment)
    assert marks(Results(teacher.visit())) == {"Semaine 3": []}
    again.give_again()
    assert len(Results(teacher.visit()).sheet.columns) == 2


def test_the_same_words_given_again_are_another_lesson_with_another_column():
    teacher, pupil = Browser(), Browser()
    first = give(teacher, steps=(Step.WRITE,), title="Mots")
    finish(lesson := take(first, pupil), ["mot1"])
    dictation = take(give(teacher, ask=1, title="Dictée"), pupil)
    assert dictation.screen is Step.WRITE
    finish(dictation)
    give(teacher, deck_of([("mot0", "word0"), ("mot1", "corrected")], "Corrigé"))
    results = Results(teacher.visit())
    results.add(f"{code(lesson, '')} {code(dictation, 'Léa')} {code(lesson, 'Léa')}")
    results.add(code(lesson, ""))
    assert marks(results) == {"Mots": [("Léa", "15")], "Dictée": [("Léa", "20")], "Corrigé": []}
    column = results.shown
    assert [column.items[item] for item, _ in results.sheet.missed(column)] == ["mot1 / word1"]
    results.add(code(lesson, "Tom"))
    assert marks(results)["Mots"] == [("Léa", "15"), ("Tom", "15")]


def test_another_device_keeps_a_result_apart_until_it_is_given_the_link():
    giving = give(Browser(), steps=(Step.WRITE,))
    finish(lesson := take(giving))
    results = Results(Browser().visit())
    results.learn([DECK])
    results.add(code(lesson, "Léa"))
    assert title_of(results.shown).startswith("Liste inconnue")
    results.open_for(lesson.lesson)
    assert marks(results) == {"Mots": [("Léa", "20")]}


def test_a_deck_file_carries_its_assignment():
    lesson = give(Browser(), strict=True).assignment
    assert assignment_in_file(deck_file.write_file(DECK, {}, write_assignment(lesson))) == lesson
    assert assignment_in_file(deck_file.write_file(DECK, {})) is None


def test_a_released_lesson_resumes():
    browser = Browser()
    browser.storage.values |= RELEASED["storage"]
    pupil = Pupil(numbered(2), browser)
    assert len(pupil.finish(Step.MEMORY)) == 1
    assert (len(pupil.session.to_review), pupil.session.result.mistakes) == (2, 1)


def test_released_results_go_under_their_very_list_or_else_apart():
    browser, alike = Browser(), numbered(3)._replace(name="Presque")
    codes = [RELEASED["code"], RELEASED["code"][:-4], sent(DECK, "Ali", 0)]
    browser.storage.put("memory.lesson.results", json.dumps({"version": 1, "codes": codes}))
    results = Results(browser.visit())
    results.take_in_stored()
    results.learn([alike, numbered(2)])
    assert sorted(marks(results).values()) == [[("Ali", "15")], [("Léa", "0")]]
    assert sorted(title[:14] for title in marks(results)) == ["Liste inconnue", "Mots"]
    assert {note_of(c.attempts[0])[:11] for c in results.sheet.columns} == {"Ancien code", ""}
    assert json.loads(browser.storage.get("memory.lesson.results"))["codes"] == codes[1:2]
    assert marks(Results(browser.visit())) == marks(results)


def test_released_results_stay_where_they_are_if_they_cannot_move(monkeypatch):
    stored = json.dumps({"version": 1, "codes": [RELEASED["code"], sent(DECK, "Ali", 0)]})
    browser = Browser(Full())
    browser.storage.values["memory.lesson.results"] = stored
    (results := Results(browser.visit())).take_in_stored()
    assert (len(marks(results)), results.book.is_kept) == (2, False)
    monkeypatch.setattr(book, "MOST_COLUMNS", 1)
    with pytest.raises(Refusal):
        (results := Results(browser.visit())).take_in_stored()
    assert (marks(results), browser.storage.get("memory.lesson.results")) == ({}, stored)

"""Writing the words of a lesson, and revising them on later days."""

import json

import pytest

from tapis.decks.deck import Deck, Face
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.entries import are_words_due, lessons_of
from tapis.lessons.revision import MOST_WORDS, Revision, schedule
from tapis.lessons.scheduling import EARLY_S, reviewed
from tapis.lessons.session import LessonSession
from tapis.lessons.spelling import mark, spellings
from tapis.lessons.writing import questions_of, special_letters
from tapis.links import Link
from tapis.players.joins import KINDS
from tapis.slots import Storage
from tapis.under_way import UnderWay
from tests.lessons.support import asked, deck_of, finish, numbered
from tests.visits import Browser

DAY = 86_400


def written(deck, browser=None, day=0, **options):
    visit = on(day, browser or Browser())
    return LessonSession(visit, deck, Assignment(deck, (Step.WRITE,), **options))


def on(day, browser):
    return browser.visit()._replace(clock=lambda: 1_800_000_000 + day * DAY)


@pytest.mark.parametrize(
    ("answer", "right", "almost", "wrong"),
    [
        (
            "l’école",
            ["l'école", " L´ École ! ", "l'e\u0301cole."],
            ["l'ecole", "l'écolle"],
            ["école"],
        ),
        ("le cœur", ["le  coeur", "LE\xa0CŒUR"], ["le couer", "lecœur"], ["coeur", ""]),
        (
            "rapide ; vite",
            ["vite", "rapide", "vite, rapide", "rapide;vite"],
            ["vit"],
            ["vite;lent"],
        ),
        ("(to) run [v.]", ["run", "to run", "(to) run"], ["to ran"], ["to", "v"]),
        ("un(e) ami(e)", ["un ami", "une amie"], [], ["ami"]),
        ("he/she", ["she", "he / she"], [], ["it"]),
        ("¿Qué tal?", ["qué tal"], ["que tal"], ["tal"]),
        ("oui, merci", ["Oui,merci"], [], ["oui"]),
        ("56", ["56", "５６"], [], ["57", "65", "5"]),
        ("1 000,5", ["1000.5"], [], ["1000"]),
        ("1/2", ["1 / 2"], [], ["1", "2"]),
        ("(a+b)²", ["(a + b)²"], [], ["²"]),
        ("km/h", [], [], ["h"]),
        ("Straße", ["straße"], ["Strasse"], []),
        ("كِتَاب", ["كِتَاب\u200f"], ["كتاب"], ["قلم"]),
        ("ありがとう", ["ありがとう。"], ["ありがと"], ["はい"]),
        ("?", ["?"], [], ["!"]),
    ],
)
def test_an_answer_is_marked_as_a_fair_teacher_would(answer, right, almost, wrong):
    expected = {"right": right, "almost": almost, "wrong": wrong}
    marks = {typed: mark(typed, spellings(answer)) for typed in (*right, *almost, *wrong)}
    assert marks == {typed: verdict for verdict, all in expected.items() for typed in all}


def test_a_strict_teacher_counts_capitals_and_accents_and_nothing_more():
    marks = [
        mark(typed, ["l’Été"], strict=True) for typed in ("l'Été.", "l'été", "l'Eté", "l'Étés")
    ]
    assert marks == ["right", "wrong", "wrong", "almost"]


def test_any_answer_that_the_list_gives_to_the_question_is_right():
    deck = deck_of([("voler", "fly"), ("voler", "steal"), ("mouche", "fly")])
    accepted = {(q.asked.text, *q.accepted) for q in questions_of(Assignment(deck)).values()}
    assert {frozenset(each) for each in accepted} == {
        frozenset(["voler", "fly", "steal"]),
        frozenset(["mouche", "fly"]),
    }
    assert {q.asked.text for q in questions_of(Assignment(deck, ask=1)).values()} == {
        "fly",
        "steal",
    }


def test_only_what_can_be_typed_is_asked():
    photo, same = Face("a", "5f"), Face("été")
    deck = Deck("", ((photo, Face("cœur")), (photo, photo), (same, same)))
    assert [q.answer.text for q in questions_of(Assignment(deck, ask=1)).values()] == ["cœur"]
    dictation = [*questions_of(Assignment(deck._replace(languages=("fr", "")))).values()]
    assert special_letters(dictation) == ["é", "œ"]
    assert written(deck_of([("a", "a"), ("b", "b")])).screen is Step.LIST


def test_a_miss_comes_back_until_it_is_right_and_only_first_tries_score():
    browser, deck = Browser(), numbered(3)
    session = written(deck, browser)
    first = asked(session)
    session.answer("wordd" + first.answer.text[-1])
    session = written(deck, browser)  # A reload.
    assert (asked(session), session.drill.verdict, session.drill.is_correcting) == (
        first,
        "almost",
        True,
    )
    session.answer("")
    order = finish(session)
    assert (len(order), order[-1], session.screen) == (3, first.asked.text, Step.END)
    result = session.result
    assert (result.right, result.asked, result.mistakes, len(result.missed)) == (2, 3, 1, 1)
    session.practise()
    assert finish(session, [first.asked.text]) == [first.asked.text] * 2
    assert (session.screen, session.result) == (Step.END, result)


def test_starting_again_is_still_undone_after_a_reload():
    browser, deck = Browser(), numbered(2)
    finish(session := written(deck, browser))
    session.start_again()
    session = written(deck, browser)
    session.undo()
    assert session.progress.written.score == (2, 2)


@pytest.mark.parametrize(
    ("query", "steps", "ask", "ignored"),
    [
        ("", ["list", "match", "memory"], 0, []),
        ("steps=write,LIST&ask=2", ["list", "write"], 1, []),
        ("steps=end&ask=3", ["list", "match", "memory"], 0, ["steps=end", "ask=3"]),
    ],
)
def test_a_link_chooses_steps_and_direction_but_not_an_assignments(query, steps, ask, ignored):
    lesson = Assignment(numbered(2)).as_asked(link := Link(query))
    assert (list(lesson.steps), lesson.ask, link.ignored) == (steps, ask, ignored)
    given = Assignment(numbered(2), id="a1")
    assert given.as_asked(Link(query)) == given


def test_the_library_spaces_the_reviews():
    """Right, right, wrong, right: the days that fsrs 6.3.4 gives with no steps and no fuzzing."""
    recall, now, days = None, 1_800_000_000, []
    for right in (True, True, False, True):
        recall = reviewed(recall, right, now)
        days.append((recall.due + EARLY_S - now) / DAY)
        now = recall.due + EARLY_S
    assert days == [2, 11, 2, 5]


def test_words_fall_due_across_lessons_and_one_that_two_share_is_asked_once():
    browser = Browser()
    assert Revision(on(0, browser)).next_due is None
    for deck in (numbered(3), deck_of([("mot0", "word0"), ("chat", "cat")], "Bêtes")):
        session = written(deck, browser)
        finish(session, ["mot1"])
        schedule(session)
    written(numbered(4), browser, id="a1", title="Plus tard")
    entries = lessons_of(browser.storage)
    assert sorted((e.title, e.under_way) for e in entries) == [
        ("Bêtes", False),
        ("Mots", False),
        ("Plus tard", True),
    ]
    assert not are_words_due(entries, on(0, browser).clock())
    assert [finish(Revision(on(day, browser))) for day in (0, 1, 1)] == [[], ["mot1"], []]
    assert sorted(finish(Revision(on(2, browser)), ["chat"])) == ["chat", "chat", "mot0", "mot2"]
    assert sorted(finish(Revision(on(3, browser)))) == ["chat", "mot1"]  # The two that were missed.


def test_the_menu_shows_the_lesson_under_way_and_when_words_are_due():
    def notes():
        return {note.kind: note.title or note.since for note in UnderWay(browser.storage).notes}

    browser = Browser()
    first, second = (written(numbered(2), browser, id=name, title=name) for name in "AB")
    assert notes() == {"lesson": "B"}
    finish(second)
    assert notes() == {"lesson": "A"}
    finish(first)
    schedule(first)
    assert notes() == {"revise": first.now + 2 * DAY - EARLY_S}


def test_a_backup_keeps_each_words_latest_review_and_every_released_code():
    home, school = ({"words": [[1, 9, a, 2, 2], [2, 9, b, 2, 2]]} for a, b in ((5, 1), (1, 6)))
    assert {w[0]: w[2] for w in KINDS["memory.lesson-recalls."].join(home, school)["words"]} == {
        1: 5,
        2: 6,
    }
    both = KINDS["memory.lesson.results"].join({"codes": ["a", "b"]}, {"codes": ["b"]})
    assert both == {"codes": ["a", "b"]}


def test_a_year_of_lessons_is_revised_without_reading_them_all():
    class Counting(Storage):
        def get(self, key):
            read.add(key)
            return super().get(key)

    browser, read = Browser(Counting()), set()
    for week in range(40):
        finish(session := written(deck_of((f"{week}m{n}", f"w{n}") for n in range(30)), browser))
        schedule(session)
    read.clear()
    assert len(finish(Revision(on(9, browser)))) == MOST_WORDS
    assert sum("lesson-words" in key for key in read) == 1
    assert len(json.dumps(browser.storage.values)) < 300_000

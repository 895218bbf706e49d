"""Writing the words of a lesson, and revising them on later days."""

import json

import pytest

from tapis.decks.deck import Deck, Face
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.dropping import drop_lesson
from tapis.lessons.entries import are_words_due, lessons_of
from tapis.lessons.recalls import read_recalls
from tapis.lessons.revision import MOST_WORDS, Revision, schedule
from tapis.lessons.scheduling import EARLY_S, reviewed
from tapis.lessons.session import LessonSession
from tapis.lessons.writing import questions_of, special_letters
from tapis.links import Link
from tapis.player import Player
from tapis.players.bringing_back import bring_back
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
    joined = read_recalls(KINDS["memory.lesson-recalls."].join(home, school))
    assert {tag: recall.reviewed for tag, recall in joined.items()} == {1: 5, 2: 6}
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
    assert sum("device.lesson" in key for key in read) == 1
    assert len(json.dumps(browser.storage.values)) < 120_000


def test_a_pupil_alone_has_the_last_word_and_one_with_an_assignment_has_not():
    for id, score in (("", (2, 2)), ("a1", (1, 2))):
        session = written(numbered(2), id=id)
        session.answer("my word")
        session.claim()
        finish(session)
        assert session.progress.written.score == score
    assert session.result.typed == ("my word",)


def test_a_word_that_was_missed_twice_can_be_skipped_and_stays_missed():
    browser = Browser()
    for _ in range(10):  # « Je ne sais pas » and « Continuer », twice each; then « Passer ».
        (session := written(numbered(2), browser)).answer("")
    assert (session.screen, written(numbered(2), browser).result.right) == (Step.END, 0)


def animals(rabbit):
    return deck_of([("lapin", rabbit), ("chat", "cat"), ("chien", "dog")], "Bêtes")


def answers(revision):
    return sorted(question.answer.text for question in revision.questions.values())


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {}),
        ({"id": "a", "date": 1}, {"id": "b", "date": 2, "title": "Corrigé"}),
        ({"id": "a"}, {"id": "a", "revision": 1}),
    ],
)
@pytest.mark.parametrize("redoes", [False, True])
def test_a_corrected_word_replaces_the_old_one_which_no_old_link_brings_back(first, second, redoes):
    browser = Browser()
    finish(session := written(animals("rabit"), browser, **first))
    schedule(session)
    (session := written(animals("rabbit"), browser, **second)).keep()
    if redoes:
        finish(session)
        schedule(session)
    written(animals("rabit"), browser, **first)
    revision = Revision(on(30, browser))
    assert answers(revision) == ["cat", "dog", "rabbit"]
    assert {q.mark("rabit") for q in revision.questions.values()} == {"almost", "wrong"}
    assert (len(finish(revision)), Revision(on(30, browser)).questions) == (3, {})


def test_another_list_of_the_same_name_corrects_nothing():
    browser = Browser()
    for ending in ("e", "ais"):
        deck = deck_of((f"{verb}er", f"je {verb}{ending}") for verb in ("parl", "chant"))
        finish(session := written(deck, browser))
        schedule(session)
    assert len(Revision(on(30, browser)).questions) == 4


def test_progress_follows_a_correction_which_marks_again_what_was_typed():
    browser = Browser()
    session = written(animals("rabit"), browser, id="a")
    while asked(session).asked.text != "lapin":
        session.answer(asked(session).answer.text)
    session.answer("rabbit")
    later = written(animals("rabbit"), browser, id="a", revision=1)
    assert session.is_outdated
    assert "lapin" not in finish(later)
    old_link = written(animals("rabit"), browser, id="a")
    assert (old_link.result.right, old_link.result.revision) == (3, 1)
    assert browser.storage.warnings == []


def test_a_board_in_play_follows_a_correction_for_every_player_of_the_device():
    def opened(player, rabbit, revision):
        lesson = Assignment(animals(rabbit), (Step.MATCH,), id="a", revision=revision)
        return LessonSession(browser.visit(player=player), lesson.deck, lesson)

    browser, lea, tom = Browser(), Player("1", is_first=False), Player("2", is_first=False)
    (before := opened(lea, "rabit", 0)).press(0)
    opened(tom, "rabbit", 1)
    after = opened(lea, "rabit", 0).progress
    assert (after.seed, after.game.deck.pairs[0][1].text) == (before.progress.seed, "rabbit")


@pytest.fixture
def learned():
    browser = Browser()
    finish(session := written(numbered(3), browser))
    schedule(session)
    return browser


def test_a_reload_during_revision_still_asks_for_what_was_missed(learned):
    revision = Revision(on(2, learned))
    missed = asked(revision).asked.text
    revision.answer("no idea")
    revision.answer("")
    revision.answer(asked(revision).answer.text)
    order = finish(Revision(on(2, learned)))
    assert (len(order), missed in order) == (2, True)
    assert [finish(Revision(on(day, learned))) for day in (2, 3)] == [[], [missed]]


def test_in_revision_a_claim_counts_as_right(learned):
    revision = Revision(on(2, learned))
    revision.answer("my word")
    revision.claim()
    finish(revision)
    assert (revision.drill.score, finish(Revision(on(3, learned)))) == ((3, 3), [])


def test_a_revision_made_with_the_clock_a_year_ahead_stops_nothing(learned):
    finish(Revision(on(365, learned)))
    assert are_words_due(lessons_of(learned.storage), on(2, learned).clock())
    assert [len(finish(Revision(on(day, learned)))) for day in (2, 2, 14)] == [3, 0, 3]


def test_a_dropped_lesson_is_not_revised_until_it_is_brought_back(learned):
    id = drop_lesson(on(1, learned), *lessons_of(learned.storage))
    assert (Revision(on(2, learned)).next_due, UnderWay(learned.storage).notes) == (None, [])
    bring_back(on(2, learned), id)
    assert [note.kind for note in UnderWay(learned.storage).notes] == ["revise"]
    assert len(finish(Revision(on(2, learned)))) == 3

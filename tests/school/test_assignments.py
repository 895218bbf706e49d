"""An assignment, from its making to its column in the mark book."""

import json
from pathlib import Path

import pytest

from tapis.decks import deck_file
from tapis.lessons.assignment import STEPS, Step, write_assignment
from tapis.lessons.session import LessonSession
from tapis.refusal import Refusal
from tapis.school import book
from tapis.school.filing import name_lists
from tapis.school.giving import address_of, assignment_in_file, taken_out, usual_lesson, with_words
from tapis.school.moving_in import move_in
from tapis.school.needs import needs_of
from tapis.school.wording import note_of, title_of
from tests.lessons import support as lessons
from tests.lessons.support import deck_of, numbered, sent
from tests.school.support import DECK, Pupil, assign, carry, correct, desk_of, device, drop, marks
from tests.visits import Browser, Full

RELEASED = json.loads((Path(__file__).parent.parent / "samples/lesson-version-1.json").read_text())


def every_mark(desk):
    return {title_of(column): marks(desk, column) for column in desk.book.columns}


def test_an_assignment_is_one_column_however_often_it_is_given_or_corrected():
    desk = desk_of()
    week = assign(desk)
    assert (usual_lesson(DECK).steps, address_of(correct(desk, week))) == (STEPS, address_of(week))
    later = correct(desk, week, title="Semaine 3")
    desk.paste(f"Madame, > {address_of(week)}")
    assert (later.revision > week.revision, every_mark(desk)) == (True, {"Semaine 3": []})


def test_the_same_words_given_again_are_another_lesson_with_another_column():
    desk, lea = desk_of(), Pupil("")
    first, dictation = assign(desk, "Mots"), assign(desk, "Dictée", ask=1)
    unsigned = lea.misses(first, 1)
    lea.rename("Léa")
    desk.paste(f"{unsigned} {lea.code()} {lea.writes(dictation)}")
    desk.paste(unsigned)
    assert every_mark(desk) == {"Mots": [("Léa", "15")], "Dictée": [("Léa", "20")]}
    items = desk.sheet.marking(column := desk.shown).items
    assert [items[item] for item, _ in desk.sheet.missed(column)] == ["mot0 / word0"]


def test_marks_follow_the_words_that_are_corrected_taken_out_or_added():
    pairs = [("lapin", "rabit"), ("chat", "cat"), ("chien", "dog"), ("vache", "cow")]
    desk = desk_of()
    week = assign(desk, deck=deck_of(pairs))
    desk.paste(Pupil("Ali").writes(week, {"lapin": "rabbit", "chat": "car"}))
    desk.paste(Pupil("Tom").writes(week, {"lapin": "hare"}))
    assert marks(desk) == [("Ali", "10"), ("Tom", "15")]
    pairs[0] = ("lapin", "rabbit")
    second = correct(desk, week, deck=deck_of(pairs))
    assert marks(desk) == [("Ali", "15"), ("Tom", "15")]
    correct(desk, second, deck=deck_of([pairs[0], *pairs[2:], ("âne", "donkey")]))
    desk.paste(Pupil("Zoé").writes(second, {"chat": "?", "chien": "?"}) + address_of(second))
    assert marks(desk) == [("Ali", "20"), ("Tom", "13,3"), ("Zoé", "13,3")]


def test_a_pair_that_gains_its_articles_still_counts_and_one_that_goes_is_named():
    desk = desk_of()
    week = assign(desk, deck=deck_of([("lune", "moon"), ("le chien", "doggy"), ("chat", "cat")]))
    desk.paste(Pupil("Léa").writes(week, {"lune": "sun", "le chien": "a dog"}))
    pairs = [("la lune", "the moon"), ("un chien", "a dog"), ("vache", "cow")]
    assert taken_out(week, correct(desk, week, deck=deck_of(pairs))) == ["chat / cat"]
    assert marks(desk) == [("Léa", "10")]


def test_a_short_first_word_is_not_taken_for_an_article():
    desk = desk_of()
    week = assign(desk, deck=deck_of([("partir", "go away"), ("eau", "water"), ("un", "one")]))
    desk.paste(Pupil("Léa").writes(week, {"partir": "no idea"}))
    pairs = [("fuir", "run away"), ("l’eau", "some water"), ("un", "one")]
    assert taken_out(week, correct(desk, week, deck=deck_of(pairs))) == ["partir / go away"]
    assert marks(desk) == [("Léa", "20")]


def test_an_answer_that_the_teacher_accepts_changes_every_mark_and_can_be_taken_back():
    desk = desk_of()
    week = assign(desk, deck=deck_of([("chien", "dog"), ("pierre", "stone, rock")]), choices="")
    for name, typed in {"Ali": "hound", "Tom": "hound", "Zoé": "cat"}.items():
        desk.paste(Pupil(name).writes(week, {"chien": typed, "pierre": "stone"}))
    dog, stone = desk.sheet.marking(desk.shown).items
    answers = {dog: [("hound", 2, False), ("cat", 1, False)], stone: [("stone", 3, False)]}
    assert (desk.sheet.answers(desk.shown), needs_of(desk.school)[0].answers) == (answers, 3)
    desk.accept(desk.shown, dog, "hound", True)
    assert marks(desk) == [("Ali", "10"), ("Tom", "10"), ("Zoé", "0")]
    assert desk.sheet.answers(desk.shown)[dog][0].is_accepted
    correct(desk, desk.shown.given, choices=",")
    desk.paste(Pupil("Eva").writes(week, {"chien": "hound"}))
    assert marks(desk) == [("Ali", "20"), ("Eva", "20"), ("Tom", "20"), ("Zoé", "10")]
    reworded = with_words(
        desk.shown.given, deck_of([("le chien", "dog"), ("pierre", "stone, rock")])
    )
    assert [readings for _, readings in reworded.accepted] == [("hound",)]
    desk.accept(desk.shown, dog, "hound", False)
    assert {mark for _, mark in marks(desk)} == {"10"}
    desk.note_reviewed(desk.shown)
    assert needs_of(desk.school) == []


@pytest.mark.parametrize(
    ("lists", "typed"),
    [
        (["chien;cat chat;dog", "chien;dog chat;cat"], {"chien": "dog", "chat": "cat"}),
        (["lapn;rabit a;1", "lapin;rabit a;1", "lapin;rabbit a;1"], {"lapn": "rabbit"}),
        (["lapn;rabit a;1", "lapin;rabbit a;1"], {"lapn": "rabbit"}),
    ],
)
def test_a_word_is_followed_through_its_corrections_and_is_one_attempt(lists, typed):
    first, *later = (deck_of(pair.split(";") for pair in each.split()) for each in lists)
    desk, lea = desk_of(), Pupil("Léa")
    desk.paste(lea.writes(week := assign(desk, deck=first), typed))
    for deck in later:
        week = correct(desk, week, deck=deck)
    (attempt,) = desk.shown.attempts
    assert desk.sheet.marking(desk.shown).of(attempt)[:2] == (2, 2)
    lea.lesson = LessonSession(lea.visit, week.deck, week)
    desk.paste(lea.code())
    assert (marks(desk), len(desk.shown.attempts)) == ([("Léa", "20")], 1)


def test_a_mark_waits_where_the_list_that_the_pupil_had_is_unknown():
    desk, elsewhere = desk_of(), desk_of()
    code = Pupil("Léa").writes(first := assign(desk), {"mot3": "?"})
    elsewhere.paste(f"{code} {address_of(correct(desk, first, deck=numbered(3)))}")
    assert marks(elsewhere) == [("Léa", "…")]
    marking = elsewhere.sheet.marking(elsewhere.shown)
    assert "version antérieure" in note_of(marking, elsewhere.shown.attempts[0])
    elsewhere.paste(address_of(first))
    assert marks(elsewhere) == [("Léa", "20")]


def test_answers_accepted_on_two_devices_all_stay_accepted():
    laptop, phone = device(), device()
    home = desk_of(laptop)
    week = assign(home)
    home.paste(Pupil("Ali").writes(week, {"mot0": "a"}) + Pupil("Tom").writes(week, {"mot0": "b"}))
    carry(laptop, phone)
    away, tag = desk_of(phone), next(iter(home.sheet.answers(home.shown)))
    home.accept(home.shown, tag, "a", True)
    away.accept(away.shown, tag, "b", True)
    carry(phone, laptop)
    assert marks(home) == [("Ali", "20"), ("Tom", "20")]
    home.accept(home.shown, tag, "b", False)
    carry(phone, laptop)
    carry(laptop, phone)
    assert marks(home) == marks(away) == [("Ali", "20"), ("Tom", "15")]


@pytest.mark.parametrize("is_one_device", [True, False])
def test_an_accepted_answer_and_a_corrected_word_both_stand(is_one_device):
    laptop, phone = device(), device()
    home = desk_of(laptop)
    week = assign(home, deck=deck_of([("un", "one"), ("lapin", "rabit, hare")]), choices=",")
    typed = {"Ali": "bunny", "Tom": "rabbit"}
    home.paste("".join(Pupil(name).writes(week, {"lapin": typed[name]}) for name in typed))
    carry(laptop, phone)
    home.accept(home.shown, next(iter(home.sheet.answers(home.shown))), "bunny", True)
    away = home if is_one_device else desk_of(phone)
    correct(away, with_words(away.shown.given, deck_of([("un", "one"), ("lapin", "rabbit, hare")])))
    carry(phone, laptop)
    assert marks(home) == [("Ali", "20"), ("Tom", "20")]
    ((_, readings),) = home.shown.given.accepted
    assert {*readings} == {"rabbit", "hare", "bunny"}


def test_another_device_keeps_a_result_apart_until_it_is_given_the_link():
    week, desk = assign(desk_of()), desk_of()
    desk.paste(Pupil("Léa").writes(week))
    name_lists(desk.book, [DECK])
    assert title_of(desk.shown).startswith("Liste inconnue")
    desk.paste(address_of(week))
    assert every_mark(desk) == {"Semaine 1": [("Léa", "20")]}


def test_a_deck_file_carries_its_assignment():
    lesson = assign(desk_of(), strict=True)
    file = deck_file.write_file(DECK, {}, write_assignment(lesson))
    assert assignment_in_file(file) == lesson
    assert assignment_in_file(deck_file.write_file(DECK, {})) is None
    assert (drop(desk := desk_of(), {"a.memory.json": file}), desk.shown.given) == ([], lesson)


def test_a_released_lesson_resumes():
    browser = Browser()
    browser.storage.values |= RELEASED["storage"]
    pupil = lessons.Pupil(numbered(2), browser)
    assert len(pupil.finish(Step.MEMORY)) == 1
    assert (len(pupil.session.to_review), pupil.session.result.mistakes) == (2, 1)


def test_released_results_go_under_their_very_list_or_else_apart():
    browser, alike = Browser(), numbered(3)._replace(name="Presque")
    codes = [RELEASED["code"], RELEASED["code"][:-4], sent(DECK, "Ali", 0)]
    browser.storage.put("memory.lesson.results", json.dumps({"version": 1, "codes": codes}))
    desk = desk_of(browser)
    assert move_in(desk.visit, desk.book) == 1
    name_lists(desk.book, [alike, numbered(2)])
    assert sorted(every_mark(desk).values()) == [[("Ali", "15")], [("Léa", "0")]]
    assert sorted(title[:14] for title in every_mark(desk)) == ["Liste inconnue", "Mots"]
    (old,) = (column for column in desk.sheet.columns if column.words)
    assert note_of(desk.sheet.marking(old), old.attempts[0]).startswith("Ancien code")
    assert json.loads(browser.storage.get("memory.lesson.results"))["codes"] == codes[1:2]
    assert every_mark(desk_of(browser)) == every_mark(desk)


def test_released_results_stay_where_they_are_if_they_cannot_move(monkeypatch):
    stored = json.dumps({"version": 1, "codes": [RELEASED["code"], sent(DECK, "Ali", 0)]})
    browser = device(Full())
    browser.storage.values["memory.lesson.results"] = stored
    move_in((desk := desk_of(browser)).visit, desk.book)
    assert (len(every_mark(desk)), bool(desk.visit.device.unsaved)) == (2, True)
    monkeypatch.setattr(book, "MOST_COLUMNS", 1)
    with pytest.raises(Refusal):
        move_in((desk := desk_of(browser)).visit, desk.book)
    assert (every_mark(desk), browser.storage.get("memory.lesson.results")) == ({}, stored)

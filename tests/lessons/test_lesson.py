"""The lesson's flow, result codes and the class's table, with no browser."""

import csv
import io
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis.decks.deck import Deck, Face
from tapis.decks.drafts import Draft
from tapis.decks.link import write_fragment
from tapis.decks.qr_code import qr_picture
from tapis.lessons.assignment import Step
from tapis.lessons.codes import (
    MOST_MISSED,
    Activity,
    Result,
    find_results,
    result_of_game,
    write_code,
)
from tapis.lessons.confusions import confusions
from tapis.lessons.words import Words, tag_of
from tapis.memory.game import Game, deal
from tapis.memory.settings import Settings
from tapis.player import Player
from tapis.school.exports import column_as_csv
from tapis.school.filing import name_lists
from tapis.slots import DAMAGED
from tests.lessons.support import Pupil, deck_of, numbered, sent
from tests.school.support import desk_of, undo
from tests.visits import Browser


@pytest.mark.parametrize(("count", "boards"), [(2, [1, 1]), (7, [2, 2]), (30, [5, 8])])
def test_a_flawless_lesson_meets_every_pair_face_up_then_face_down(count, boards):
    pupil = Pupil(numbered(count))
    assert pupil.session.screen is Step.LIST
    pupil.session.leave_list()
    for step, expected in zip((Step.MATCH, Step.MEMORY), boards, strict=True):
        played = pupil.finish(step)
        assert len(played) == expected
        assert {word for board in played for word in board} == {f"mot{n}" for n in range(count)}
    assert (pupil.session.screen, pupil.session.to_review) == (Step.END, [])


def test_confused_pairs_come_back_and_end_as_the_words_to_review():
    deck = numbered(12)
    pupil = Pupil(deck)
    pupil.session.leave_list()
    pupil.play("mot0", "word1")
    pupil.play("mot0", "word2")
    pupil.play("mot0", "word0")
    pupil.play("mot3", "word3")
    assert pupil.session.progress.done(pupil.session.words) == 1
    *_, last = boards = pupil.finish(Step.MATCH)
    assert (len(boards), len(last)) == (3, 4)
    assert {"mot0", "mot1", "mot2"} < set(last)
    pupil.finish(Step.MEMORY)
    assert pupil.session.to_review[0] == tag_of(deck.pairs[0])
    assert set(pupil.session.to_review) == {tag_of(pair) for pair in deck.pairs[:3]}


def test_face_up_a_pupil_may_change_their_mind():
    pupil = Pupil(numbered(4))
    pupil.session.leave_list()
    pupil.play("mot0", "mot0", "word1", "word2", "mot2")
    assert (pupil.game.rules.moves, pupil.game.rules.nb_paires_trouvees) == (1, 1)


@pytest.mark.parametrize(
    ("turned", "expected"),
    [
        ([0, 2, 4, 6], {}),  # Nothing had been seen.
        ([0, 2, 0, 4], {}),  # A seen card, then a guess, while its mate is still unseen.
        ([0, 2, 4, 1], {}),  # The second card's mate had been seen, but that was luck.
        ([0, 2, 1, 4], {0: 1}),  # The right card had been seen.
        ([0, 2, 4, 2], {1: 1, 2: 1}),  # A seen card was taken for the mate.
    ],
)
def test_only_a_miss_that_memory_could_have_avoided_counts(turned, expected):
    deck = numbered(4)
    game = Game("", Settings(pairs=4), list(range(1, 9)), deck)
    for card in turned:
        game.turn_card(card)
    assert confusions(game) == {tag_of(deck.pairs[n]): count for n, count in expected.items()}


def test_one_wrong_move_is_one_mistake_and_blames_no_equal_answer():
    deck = deck_of([("2+2", "4"), ("1+3", "4"), ("0+4", "4"), ("2+3", "5")])
    pupil = Pupil(deck)
    pupil.session.leave_list()
    pupil.play("2+3", "4")
    pupil.finish(Step.MATCH)
    pupil.finish(Step.MEMORY)
    result = pupil.session.result
    assert (result.mistakes, result.missed, result.right) == (1, (tag_of(deck.pairs[3]),), 3)


@pytest.mark.parametrize("first", ["s0", "t0"])
@pytest.mark.parametrize("kind", ["twins", "recorded", "spoken"])
def test_listening_to_other_cards_costs_nothing(kind, first):
    def face(text):
        is_sound = kind == "twins" or (kind == "recorded" and text[0] == "s")
        return Face(text, sound=f"key{text}" * is_sound)

    deck = Deck("", tuple((face(f"s{n}"), face(f"t{n}")) for n in range(4)))
    if kind == "twins":
        deck, first = deck._replace(pairs=tuple((one, one) for one, _ in deck.pairs)), "s0"
    pupil = Pupil(deck._replace(languages=("fr", ""), heard=0) if kind == "spoken" else deck)
    pupil.session.leave_list()
    pupil.play(first, "s1", "s2", "s2")
    assert pupil.game.rules.moves == 0


def test_at_memory_an_unlucky_miss_is_free_and_a_confusion_brings_a_board_more():
    for repeats, boards in ((1, 1), (2, 2)):
        pupil = Pupil(numbered(4))
        pupil.session.leave_list()
        pupil.finish(Step.MATCH)
        for _ in range(repeats):
            pupil.play("mot0", "word1")
        assert len(pupil.finish(Step.MEMORY)) == boards


@pytest.mark.parametrize("seed", range(40))
def test_any_list_ends_whatever_is_pressed_and_reloads_as_it_was(seed):
    random = Random(seed)
    deck = deck_of(random.choices("abcdefg", k=2) for _ in range(random.randint(2, 12)))
    pupil = Pupil(deck)
    pupil.session.leave_list()
    for _ in range(30):
        if pupil.game:
            pupil.session.press(random.randrange(2 * pupil.game.pairs))
        before, pupil = pupil.session.progress, Pupil(deck, pupil.browser)
        after = pupil.session.progress
        assert vars(after) | {"game": 0} == vars(before) | {"game": 0}
        assert not before.game or after.game.rules.etats_cartes == before.game.rules.etats_cartes
        if pupil.game:
            pupil.play(random.randrange(2 * pupil.game.pairs))
    pupil = Pupil(deck, pupil.browser)
    if pupil.game and pupil.game.rules.cartes_retournees:
        pupil.play(next(n for n, state in enumerate(pupil.game.rules.etats_cartes) if state == 0))
    for _ in range(40):
        if pupil.game:
            pupil.clear_board()
    assert (pupil.session.screen, pupil.browser.storage.warnings) == (Step.END, [])


def test_starting_again_can_be_undone_and_another_tab_follows():
    pupil = Pupil(numbered(6))
    other = Pupil(numbered(6), pupil.browser)
    pupil.session.leave_list()
    pupil.play("mot0", "word0")
    pupil.session.start_again()
    pupil.session.start_again()
    assert pupil.session.screen is Step.LIST
    pupil.session.undo()
    other.session.catch_up()
    assert other.game.rules.nb_paires_trouvees == 1


@pytest.mark.parametrize(
    "damage",
    [
        {"step": "x"},
        {"waiting": [1]},
        {"waiting": []},
        {"mistakes": [[]]},
        {"game": None},
        {"written": {}},
    ],
)
def test_a_damaged_save_is_set_aside(damage):
    pupil = Pupil(numbered(6))
    pupil.session.leave_list()
    storage = pupil.browser.storage
    save = storage.values[key := f"memory.lesson.{pupil.session.words.tag:08x}"]
    storage.values[key] = json.dumps(json.loads(save) | damage)
    assert Pupil(numbered(6), pupil.browser).session.screen is Step.LIST
    assert storage.warnings == [DAMAGED]


def test_a_code_of_version_1_reads():
    assert find_results("TV1-AAAAABYAAEAAAHQAAACAATGDVFQVKFI").results == [
        Result(7, 1, Activity.LESSON, 30, 0, (), "Léa", version=1)
    ]


def test_a_code_holds_what_was_typed_and_still_fits_a_qr_code():
    result = Result(7, 1, Activity.LESSON, 30, 2, (5, 6), "", 28, 30, "w1", 9, typed=("é", ""))
    result = result.signed(Player("5f", "Léa"), 1_800_000_000.5)
    assert find_results(write_code(result)).results == [result]
    long = result._replace(missed=(*range(MOST_MISSED),), typed=("é" * 50,) * MOST_MISSED)
    (read,) = find_results(code := write_code(long)).results
    assert (read.missed, set(read.typed)) == (long.missed, {"é" * 50})
    assert qr_picture(f"https://{'a' * 150}.example/lesson.html#result={code}")


@given(st.text(max_size=40), st.text(max_size=20), st.text(max_size=20))
def test_any_name_comes_back_from_any_text(name, before, after):
    code = sent(numbered(5), name, 1, 3)
    (result,) = find_results(before + code + after).results
    assert result.pairs == 5
    assert write_code(result) == code or len(name) > 29


def test_codes_are_found_as_people_send_them():
    deck = numbered(30)
    a, b, c, d, e = (sent(deck, name, 1, 2, 3) for name in ("Léa", "Zoé", "王芳", "Ali", "Eva"))
    assert len(a) < 100  # 29 of them name the player, the time and the revision.
    text = f"""Bonjour Madame, voici : https://a.example/lesson.html#result={a}. Merci ! {a}
    [09:12] Zoé: {b.lower()}{c} et sur TV5-Monde
    > {d[:25]}\r\n> {d[25:]}
    https://safe.example/?url=lesson.html%23result%3D{e}&data=05
    coupé : {a[:-6]}, plus tard : TV4-{"A" * 30}"""
    found = find_results(text)
    assert [result.name for result in found.results] == ["Léa", "Zoé", "王芳", "Ali", "Eva"]
    assert (found.damaged, found.newer) == (1, 1)


def test_a_games_result_names_the_whole_list_and_what_was_confused():
    deck = numbered(12)
    game = deal("a", Settings(pairs=4), deck)
    first, second = (game.rules.motifs_cartes.index(motif) for motif in (1, 3))
    for card in (first, second) * 2:
        game.turn_card(card)
    result = result_of_game(game, Words(deck))
    assert (result.list_tag, result.activity, result.pairs) == (Words(deck).tag, Activity.GAME, 4)
    assert set(result.missed) == {tag_of(pair) for pair in game.deck.pairs[:2]}


def test_the_class_table_and_its_csv():
    deck = deck_of([("chien", "dog"), ("=1+1", "2"), ("chat", "cat")])
    book = desk_of()
    names = [("Zoé", 0, 1), ("=cmd|x", 1), ("Émile",), ("", 1)]
    codes = [sent(deck, *each, attempt=n) for n, each in enumerate(names)]
    book.paste(" ".join(codes) + codes[0] + write_fragment(deck))
    rows = csv.reader(io.StringIO(column_as_csv(book.sheet, book.shown)), delimiter=";")
    assert [[row[0], *row[4:]] for row in rows] == [
        ["Nom", "Erreurs", "chien / dog", "'=1+1 / 2", "chat / cat"],
        ["'=cmd|x", "1", "0", "1", "0"],
        ["Émile", "0", "0", "0", "0"],
        ["Zoé", "2", "1", "1", "0"],
        ["(sans nom)", "1", "0", "1", "0"],
    ]
    assert [pupils for _, pupils in book.sheet.missed(book.shown)] == [3, 1]


def test_results_are_gathered_by_list():
    browser, week, other = Browser(), deck_of([("a", "1"), ("b", "2"), ("c", "3")]), numbered(4)
    desk_of(browser).paste(sent(other, "Ali", 0))
    desk_of(browser).paste(sent(week, "Léa", 1))
    book = desk_of(browser)
    name_lists(book.book, [Draft("Semaine", "c;3\na;1\nb;2").deck()])
    book.paste(sent(week, "Tom", 1, attempt=1))
    column = book.shown
    assert (column.list_name, len(column.attempts)) == ("Semaine", 2)
    assert [(column.words[tag], n) for tag, n in book.sheet.missed(column)] == [("b / 2", 2)]
    book.remove_assignment(column.id, "")
    assert (book.shown.words, book.shown.attempts[0].name) == ({}, "Ali")
    undo(book)
    assert book.shown.attempts == column.attempts

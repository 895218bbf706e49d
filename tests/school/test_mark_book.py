"""The mark book, with no browser."""

import csv
import io
import json

import pytest

from tapis.refusal import Refusal
from tapis.school import book as limits
from tapis.school.columns import Attempt, Column, Part, merged_columns, read_column, write_column
from tapis.school.names import read_names
from tapis.school.pupils import Pupil, merged_pupils, read_pupils, write_pupils
from tapis.school.session import MarkBookSession
from tapis.school.wording import book_as_csv, column_as_csv, mark_of
from tapis.texts import Text
from tests.visits import Browser, Full

NOON = 1_800_014_400
WEEK = Column("w1", "Semaine 1", NOON, {1: "chien", 2: "=1+1"})


def opened(*attempts, browser=None):
    session = MarkBookSession((browser or Browser()).visit())
    session.book.add_column(WEEK)
    session.book.file("w1", [Attempt(str(n), *each) for n, each in enumerate(attempts)])
    return session


def marks(session):
    return [(row.pupil.name, mark_of(row.counting(WEEK))) for row in session.sheet.rows]


def table(text):
    return list(csv.reader(io.StringIO(text), delimiter=";"))


def test_a_class_its_marks_who_is_missing_and_both_csv_files(monkeypatch):
    session = opened(("Zoé", 1, 3, (1, 2)), ("=cmd", 2, 3, (2,)), ("Zoé", 2, 3, (2,)), ("", 0, 0))
    session.add_class("5B", "Zoé\nÉlève 19\nÉlodie\nÉlève 2")
    session.add_class("4A", "Ali")
    sheet = session.sheet
    assert [pupil.name for pupil in sheet.missing(WEEK)] == ["Élève 2", "Élève 19", "Élodie"]
    assert sheet.missed(WEEK) == [(2, 2)]
    assert table(book_as_csv(sheet))[:3] == [
        ["Nom", "Classe", "Moyenne sur 20", "Semaine 1 (15/01/2027)"],
        ["Ali", "4A", "", ""],
        ["'=cmd", "", "13,3", "13,3"],
    ]
    assert table(column_as_csv(sheet, WEEK))[-3:] == [
        ["Élodie", "5B", "", "0", "", "", ""],
        ["Zoé", "5B", "13,3", "2", "", "0", "1"],
        ["(sans nom)", "", "rendu", "1", "", "0", "0"],
    ]
    monkeypatch.setattr(Text, "language", "en")
    session.show_group("4A")
    assert marks(session) == [("Ali", ""), ("=cmd", "67"), ("", "done")]


def test_the_best_attempt_counts_unless_the_teacher_chooses():
    session = opened(("Léa", 1, 4), ("Léa", 3, 4))
    assert marks(session) == [("Léa", "15")]
    (row,) = session.sheet.rows
    session.count(WEEK, row, row.attempts["w1"][0])
    session.book.file("w1", [Attempt("0", "", 1, 4)])  # Sent again, with no name.
    session.catch_up()
    assert marks(session) == [("Léa", "5")]


def test_spellings_are_proposed_as_one_pupil_and_the_teacher_decides():
    session = opened(*((name, 1, 1) for name in ("lea", "Léa 5B", "Léa", "Élève 2", "Élève 19")))

    def proposed():
        return [(name, pupil.name) for name, pupil in session.sheet.proposals()]

    assert (len(marks(session)), proposed()) == (5, [("lea", "Léa"), ("Léa 5B", "Léa")])
    session.decide(session.sheet.proposals()[0], True)
    session.decide(session.sheet.proposals()[0], False)
    assert (len(marks(session)), proposed()) == (4, [])
    session.undo()
    session.add_class("5B", "Léa\nTom")
    session.decide(session.sheet.proposals()[0], True)
    assert [len(row.attempts.get("w1", [])) for row in session.sheet.rows] == [1, 1, 3, 0]


def test_two_pupils_of_one_name_are_never_guessed_between():
    session = opened(("Léa", 1, 2), ("Léa", 2, 2))
    for group in ("5A", "5B", "5B"):
        session.add_class(group, "Léa")
    assert [mark for _, mark in marks(session)] == ["", "", "10", "20"]
    session.give(WEEK, session.shown.attempts[1], session.book.pupils[1].id)
    assert [mark for _, mark in marks(session)] == ["", "20", "10"]


def test_removals_are_undone_and_what_came_since_stays():
    session = opened(("Ali", 1, 2), ("Ali", 2, 2), ("Zoé", 0, 2))
    session.add_class("", "Ali\nZoé")
    ali, zoe = session.sheet.rows
    session.remove_attempt(WEEK, ali, ali.attempts["w1"][1])
    session.remove_row(zoe)
    assert marks(session) == [("Ali", "10")]
    session.book.file("w1", [Attempt("new", "Tom", 1, 4)])
    session.remove_column(WEEK)
    assert session.shown is None
    for _ in range(3):
        session.undo()
    assert marks(session) == [("Ali", "20"), ("Tom", "5"), ("Zoé", "0")]


@pytest.mark.parametrize(
    "damage", [7, ["x", "Bob", 3, 2, [], None], ["x", "Bob", 1, 2, [], 0, {"address": "//a.html"}]]
)
def test_one_damaged_result_sets_no_other_aside_and_stays_stored(damage):
    browser = Browser()
    opened(("Ali", 1, 2), browser=browser)
    data = json.loads(browser.storage.values["device.marks.w1"])
    data["attempts"].append(damage)
    browser.storage.values["device.marks.w1"] = json.dumps(data)
    session = MarkBookSession(browser.visit())
    session.book.file("w1", [Attempt("new", "Tom", 1, 4)])
    assert marks(session) == [("Ali", "10"), ("Tom", "5")]
    assert damage in json.loads(browser.storage.values["device.marks.w1"])["attempts"]


def test_past_a_limit_or_with_storage_full_nothing_is_lost(monkeypatch):
    for limit in ("MOST_COLUMNS", "MOST_ATTEMPTS", "MOST_PUPILS"):
        monkeypatch.setattr(limits, limit, 1)
    session = opened(("Ali", 1, 2), browser=Browser(Full()))
    for too_much in (
        lambda: session.book.add_column(WEEK._replace(id="w2")),
        lambda: session.book.file("w1", [Attempt("new", "Tom", 1, 4)]),
        lambda: session.add_class("", "Léa\nTom"),
    ):
        with pytest.raises(Refusal):
            too_much()
    assert (marks(session), session.book.is_kept) == ([("Ali", "10")], False)


def test_the_books_of_two_devices_merge():
    step = Attempt("a", "Ali", 1, 2, (2,), "!", "workshop.html#a", (Part(1, "✓"),), 3, "p", True)
    home, school = WEEK.receiving([step]), Column("w1", "").receiving([Attempt("b", "Zoé", 2, 2)])
    stored = [json.loads(json.dumps(write_column(each))) for each in (home, school)]
    merged = read_column(json.loads(json.dumps(merged_columns(*stored))))
    assert merged == WEEK._replace(attempts=(*school.attempts, step))
    lists = [(Pupil("1", "Ali"), Pupil("2", "Zoé")), (Pupil("3", "Ali"),)]
    both = merged_pupils(*(json.loads(json.dumps(write_pupils(each))) for each in lists))
    assert [pupil.id for pupil in read_pupils(json.loads(json.dumps(both)))] == ["3", "2"]


@pytest.mark.parametrize(
    "text",
    [
        "DUPONT Léa\r\nMartin Tom\r\n",
        "Nom\tPrénom\nDUPONT\tLe\u0301a\n\t\nMartin\tTom",
        '\ufeff"DUPONT";"Léa"\n"Martin";"Tom"',
        "1. DUPONT,\xa0Léa\n2. Martin, Tom",
    ],
)
def test_a_class_as_it_is_pasted(text):
    assert read_names(text) == ["DUPONT Léa", "Martin Tom"]

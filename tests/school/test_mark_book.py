"""The mark book, with no browser: its rows, its classes, its files and its storage."""

import json
from pathlib import Path

import pytest

from tapis import packing, saves
from tapis.lessons.codes import Activity, Result, write_code
from tapis.player import Player
from tapis.players.joining import joined
from tapis.refusal import Refusal
from tapis.school import book as limits
from tapis.school.earlier import CLASS_TABLE, read_class_row
from tapis.school.exports import book_as_csv, column_as_csv, for_moodle, to_paste
from tapis.school.moving_in import move_in
from tapis.school.needs import needs_of
from tapis.school.wording import title_of
from tapis.texts import Text
from tests.lessons.support import deck_of
from tests.school.support import (
    Pupil,
    add_class,
    assign,
    desk_of,
    device,
    doubts,
    drop,
    marks,
    table,
    undo,
)
from tests.visits import Full, Limited
from tools.school_year import school_year

RELEASED = json.loads((Path(__file__).parents[1] / "samples/school-version-1.json").read_text())


def test_a_class_its_marks_who_is_missing_and_both_csv_files(monkeypatch):
    desk, zoe = desk_of(), Pupil("Zoé")
    week = assign(desk, deck=deck_of([("chien", "dog"), ("=1+1", "2"), ("chat", "cat")]))
    add_class(desk, "5B", "Zoé", "Élève 19", "Élodie", "Élève 2")
    desk.paste(zoe.misses(week, 2) + zoe.misses(week, 1) + Pupil("=cmd").misses(week, 1))
    sheet, column = desk.sheet, desk.shown
    assert [pupil.name for pupil in sheet.missing(column)] == ["Élève 19", "Élodie", "Élève 2"]
    assert [pupils for _, pupils in sheet.missed(column)] == [2]
    assert table(book_as_csv(sheet))[::5] == [
        ["Nom", "Classe", "Moyenne sur 20", "Semaine 1 (15/01/2027)"],
        ["'=cmd", "", "13,3", "13,3"],
    ]
    assert table(column_as_csv(sheet, column))[:3] == [
        [
            "Nom",
            "Classe",
            "Note sur 20",
            "Essais",
            "Erreurs",
            "chien / dog",
            "'=1+1 / 2",
            "chat / cat",
        ],
        ["Zoé", "5B", "13,3", "2", "1", "1", "0", "0"],
        ["Élève 19", "5B", "", "0", "", "", "", ""],
    ]
    monkeypatch.setattr(Text, "language", "en")
    assert marks(desk) == [("Zoé", "67"), ("=cmd", "67")]


def test_a_class_shows_no_other_classes_results_matched_or_not():
    desk = desk_of()
    week = assign(desk)
    add_class(desk, "5A", "Ali", "Eva")
    add_class(desk, "5B", "Tom")
    desk.paste(Pupil("Ali").misses(week, 0) + Pupil("Inconnu").misses(week, 1))
    assert (desk.sheet.choices, marks(desk)) == (["5A", "5B", ""], [("Ali", "20")])
    assert "Inconnu" not in book_as_csv(desk.sheet)
    assert [pupil.name for pupil in needs_of(desk.school)[0].missing] == ["Eva"]
    desk.assign(week.id, "5B", True)
    assert [pupil.name for pupil in needs_of(desk.school)[0].missing] == ["Eva", "Tom"]
    desk.show_group("")
    assert marks(desk) == [("Inconnu", "15")]


def test_marks_go_to_moodle_as_numbers_and_to_pronote_in_the_rosters_order():
    desk = desk_of()
    week, reading = assign(desk, deck=deck_of([("a", "1"), ("b", "2"), ("c", "3")])), assign(desk)
    add_class(desk, "5B", ("Zoé", "zoe@a.example"), "Tom", ("Ali", "ali@a.example"), "Eva")
    read = Result(0, 1, Activity.LESSON, 4, 0, (), assignment=reading.id)
    desk.paste(write_code(read.signed(Player("p", "Ali"), 0)))
    desk.paste("".join(Pupil(name).misses(week, 1) for name in ("Zoé", "Tom", "Inconnu")))
    head, *rows = (line.split(",") for line in for_moodle(desk.sheet).splitlines())
    assert (head[0], len({*head})) == ("Adresse de courriel", 3)
    assert [sorted(row) for row in rows] == [
        ["", "13.3", "zoe@a.example"],
        ["", "", "ali@a.example"],
    ]
    assert to_paste(desk.sheet, desk.shown) == "13,3\n13,3\n\n\n"


def test_a_roster_given_again_brings_its_class_up_to_date():
    desk = desk_of()
    week = assign(desk)
    add_class(desk, "5B", "Léa Dupont", "Tom", "Ali")
    desk.paste(Pupil("Léa").misses(week, 1))
    desk.decide(desk.school.doubts[0], True)
    add_class(desk, "5B", ("Eva", "1"), ("DUPONT Léa", "2"), ("Tom", "3"))
    pupils = [(row.pupil.name, row.pupil.identifier) for row in desk.sheet.rows]
    assert pupils == [("Eva", "1"), ("DUPONT Léa", "2"), ("Tom", "3"), ("Ali", "")]
    assert marks(desk) == [("DUPONT Léa", "15")]
    add_class(desk, "5B", "Zoé", "Tom")
    assert [row.pupil.name for row in desk.sheet.rows] == ["Eva", "DUPONT Léa", "Tom", "Ali", "Zoé"]


def test_a_class_takes_new_identifiers_but_a_newcomer_takes_no_namesakes_row():
    desk = desk_of()
    week = assign(desk)
    add_class(desk, "5B", ("ABEL Eva", "3"), ("MARTIN Tom", "1"), ("ZOLA Léa", "2"))
    desk.paste(Pupil("Tom Martin").misses(week, 1))
    mails = [(name, f"{name[0]}@a.example") for name in ("Eva ABEL", "Tom MARTIN", "Léa ZOLA")]
    add_class(desk, "5B", *mails)
    assert (marks(desk), doubts(desk)) == ([("Tom MARTIN", "15")], [])
    add_class(desk, "5B", namesake := ("Eva ABEL", "eva2@a.example"))
    pupils = [(row.pupil.name, row.pupil.identifier) for row in desk.sheet.rows]
    assert pupils == [*mails, namesake]


def test_the_best_attempt_counts_unless_the_teacher_chooses():
    desk, lea = desk_of(), Pupil("Léa")
    week = assign(desk)
    desk.paste((first := lea.misses(week, 3)) + lea.misses(week, 1))
    assert marks(desk) == [("Léa", "15")]
    (row,) = desk.sheet.rows
    desk.count(desk.shown, row, row.attempts[week.id][0])
    desk.paste(first)
    assert marks(desk) == [("Léa", "5")]


def test_a_corrected_name_corrects_the_same_pupil_in_either_order():
    desk, lea = desk_of(), Pupil("toto")
    first, second = assign(desk), assign(desk, "Semaine 2")
    codes = [lea.misses(first, 1), lea.misses(second, 2)]
    lea.rename("Léa Martin")
    codes.append(lea.code())
    for text in (codes, codes[::-1]):
        (desk := desk_of()).paste(" ".join(text))
        assert marks(desk, first) + marks(desk, second) == [
            ("Léa Martin", "15"),
            ("Léa Martin", "10"),
        ]
        assert (len(desk.sheet.rows), len(desk.book.column(second.id).attempts)) == (1, 1)


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize("is_same", [False, True])
def test_one_name_from_two_identities_is_asked_about_once_and_only_if_they_meet(is_listed, is_same):
    desk, one, other = desk_of(), Pupil("Léa"), Pupil("lea")
    weeks = [assign(desk, f"Semaine {n}") for n in range(4)]
    if is_listed:
        add_class(desk, "5B", "Léa")
    desk.paste(one.misses(weeks[0], 0) + other.misses(weeks[1], 0))
    assert (len(desk.sheet.rows), doubts(desk)) == (1, [])
    desk.paste(one.misses(weeks[2], 1) + other.misses(weeks[2], 2))
    assert (sorted(mark for _, mark in marks(desk)), len(doubts(desk))) == (["10", "15"], 1)
    desk.decide(desk.school.doubts[0], not is_same)
    undo(desk)
    desk.decide(desk.school.doubts[0], is_same)
    desk.paste(one.misses(weeks[3], 3) + other.misses(weeks[3], 4))
    expected = ["5"] if is_same else ["0", "5"]
    assert (sorted(mark for _, mark in marks(desk)), doubts(desk)) == (expected, [])


@pytest.mark.parametrize("name", ["Léa Dupond", "Lae Dupont", "lea", "Léa D.", "Léa Dupont 5B"])
def test_a_name_like_a_listed_one_is_proposed_and_stays_settled(name):
    desk = desk_of()
    weeks = [assign(desk, f"Semaine {n}") for n in range(3)]
    add_class(desk, "5B", "DUPONT Léa", "Élève 2", "Tom Martin")
    pupil = Pupil(name)
    desk.paste(
        pupil.misses(weeks[0], 0) + pupil.misses(weeks[1], 1) + Pupil("Élève 3").misses(weeks[0], 0)
    )
    assert doubts(desk) == [(name, "DUPONT Léa")]
    desk.decide(desk.school.doubts[0], True)
    desk.paste(Pupil(name).misses(weeks[2], 2))
    found = [marks(desk, week)[0] for week in weeks]
    assert (found, doubts(desk)) == ([("DUPONT Léa", mark) for mark in ("20", "15", "10")], [])


def test_spellings_are_proposed_as_one_pupil_and_the_teacher_decides():
    desk = desk_of()
    week = assign(desk)
    desk.paste(
        "".join(Pupil(name).misses(week, 0) for name in ("Léa 5B", "Léa", "Élève 2", "Élève 19"))
    )
    assert (len(marks(desk)), doubts(desk)) == (4, [("Léa 5B", "Léa")])
    desk.decide(desk.school.doubts[0], False)
    assert (len(marks(desk)), doubts(desk)) == (4, [])
    undo(desk)
    add_class(desk, "5B", "Léa", "Tom")
    desk.decide(desk.school.doubts[0], True)
    assert [len(row.attempts.get(week.id, [])) for row in desk.sheet.rows] == [2, 0, 1, 1]


def test_two_pupils_of_one_name_are_never_guessed_between():
    desk = desk_of()
    week = assign(desk)
    add_class(desk, "5B", "Léa", "Léa", "Léo Petit", "Léo Grand")
    desk.paste(Pupil("Léa").misses(week, 2) + Pupil("Léo").misses(week, 0))
    assert [bool(row.attempts) for row in desk.sheet.rows] == [False] * 4 + [True] * 2
    second = desk.sheet.rows[1]
    desk.decide(next(d for d in desk.school.doubts if d.other is second), True)
    desk.decide(next(d for d in desk.school.doubts if d.other.pupil.name == "Léo Petit"), True)
    assert [bool(row.attempts) for row in desk.sheet.rows] == [False, True, True, False]
    desk.paste(Pupil("Léo").misses(assign(desk, "Semaine 2"), 0))
    assert {other for _, other in doubts(desk)} == {"Léo Petit", "Léo Grand"}


def test_a_settled_name_is_asked_about_again_once_it_fits_another_pupil():
    desk, first = desk_of(), Pupil("Léa")
    weeks = [assign(desk, f"Semaine {n}") for n in range(2)]
    add_class(desk, "5B", "DUPONT Léa")
    desk.paste(first.misses(weeks[0], 0))
    desk.decide(desk.school.doubts[0], True)
    add_class(desk, "4A", "ROUX Léa")
    desk.paste(Pupil("Léa").misses(weeks[1], 3))
    assert {other for _, other in doubts(desk)} == {"DUPONT Léa", "ROUX Léa"}
    desk.show_group("5B")
    assert (marks(desk, weeks[0]), marks(desk, weeks[1])) == ([("DUPONT Léa", "20")], [])


@pytest.mark.parametrize(("mail", "is_ticked"), [("l@a.example", False), ("", True)])
def test_a_pupil_of_two_classes_has_each_mark_in_the_class_that_had_the_work(mail, is_ticked):
    desk, lea = desk_of(), Pupil("Léa Dupont")
    english, latin = assign(desk, "Anglais"), assign(desk, "Latin")
    add_class(desk, "5B", ("DUPONT Léa", mail), "Tom")
    desk.paste(lea.misses(english, 1) + Pupil("Tom").misses(english, 0))
    add_class(desk, "Latin", ("DUPONT Léa", mail), "Ali")
    desk.assign(latin.id, "Latin", is_ticked)
    desk.paste(lea.misses(latin, 2) + Pupil("Ali").misses(latin, 0))
    assert (desk.sheet.group, marks(desk)) == ("Latin", [("DUPONT Léa", "10"), ("Ali", "20")])
    desk.show_group("5B")
    assert (marks(desk, english)[0], marks(desk, latin)) == (("DUPONT Léa", "15"), [])
    assert (doubts(desk), [need.missing for need in needs_of(desk.school)]) == ([], [[], []])


def test_a_tick_for_one_class_takes_no_mark_from_a_namesake_in_a_class_that_has_the_work():
    desk = desk_of()
    first, second = assign(desk), assign(desk, "Semaine 2")
    add_class(desk, "5A", "Léa", "Tom")
    desk.paste(Pupil("Léa").misses(first, 1) + Pupil("Tom").misses(first, 0))
    add_class(desk, "5B", "Léa", "Ali")
    for week in (first, second):
        desk.assign(week.id, "5B", True)
    desk.paste(Pupil("Tom").misses(second, 0) + Pupil("Léa").misses(second, 2))
    desk.show_group("5A")
    assert (marks(desk, first), doubts(desk)) == (
        [("Léa", "15"), ("Tom", "20")],
        [("Léa",) * 2] * 2,
    )


def test_a_name_from_another_class_is_asked_about_if_it_fits_a_pupil_who_has_the_work():
    desk = desk_of()
    week = assign(desk)
    add_class(desk, "5A", "Léa", "Tom")
    add_class(desk, "5B", "Léa Martin")
    desk.assign(week.id, "5B", True)
    desk.paste(Pupil("Léa").misses(week, 1))
    assert sorted(doubts(desk)) == [("Léa", "Léa"), ("Léa", "Léa Martin")]


def test_one_player_who_serves_two_listed_pupils_takes_nobodys_marks():
    desk, shared = desk_of(), Pupil("Léa")
    week = assign(desk)
    add_class(desk, "5B", "Léa", "Tom")
    desk.paste(shared.misses(week, 1))
    shared.rename("Tom")
    desk.paste(shared.misses(week, 2))
    assert marks(desk) == [("Léa", "15"), ("Tom", "10")]


def test_removals_are_undone_and_what_came_since_stays():
    desk, ali = desk_of(), Pupil("Ali")
    week = assign(desk)
    add_class(desk, "5B", "Ali", "Zoé")
    desk.paste(ali.misses(week, 2) + ali.misses(week, 0) + Pupil("Zoé").misses(week, 4))
    first, zoe = desk.sheet.rows
    desk.remove_attempt(desk.shown, first, first.attempts[week.id][1])
    desk.remove_rows("pupil", "Zoé", [zoe])
    assert marks(desk) == [("Ali", "10")]
    desk.remove_rows("class", "5B", desk.sheet.rows)
    desk.remove_assignment(week.id, week.title)
    assert desk.shown is None
    desk.paste(Pupil("Tom").misses(week, 3))
    for _ in range(4):
        undo(desk)
    assert (title_of(desk.shown), desk.sheet.group) == ("Semaine 1", "5B")
    assert marks(desk) == [("Ali", "20"), ("Zoé", "0"), ("Tom", "5")]


@pytest.mark.parametrize(
    "damage", [7, ["x", "Bob", 3, 2, [], None], ["x", "Bob", *[0] * 9, {"code": 1}]]
)
def test_one_damaged_result_sets_no_other_aside_and_stays_stored(damage):
    desk = desk_of(browser := device())
    week = assign(desk)
    desk.paste(Pupil("Ali").misses(week, 2))
    key = f"device.marks.{week.id}"

    def attempts():
        return json.loads(
            packing.unpack(json.loads(browser.storage.get(key))["attempts"], "", 10**6)
        )

    packed = packing.pack(saves.dump(2, {"attempts": [*attempts()["attempts"], damage]}))
    browser.storage.put(
        key, json.dumps(json.loads(browser.storage.get(key)) | {"attempts": packed})
    )
    (desk := desk_of(browser)).paste(Pupil("Tom").misses(week, 3))
    assert (marks(desk), damage in attempts()["attempts"]) == ([("Ali", "10"), ("Tom", "5")], True)


def test_past_a_limit_or_with_storage_full_nothing_is_lost(monkeypatch):
    for limit in ("MOST_COLUMNS", "MOST_ATTEMPTS", "MOST_PUPILS"):
        monkeypatch.setattr(limits, limit, 1)
    desk = desk_of(device(Full()))
    desk.paste(Pupil("Ali").misses(week := assign(desk), 2))
    for too_much in (
        lambda: assign(desk, "Semaine 2"),
        lambda: desk.paste(Pupil("Tom").misses(week, 3)),
        lambda: add_class(desk, "5B", "Léa", "Tom"),
    ):
        with pytest.raises(Refusal):
            too_much()
    assert (marks(desk), bool(desk.visit.device.unsaved)) == ([("Ali", "10")], True)


def test_the_books_of_two_devices_join_and_a_class_pasted_on_both_is_one():
    home, school = device(), device()
    at_home, at_school = desk_of(home), desk_of(school)
    week = assign(at_home)
    for desk, name in ((at_home, "Aly"), (at_school, "Zoe B")):
        add_class(desk, "5B", "Ali", "Zoé")
        desk.paste(Pupil(name).misses(week, len(name) - 2))
        desk.decide(desk.school.doubts[0], True)
    for key in school.storage.stored_keys():
        both = home.storage.get(key), school.storage.get(key)
        assert joined(key, *both, both[0]) == joined(key, *both[::-1], both[0])
        home.storage.put(key, joined(key, *both, both[0]))
    assert (marks(at_home), title_of(at_home.shown)) == ([("Ali", "15"), ("Zoé", "5")], week.title)
    assert len(at_home.sheet.rows) == 2


def test_a_book_of_version_1_keeps_every_mark_and_its_hand_ins_are_known_again():
    def shown():
        found = {title_of(c): sorted(map(list, marks(desk, c))) for c in desk.book.columns}
        assert [name for name, _ in found.pop("Atelier libre")] == ["Émile"]
        return found

    (browser := device()).storage.values |= RELEASED["storage"]
    desk = desk_of(browser)
    assert (move_in(desk.visit, desk.book), shown()) == (0, RELEASED["marks"])
    assert not any("workshop.pupil" in key for key in browser.storage.stored_keys())
    assert [need.unchecked for need in needs_of(desk.school) if need.unchecked] == []
    desk.paste(" ".join(RELEASED["codes"]))
    drop(desk, {f"{n}.py": file for n, file in enumerate(RELEASED["files"])})
    assert shown() == RELEASED["marks"]


def test_a_later_hand_in_of_the_released_class_table_stays_with_its_settled_pupil():
    (browser := device()).storage.values |= RELEASED["storage"]
    desk = desk_of(browser)
    key = next(key for key in RELEASED["storage"] if key.startswith(CLASS_TABLE))
    row = read_class_row(json.loads(RELEASED["storage"][key]))
    filed = row.attempts[0]._replace(code={"memory-deck": "pass"}, pupil="p1")
    desk.book.put(desk.book.column(row.id)._replace(attempts=(filed,)))
    move_in(desk.visit, desk.book)
    pupils = {each.id: each.pupil for each in desk.book.column(row.id).attempts}
    assert pupils[filed.id] == pupils[filed.id + "+"] == "p1"


def test_a_teachers_year_takes_under_half_of_safaris_storage():
    school_year(visit := device(storage := Limited()).visit(), 150, 40)
    assert (visit.device.unsaved, storage.used < storage.room / 2) == ([], True)

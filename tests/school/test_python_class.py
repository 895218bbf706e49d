"""A teacher sets work, pupils hand it in, and it is checked again."""

import io
import json
import textwrap
import zipfile
from dataclasses import asdict, replace

import pytest

from tapis import packing, saves
from tapis.player import Player
from tapis.refusal import Refusal
from tapis.school.earlier import GIVEN
from tapis.school.exports import column_as_csv
from tapis.school.giving import address_of
from tapis.school.moving_in import move_in
from tapis.school.python.checking import address_of_work
from tapis.school.python.drafts import DRAFT, Drafts, joined_drafts
from tapis.texts import Text
from tapis.workshop.assignments import write_assignment
from tapis.workshop.keeping import files, fragments
from tapis.workshop.keeping.files import read_file, write_file
from tapis.workshop.keeping.fragments import ASSIGNMENT, assignment_fragment, write_fragment
from tapis.workshop.keeping.notebook import Notebook
from tapis.workshop.keeping.work import Work
from tapis.workshop.running.remote import SamePython
from tapis.workshop.steps import STEPS
from tests.school.support import (
    EXERCISE,
    SECRET,
    VALUE,
    Pupil,
    carry,
    check,
    desk_of,
    device,
    doubts,
    drafted,
    drop,
    given,
    marks,
    table,
    undo,
)
from tests.visits import Browser, done
from tests.workshop.support import run, said, tab, write

ALL = Work("Léa N’Diaye", {id: step.solved("fr") for id, step in STEPS.items() if step.solution})


def pupil_of(assignment, name=""):
    return tab(Browser(), "", assignment_fragment(assignment), Player("p1", name))


def test_an_assignment_gives_its_steps_in_order_and_never_the_solution():
    assignment = given(drafted(Browser()))
    link, file = assignment_fragment(assignment), write_file(Work(assignment=assignment))
    assert "secret" not in packing.unpack(link, ASSIGNMENT, 10**6) + file
    browser = Browser()
    write(tab(browser), VALUE.id, "mine = 1")
    by_file = tab(browser)
    done(by_file.take(read_file(file, by_file.step.id)))
    for session in (tab(browser, "", link), by_file):
        first, second, own = session.steps.values()
        assert (session.step.id, first.statement, second.id) == (
            VALUE.id,
            "Mes mots",
            "blackjack-total",
        )
        assert (own.title(), session.notebook.code(own)) == (EXERCISE["title"], EXERCISE["starter"])
        assert [example.result for example in own.examples] == ["{'part': 2.0}", "{'part': 0.3}"]
        assert (
            session.notebook.offers_hints(session.step),
            session.notebook.offers_solution(session.step),
        ) == (True, False)
        assert (session.notebook.work.code, session.address) == ({}, f"?step={VALUE.id}{link}")
    by_file.type("set = 1")
    assert tab(browser, "", link).notebook.code(VALUE) == "set = 1"
    assert tab(browser).notebook.code(VALUE) == "mine = 1"
    assert [each.title for each in tab(browser).notebook.assignments] == ["Contrôle 1"]


def test_a_teachers_exercise_is_explained_and_walked_like_ours():
    session = pupil_of(given(drafted(Browser())))
    own = [*session.steps][2]
    verdict = run(session, own, "def moitie(n): print(n)")
    assert "moitie(4) rend None, mais il faut rendre {'part': 2.0}" in said(verdict)
    assert "print affiche" in said(session.verdict)
    typo = "def moitie(nombre):\n    x = 1\n    return nombr"
    assert "Vouliez-vous écrire « nombre »" in said(run(session, own, typo))
    done(session.walk_verdict())
    assert [moment.line for moment in session.replays.walk.moments] == [2, 3, 0]
    assert run(session, own, "def moitie(n): return dict(part=n * 0.1 * 5)").result == "pass"


def test_an_exercise_may_be_about_what_is_printed():
    drafts = drafted(Browser(), solution="def moitie(n): print('part', n // 2)")
    session = pupil_of(given(drafts))
    own = [*session.steps][2]
    assert "affiche '2' au lieu de 'part 2'" in said(run(session, own, "def moitie(n): print(2)"))
    assert run(session, own, "def moitie(n): print(f'part {n // 2} ')").result == "pass"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"solution": "def moitie(n): return n / 0"}, "échoue sur moitie(4). Erreur à la ligne 1"),
        ({"solution": "def moitie(n)"}, "SyntaxError"),
        ({"solution": "def demi(n): return 1"}, "moitie est introuvable"),
        ({"solution": "import random\nmoitie = lambda n: random.random() < 0.5"}, "pas toujours"),
        ({"solution": "vus = []\ndef moitie(n): vus.append(n); return len(vus)"}, "pas toujours"),
        ({"solution": "def moitie(n): return iter([n])"}, "Un résultat doit être court"),
        ({"solution": "def moitie(n): return [n] * 500"}, "Un résultat doit être court"),
        ({"solution": "def moitie(n): n / 2"}, "manque-t-il un return"),
        ({"calls": "x = 3"}, "« x = 3 » n’est pas un appel"),
        ({"calls": " "}, "de 1 à 20 appels"),
        ({"starter": SECRET}, "contient votre solution"),
        ({"statement": ""}, "un titre et un énoncé"),
    ],
)
def test_an_exercise_that_fails_or_varies_is_refused(changes, words):
    with pytest.raises(Refusal) as refusal:
        given(drafted(Browser(), **changes))
    assert words in refusal.value.reason().replace("\xa0", " ")


def test_a_draft_outlives_a_reload_and_what_is_removed_comes_back():
    teacher = Browser()
    given(drafts := drafted(teacher))
    drafts.remove(2)
    drafts.put_back()
    (desk := desk_of(teacher)).remove_assignment(drafts.draft.id, "")
    assert (Drafts(teacher.visit()).slots.load(), desk.shown) == ({}, None)
    undo(desk)
    (draft,) = Drafts(teacher.visit()).slots.load().values()
    assert (draft, draft.tasks[2].solution, len(draft.tasks[2].examples)) == (
        drafts.draft,
        SECRET,
        2,
    )
    drafts.write(2, "calls", "moitie(8)")
    assert drafts.draft.tasks[2].examples == ()


def test_a_changed_assignment_keeps_the_code_but_not_a_tick_that_no_longer_holds():
    drafts, browser = drafted(Browser()), Browser()
    session = tab(browser, "", first := assignment_fragment(given(drafts)))
    own = [*session.steps][2]
    run(session, own, SECRET)
    run(session, VALUE.id, VALUE.solved("fr"))
    drafts.write(2, "calls", "moitie(8)")
    work = tab(browser, "", assignment_fragment(given(drafts))).notebook.work
    assert (work.code[own], work.passed) == (SECRET, {VALUE.id})
    assert tab(browser, "", first).steps[own].examples[0].source == "moitie(8)"


def test_a_damaged_or_later_assignment_is_told_why():
    assignment = given(drafted(Browser()))
    link, file = assignment_fragment(assignment), write_file(Work(assignment=assignment))
    later = packing.unpack(link, ASSIGNMENT, 10**6).replace('"version":3', '"version":4')
    for read, text, reason in [
        (fragments.read_fragment, link[:-20], fragments.BAD_LINK),
        (fragments.read_fragment, ASSIGNMENT + packing.pack('{"version":2}'), fragments.BAD_LINK),
        (fragments.read_fragment, ASSIGNMENT + packing.pack(later), files.NEWER),
        (read_file, file[:-20], files.DAMAGED),
    ]:
        with pytest.raises(Refusal) as refusal:
            read(text)
        assert refusal.value.reason is reason


def rows_of(desk):
    heads, *rows = table(column_as_csv(desk.sheet, desk.shown))
    return {row[0]: dict(zip(heads, row, strict=True)) for row in rows}


def test_a_hand_in_names_its_help_and_is_checked_against_the_teachers_own_copy():
    teacher = device()
    (drafts := drafted(teacher)).write(None, "solutions", True)
    session = pupil_of(assignment := given(drafts), "Léa")
    session.notebook.show_hint(session.step)
    session.notebook.show_solution(session.step)
    write(session, VALUE.id, VALUE.solved("fr"))
    write(session, [*session.steps][2], "def moitie(n): return 1")
    work = session.notebook.hand_in()
    own = assignment.steps[2]
    easier = own._replace(examples=(own.examples[0]._replace(result="1"),))
    work.assignment = assignment._replace(steps=(*assignment.steps[:2], easier))
    assert "# Devoir / assignment: Contrôle 1" in write_file(work)

    here, elsewhere = desk_of(teacher), desk_of()
    for desk in (here, elsewhere):
        drop(desk, {"lea.py": work})
        assert marks(desk) == [("Léa", "…")]
        check(desk)
    row = rows_of(here)["Léa"]
    assert (row["La valeur d’une carte"], row["Moitié {0}"]) == ("réussi", "faux")
    helped = "Indices ouverts : La valeur d’une carte (1). Solutions ouvertes : La valeur d’une"
    assert row["Remarque"].replace("\xa0", " ").startswith(helped)
    here.paste(write_fragment(work))
    (attempt,) = here.shown.attempts
    assert here.sheet.marking(here.shown).of(attempt)[:3] == (1, 3, (1, 2))
    asked, _, fragment = address_of_work(here.shown, attempt).partition("#")
    guest = tab(teacher, asked.removeprefix("workshop.html"), f"#{fragment}").notebook.guest
    assert guest.code[VALUE.id] == VALUE.solved("fr")

    assert (elsewhere.shown.is_borrowed, marks(elsewhere)) == (True, [("Léa", "13,3")])
    elsewhere.paste(assignment_fragment(assignment))
    assert (elsewhere.shown.is_borrowed, marks(elsewhere)) == (False, [("Léa", "…")])
    check(elsewhere)
    assert rows_of(elsewhere)["Léa"] == row


def test_marks_follow_a_correction_and_an_older_link_never_undoes_it():
    teacher = device()
    drafts, desk = drafted(teacher, solution="def moitie(n): return n / 3"), desk_of(teacher)
    first = given(drafts)
    own = first.steps[2].id
    work = Pupil("Léa").hands_in(first, {own: SECRET, VALUE.id: VALUE.solved("fr")})
    drop(desk, {"lea.py": work})
    check(desk)
    assert marks(desk) == [("Léa", "6,7")]
    drafts.write(2, "solution", SECRET)
    assert (drafts.draft.is_ahead_of(first), marks(desk)) == (True, [("Léa", "6,7")])
    second = given(drafts)
    assert (drafts.draft.is_ahead_of(second), marks(desk)) == (False, [("Léa", "…")])
    check(desk)
    assert marks(desk) == [("Léa", "13,3")]
    desk.paste(f"Merci !\n> {address_of(first)}\n{write_fragment(work)}")
    assert (marks(desk), desk.filing.updated) == ([("Léa", "13,3")], [])
    drafts.remove(1)
    assert given(drafts).revision > second.revision
    assert marks(desk) == [("Léa", "20")]
    assert (given(drafts).revision, len(desk.book.columns)) == (desk.shown.given.revision, 1)

    (elsewhere := desk_of()).paste(address_of(first))
    drop(elsewhere, {"tom.py": Pupil("Tom").hands_in(second, {own: SECRET})})
    check(elsewhere)
    assert marks(elsewhere) == [("Tom", "…")]
    elsewhere.paste(address_of(second))
    check(elsewhere)
    assert marks(elsewhere) == [("Tom", "6,7")]


def test_an_assignment_is_copied_or_corrected_where_its_solution_is_not():
    first = given(drafted(device()))
    (desk := desk_of()).paste(address_of(first))
    (drafts := Drafts(desk.visit)).open(first.id, first)
    drafts.write(None, "title", "Contrôle 2")
    second = given(drafts)
    assert (second.id, second.steps[2].examples) == (first.id, first.steps[2].examples)
    drafts.open(first.id, second, as_copy=True)
    assert given(drafts).id != first.id and len(desk.book.columns) == 2


def test_a_correction_made_before_revisions_outranks_the_earlier_link_on_any_device():
    laptop, phone = device(), device()
    drafts = drafted(device(), solution="def moitie(n): return n / 3")
    first = given(drafts)
    drafts.write(2, "solution", SECRET)
    second = given(drafts)._replace(revision=0)
    draft = {name: value for name, value in asdict(drafts.draft).items() if name != "edits"}
    laptop.storage.put(GIVEN + first.id, saves.dump(1, write_assignment(second)))
    laptop.storage.put(DRAFT + first.id, saves.dump(1, draft))
    home, away = desk_of(laptop), desk_of(phone)
    move_in(home.visit, home.book)
    away.paste(address_of(first))
    carry(laptop, phone)
    latest = away.book.column(first.id).given
    assert (latest.revision > first.revision, latest.steps[2].examples) == (
        True,
        second.steps[2].examples,
    )
    (drafts := Drafts(away.visit)).open(first.id, latest)
    assert drafts.draft.tasks[2].solution == SECRET


def test_two_copies_of_a_draft_keep_both_solutions():
    drafts = drafted(device())
    before = json.loads(json.dumps(asdict(drafts.draft)))
    drafts.write(2, "solution", "other = 1")
    after = json.loads(json.dumps(asdict(drafts.draft)))
    joined = joined_drafts(before, after)
    assert joined == joined_drafts(after, before)
    assert [joined["tasks"][2]["solution"], joined["aside"][0]["solution"]] == ["other = 1", SECRET]


def test_one_pupil_makes_one_row_and_two_make_two():
    assignment, desk = given(drafted(device())), desk_of()
    first, second = Pupil("Léa"), Pupil("Léa")
    for pupil in (first, second):
        work = pupil.hands_in(assignment, {VALUE.id: VALUE.solved("fr").rstrip()})
        drop(desk, {"a.py": work})
        desk.paste(write_fragment(work))
    assert (len(desk.shown.attempts), doubts(desk)) == (2, [("Léa", "Léa")])
    old, new = (first.hands_in(assignment, {VALUE.id: f"{v} = 1"}) for v in ("old", "new"))
    desk.paste(write_fragment(new) + " " + write_fragment(old))
    drop(desk, {"copy.py": write_file(new).replace("name: Léa", "name: Tom")})
    counted = [(r.pupil.name, desk.sheet.counting(r, desk.shown)) for r in desk.sheet.rows]
    codes = sorted((name, attempt.code[VALUE.id][:3]) for name, attempt in counted)
    assert codes == [("Léa", "def"), ("Léa", "new"), ("Tom", "new")]

    first.rename("Léa Martin")
    desk.paste(write_fragment(first.hands_in(assignment, {})))
    assert [row.pupil.name for row in desk.sheet.rows] == ["Léa", "Léa Martin", "Tom"]
    assert len(desk.shown.attempts) == 5

    released = Work("Zoé", {VALUE.id: "x = 1"})  # It has no id.
    drop(desk, {"z.py": released})
    desk.paste(write_fragment(released))
    assert [attempt.name for attempt in desk.shown.attempts] == ["Zoé"]


def test_someone_elses_link_that_is_changed_is_no_longer_their_hand_in():
    desk = desk_of()
    desk.paste(link := write_fragment(Pupil("Léa").hands_in(None, {VALUE.id: "hers = 1"})))
    (friend := tab(device(), "", link)).type("his = 1")
    desk.paste(write_fragment(friend.notebook.hand_in()))
    assert (len(desk.sheet.rows), doubts(desk)) == (2, [("Léa", "Léa")])


def test_unsigned_work_is_never_taken_for_anothers():
    desk, computer = desk_of(), Pupil("")
    start = write_file(computer.hands_in(None, {VALUE.id: "start = 1"}))
    for n in range(3):
        session = Pupil("").opens()
        done(session.take(read_file(start)))
        write(session, VALUE.id, f"opened = {n}")
        drop(desk, {"atelier.py": session.notebook.hand_in()})
        drop(desk, {"atelier.py": start.replace("start = 1", f"edited = {n}")})
        drop(desk, {"atelier.py": computer.hands_in(None, {VALUE.id: "same = 1"})})
    codes = [desk.sheet.counting(row, desk.shown).code[VALUE.id] for row in desk.sheet.rows]
    assert (len(codes), len({*codes})) == (9, 7)


@pytest.mark.parametrize("fold", ["\n", "\r\n> ", "=\n"])
@pytest.mark.parametrize("width", [40, 76])
def test_links_that_an_email_has_folded_are_read(fold, width):
    desk, site = desk_of(), "https://a.example/workshop.html"
    links = [f"{name} : {site}{write_fragment(replace(ALL, name=''))}" for name in ("Ana", "Bob")]
    lines = (
        fold.join(textwrap.wrap(link.replace(" ", "§"), width, break_on_hyphens=False))
        for link in links
    )
    desk.paste("Bonjour,\n" + "\nMerci.\n".join(lines).replace("§", " ") + "\nBien à vous")
    found = [(r.pupil.name, desk.sheet.counting(r, desk.shown).code) for r in desk.sheet.rows]
    assert found == [("Ana", ALL.code), ("Bob", ALL.code)]


def test_a_zip_as_a_platform_makes_it_gives_each_pupil_and_names_what_it_cannot_read():
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr("Léa Dupont_12_assignsubmission_file/code.py", "def valeur(n): return 1")
        files.writestr("Tom_13_assignsubmission_file/code.py", "def valeur(n): return 1")
        files.writestr(
            "Zoé_14_onlinetext/lien.txt", f"Voici {write_fragment(ALL)}".encode("utf-16")
        )
        files.writestr("Ali_15_assignsubmission_file/photo.png", b"\x89PNG\0\0\0\0")
        files.writestr("__MACOSX/._code.py", b"\0")
    desk = desk_of()
    refused = drop(desk, {"rendus.zip": archive.getvalue(), "cut.zip": archive.getvalue()[:90]})
    assert [row.pupil.name for row in desk.sheet.rows] == ["Léa Dupont", ALL.name, "Tom"]
    assert ["photo.png" in refused[0], "abîmée" in refused[1], len(refused)] == [True, True, 2]


def test_the_only_folder_of_a_moodle_zip_names_its_pupil():
    desk, content = desk_of(), io.BytesIO()
    work = Pupil("").hands_in(None, {VALUE.id: "x = 1"})
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("Léa Zola_4821_assignsubmission_file/atelier.py", write_file(work))
    drop(desk, {"rendus.zip": content.getvalue()})
    assert [row.pupil.name for row in desk.sheet.rows] == ["Léa Zola"]


def test_the_last_code_counts_whatever_the_clock_said_and_an_empty_hand_in_never_does():
    desk, lea = desk_of(), Pupil("Léa")
    assignment = given(drafted(device()))
    for now, code in ((2_000_000_000, "x = 1"), (1_000, "x = 2"), (2_000, VALUE.starter("fr"))):
        notebook = Notebook(lea.visit._replace(clock=lambda now=now: now))
        notebook.turn_to(assignment)
        notebook.type(VALUE, code)
        drop(desk, {"atelier.py": notebook.hand_in()})
    (row,) = desk.sheet.rows
    assert desk.sheet.counting(row, desk.shown).code == {VALUE.id: "x = 2\n"}


def test_a_class_is_checked_again_and_its_csv_holds_numbers_and_inert_text(monkeypatch):
    class Counted(SamePython):
        renewals = 0

        async def renew(self, show):
            self.renewals += 1
            await super().renew(show)

    desk = desk_of(teacher := device())
    plain = "def total(m): return 0\ndef valeur(n): return min(n % 13 or 10, 10)"
    drop(desk, {"lea.py": ALL})
    (refused,) = drop(desk, {"lea.py": ALL, "Émile.py": plain, "notes.pdf": b"%PDF-\xff"})
    assert refused.startswith("« notes.pdf » : ")
    unsigned = write_fragment(Work("", {"blackjack-total": "def total(:"}))
    site = "https://a.example/workshop.html?step=x"
    desk.paste(f"=1+1 : {site}{unsigned}\nbis {site}{unsigned[:30]}")
    (refused,) = desk.filing.refused
    assert "bis" in refused() and "coupé" in refused()
    assert rows_of(desk)["Émile"]["Étapes réussies"] == ""
    assert column_as_csv(desk.sheet, desk.shown).count("pas encore vérifié") == 13 + 2 + 1
    check(desk, sandbox := Counted())
    assert sandbox.renewals == 3

    rows = rows_of(desk)
    assert [*rows] == ["'=1+1", "Émile", ALL.name]
    assert [row["Le total d’une main"] for row in rows.values()] == ["erreur", "faux", "réussi"]
    assert [row["Étapes réussies"] for row in rows.values()] == ["0", "1", "13"]
    scores = [
        rows[ALL.name][title] for title in ("Un joueur qui se souvient", "Un joueur qui calcule")
    ]
    assert scores == ["15,6440", "-0,1087"]
    monkeypatch.setattr(Text, "language", "en")
    assert ',"passed","15.6440",' in (text := column_as_csv(desk.sheet, desk.shown))
    desk.remove_assignment(desk.shown.id, "")
    assert desk_of(teacher).shown is None
    undo(desk)
    assert column_as_csv((again := desk_of(teacher)).sheet, again.shown) == text

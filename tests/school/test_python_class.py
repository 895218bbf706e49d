"""A teacher sets work, pupils hand it in, and it is checked again."""

import csv
import io
import textwrap
from dataclasses import replace

import pytest

from tapis import packing
from tapis.player import Player
from tapis.refusal import Refusal
from tapis.school.book import Book
from tapis.school.python.class_table import KEY, ClassTable
from tapis.school.python.drafts import Drafts
from tapis.texts import Text
from tapis.workshop.keeping import files, fragments
from tapis.workshop.keeping.files import read_file, write_file
from tapis.workshop.keeping.fragments import ASSIGNMENT, assignment_fragment, write_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.running.remote import SamePython
from tapis.workshop.steps import STEPS
from tests.visits import Browser, done
from tests.workshop.support import fetch, run, said, tab, write

VALUE = STEPS["blackjack-value"]
ALL = Work("Léa N’Diaye", {id: step.solved("fr") for id, step in STEPS.items() if step.solution})
SECRET = "def moitie(n):\n    return {'part': n / 2}  # secret"
EXERCISE = {
    "title": "Moitié {0}",
    "statement": "Écrivez `moitie(n)`. <b>",
    "starter": "def moitie(n):  # a | b\n    pass",
    "solution": SECRET,
    "calls": ">>> moitie(4)\n\nmoitie(0.6)",
}


def drafted(teacher, **changes):
    drafts = Drafts(teacher.visit())
    drafts.open(None)
    drafts.write(None, "title", "Contrôle 1")
    drafts.add(["blackjack-total", VALUE.id])
    drafts.add_exercise()
    for name, value in (EXERCISE | changes).items():
        drafts.write(2, name, value)
    drafts.move(1, -1)
    drafts.write(0, "statement", "Mes mots")
    return drafts


def given(drafts):
    return done(drafts.give_out(SamePython()))


def pupil_of(assignment, name=""):
    return tab(Browser(), "", assignment_fragment(assignment), Player("p1", name))


def checked(table):
    done(table.check_all(SamePython(), fetch))
    return {row["Élève"]: row for row in csv.DictReader(io.StringIO(table.as_csv()), delimiter=";")}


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
    drafts.delete(drafts.draft.id)
    assert Drafts(teacher.visit()).all == []
    drafts.undelete()
    (draft,) = Drafts(teacher.visit()).all
    assert (draft, draft.tasks[2].solution, len(draft.tasks[2].examples)) == (
        drafts.draft,
        SECRET,
        2,
    )
    drafts.write(2, "calls", "moitie(8)")
    assert drafts.draft.tasks[2].examples == ()


def test_a_changed_assignment_keeps_the_code_but_not_a_tick_that_no_longer_holds():
    drafts, browser = drafted(Browser()), Browser()
    session = tab(browser, "", assignment_fragment(given(drafts)))
    own = [*session.steps][2]
    run(session, own, SECRET)
    run(session, VALUE.id, VALUE.solved("fr"))
    drafts.write(2, "calls", "moitie(8)")
    work = tab(browser, "", assignment_fragment(given(drafts))).notebook.work
    assert (work.code[own], work.passed) == (SECRET, {VALUE.id})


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


def test_a_hand_in_names_its_help_and_is_checked_against_the_teachers_own_copy():
    teacher = Browser()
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

    here, elsewhere = ClassTable(teacher.visit()), ClassTable(Browser().visit())
    for table in (here, elsewhere):
        table.add_file("lea.py", write_file(work).encode())
    row = checked(here)["Léa"]
    assert (row["La valeur d’une carte"], row["Moitié {0}"]) == ("réussi", "faux")
    assert (
        row["Remarque"]
        .replace("\xa0", " ")
        .startswith(
            "Indices ouverts : La valeur d’une carte (1). Solutions ouvertes : La valeur d’une"
        )
    )
    (attempt,) = Book(teacher.visit()).columns[assignment.id].attempts
    assert attempt[1:6] == ("Léa", 1, 3, (2, 3), row["Remarque"])
    asked, _, fragment = attempt.address.removeprefix("workshop.html").partition("#")
    assert tab(teacher, asked, f"#{fragment}").notebook.guest.code[VALUE.id] == VALUE.solved("fr")
    here.clear_or_restore()
    here.add_links(write_fragment(work))
    checked(here)
    assert Book(teacher.visit()).columns[assignment.id].attempts[0].id == attempt.id
    assert len(Book(teacher.visit()).columns[assignment.id].attempts) == 1

    assert "sa propre copie" in checked(elsewhere)["Léa"]["Remarque"]
    elsewhere.add_links(assignment_fragment(assignment))
    assert checked(elsewhere)["Léa"] == row


def test_one_pupil_makes_one_row_and_two_make_two():
    assignment, table = given(drafted(Browser())), ClassTable(Browser().visit())
    sessions = [pupil_of(assignment, "Léa") for _ in range(2)]
    for session in sessions:
        write(session, VALUE.id, VALUE.solved("fr").rstrip())
        table.add_file("a.py", write_file(session.notebook.hand_in()).encode())
        table.add_links(write_fragment(session.notebook.hand_in()))
    assert len(table.pupils) == 2
    work = sessions[0].notebook.hand_in()
    table.add_links(write_fragment(replace(work, code={VALUE.id: "new = 1"}, time=work.time + 9)))
    table.add_links(write_fragment(replace(work, code={VALUE.id: "old = 1"}, time=work.time - 9)))
    table.add_links(write_fragment(replace(work, name="Tom")))  # A copy, signed by another.
    assert [pupil.name for pupil in table.pupils] == ["Léa", "Léa", "Tom"]
    assert {pupil.work.code[VALUE.id][:3] for pupil in table.pupils} == {"new", "def"}

    released = Work("Zoé", {VALUE.id: "x = 1"})  # It has no id.
    table.add_file("z.py", write_file(released).encode())
    table.add_links(write_fragment(released))
    assert [pupil.name for pupil in table.pupils] == ["Zoé"]


@pytest.mark.parametrize("fold", ["\n", "\r\n> ", "=\n"])
@pytest.mark.parametrize("width", [40, 76])
def test_links_that_an_email_has_folded_are_read(fold, width):
    table, site = ClassTable(Browser().visit()), "https://a.example/workshop.html"
    links = [f"{name} : {site}{write_fragment(replace(ALL, name=''))}" for name in ("Ana", "Bob")]
    lines = (
        fold.join(textwrap.wrap(link.replace(" ", "§"), width, break_on_hyphens=False))
        for link in links
    )
    table.add_links("Bonjour,\n" + "\nMerci.\n".join(lines).replace("§", " ") + "\nBien à vous")
    assert [(pupil.name, pupil.work.code) for pupil in table.pupils] == [
        ("Ana", ALL.code),
        ("Bob", ALL.code),
    ]


def test_a_class_is_checked_again_and_its_csv_holds_only_text(monkeypatch):
    class Counted(SamePython):
        renewals = 0

        async def renew(self, show):
            self.renewals += 1
            await super().renew(show)

    teacher = Browser()
    table = ClassTable(teacher.visit())
    plain = "def total(m): return 0\ndef valeur(n): return min(n % 13 or 10, 10)"
    for _ in range(2):
        table.add_file("lea.py", write_file(ALL).encode())
    table.add_file("Émile.py", plain.encode())
    table.add_file("notes.pdf", b"%PDF-\xff")
    unsigned = write_fragment(Work("", {"blackjack-total": "def total(:"}))
    site = "https://a.example/workshop.html?step=x"
    table.add_links(f"=1+1 : {site}{unsigned}\nbis {site}{unsigned[:30]}")
    assert not any(pupil.marks for pupil in table.pupils)
    assert '"Émile";"Émile.py";"";"";' in table.as_csv()
    assert table.as_csv().count("pas encore vérifié") == 13 + 2 + 1
    done(table.check_all(sandbox := Counted(), fetch))
    assert sandbox.renewals == 3

    rows = checked(table)
    assert [*rows] == ["'=1+1", "bis", "Émile", ALL.name, "notes"]
    totals = [row["Le total d’une main"] for row in rows.values()]
    assert totals == ["erreur", "", "faux", "réussi", ""]
    assert [row["Étapes réussies"] for row in rows.values()] == ["0", "", "1", "13", ""]
    scores = [
        rows[ALL.name][title] for title in ("Un joueur qui se souvient", "Un joueur qui calcule")
    ]
    assert scores == ["15,64", "−10,87\xa0%"]
    assert "coupé" in rows["bis"]["Remarque"]
    monkeypatch.setattr(Text, "language", "en")
    assert ',"passed","15.64",' in table.as_csv()
    table.clear_or_restore()
    assert ClassTable(teacher.visit()).pupils == []
    table.clear_or_restore()
    assert ClassTable(teacher.visit()).as_csv() == table.as_csv()

    teacher.storage.put(KEY + table.pupils[0].key, '{"version":1}')
    assert len(ClassTable(teacher.visit()).pupils) == 4

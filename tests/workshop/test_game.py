"""The steps as one game: on the table, in « Mon jeu » and in the download."""

import io
import sys
import zipfile
from types import ModuleType
from unittest.mock import MagicMock

import pytest

from tapis.texts import Text
from tapis.workshop.keeping.files import read_file
from tapis.workshop.keeping.fragments import GAME, write_fragment
from tapis.workshop.keeping.game_zip import game_zip
from tapis.workshop.keeping.work import Work
from tapis.workshop.program import Game
from tapis.workshop.statements import statements
from tapis.workshop.steps import STEPS, game_functions, lessons
from tests.reference.workshop_programs import RIGHT
from tests.visits import Browser, done
from tests.workshop.support import ROOT, clear_the_table, judge, run, said, tab, write

SOLVED = {id: step.solved("fr") for id, step in STEPS.items() if step.is_lesson}
VALUE, TOTAL = "blackjack-value", "blackjack-total"
# As the release before wrote it, shortened.
RELEASED_GAME = f"""\
# Les variables de la table
motifs_cartes = [1, 2, 2, 1]


# Mélanger (le code de Tapis Vert)
{SOLVED["memory-shuffle"]}

# Retourner une carte (le code de Tapis Vert)
{SOLVED["memory-turn"]}

# Fabriquer les cartes
def creer_motifs(n): return [1, 1]
"""


def downloaded(session):
    exec(done(session.try_game()), names := {})
    return names


def test_all_ticks_mean_that_the_whole_game_plays():
    session = tab(Browser())
    empties_its_list = RIGHT["memory-shuffle"][1]
    counts_on_it = SOLVED["memory-restart"].replace(
        "melanger(creer_motifs(nb_paires))", "melanger(cartes := creer_motifs(nb_paires))"
    )
    codes = SOLVED | {
        "memory-shuffle": empties_its_list,
        "memory-restart": counts_on_it.replace("len(motifs_cartes)", "len(cartes)"),
    }
    results = [run(session, step.id, codes[step.id]).result for step in lessons("memory")]
    assert results == ["pass"] * 5 + ["fail"]
    assert "pas le jeu qu’elles font ensemble" in said(session.verdict)
    assert run(session, "memory-restart", counts_on_it).result == "pass"
    clear_the_table(session)
    assert session.bench.table.ending is True


def test_a_helper_serves_the_other_steps_but_a_wrong_function_fails_only_its_own():
    first = "TETES = []\nfor n in (11, 12, 0):\n    TETES.append(n)\n"
    first += "def rang(n): return 10 if n % 13 in TETES else n % 13\n"
    first += "def valeur(n): return 0\nprint(1 / 0)"
    second = "def total(main): return sum(map(rang, main[:1])) + sum(map(valeur, main[1:]))"
    assert judge(TOTAL, second, others={VALUE: first}).result == "pass"
    verdict = judge(TOTAL, second, others={VALUE: first + "\nif"})
    assert "rang est écrite dans l’étape « La valeur d’une carte »" in said(verdict)


def test_a_misspelt_function_is_not_called_the_pupils():
    session = tab(Browser())
    verdict = run(session, "memory-deck", SOLVED["memory-deck"].replace("motifs(", "motif("))
    assert "définit creer_motif," in said(verdict)
    assert (session.bench.yours, len(session.bench.table.variables["motifs_cartes"])) == (set(), 12)


@pytest.mark.parametrize("id", [VALUE, "blackjack-hit", "blackjack-winner"])
def test_trials_at_the_top_of_a_step_do_not_break_the_game(id):
    session = tab(Browser())
    trials = (
        "for carte in range(1, 4):\n    print(valeur(carte))\ntotal = total([1])\npaquet = []\n"
    )
    assert run(session, id, SOLVED[id] + trials.replace("paquet = []", "")).result == "pass"
    assert session.bench.printed == "1\n2\n3\n"
    run(session, id, SOLVED[id] + trials)
    done(session.deal())
    done(session.press("carte"))
    assert (session.bench.table.trouble, len(session.bench.table.variables["main_joueur"])) == (
        None,
        2,
    )
    (game := downloaded(session))["carte"]()
    assert game["main_joueur"] == [23, 2]


@pytest.mark.parametrize("course", ["memory", "blackjack"])
@pytest.mark.parametrize("which", [0, 1])
def test_unlike_programs_make_one_game_with_nothing_of_ours(course, which):
    session = tab(Browser())
    for step in lessons(course):
        assert run(session, step.id, RIGHT[step.id][which]).result == "pass"
    assert session.bench.yours == {*game_functions(course)}
    assert "Tapis Vert" not in done(session.try_game())


def test_the_download_plays_as_the_table_does_and_says_what_was_left_out():
    session = tab(Browser())
    write(session, "memory-shuffle", "def melanger(m): return m[::-1]")
    write(session, "memory-restart", RIGHT["memory-restart"][1].replace("import random\n", ""))
    write(session, "memory-turn", "def retourner(n)\n    pass")
    write(session, "memory-count", "import pas_la\n" + SOLVED["memory-count"])
    game = downloaded(session)
    assert [each.error[2:4] for each in session.bench.table.left_out] == [
        ("memory-turn", 1),
        ("memory-count", 1),
    ]
    assert game["NB_PAIRES"] == 10
    game["nouvelle_partie"](1)
    game["retourner"](1)
    assert (game["etats_cartes"], game["partie_finie"]()) == ([0, 1], False)
    assert session.bench.yours == {"melanger", "nouvelle_partie"}


def test_everyone_can_read_what_the_zip_unpacks():
    async def nothing(path):
        return b""

    archive = zipfile.ZipFile(io.BytesIO(done(game_zip("x = 1", "memory", nothing))))
    assert {entry.external_attr >> 16 for entry in archive.infolist()} == {0o100644}


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("id", ["memory-deck", "blackjack-stand"])
def test_our_code_in_a_handed_in_game_earns_nothing(id, language, monkeypatch):
    monkeypatch.setattr(Text, "language", language)
    text = Game(STEPS[id].course, {id: SOLVED[id]}).text()
    assert read_file(text).code == {id: SOLVED[id]}
    assert read_file(RELEASED_GAME).code == {"memory-deck": "def creer_motifs(n): return [1, 1]\n"}


@pytest.mark.parametrize("code", ["1+" * 9000 + "1", "if a: pass\n" + "elif a: pass\n" * 1500])
def test_code_deep_enough_to_end_a_browsers_python_is_not_parsed(code):
    assert statements(code) is None
    assert statements("A = [" + "(1, -2), " * 2000 + "]")


def test_my_game_starts_as_the_steps_and_never_touches_them():
    browser, free = Browser(), STEPS["memory-free"]
    session = tab(browser)
    run(session, "memory-deck", RIGHT["memory-deck"][0])
    done(session.go(free))
    program = session.notebook.code(free)
    assert RIGHT["memory-deck"][0] in program
    triples = program.replace("PAR_COUP = 2", "PAR_COUP = 3").replace(
        "NB_PAIRES = 6", "NB_PAIRES = 2"
    )
    triples = triples.replace("list(range(1, n + 1)) * 2", "['🐙', 'lune', 'x'][:n] * 3")
    triples = triples.replace("< 2", "< 3").replace("// 2", "// 3")
    triples += "def comparer():\n    for c in cartes_retournees: etats_cartes[c] = -1\n"
    triples += "    cartes_retournees.clear()\n    return True\n"
    assert run(session, free.id, triples).result == "pass"
    assert sorted(session.bench.table.variables["motifs_cartes"]) == ["lune"] * 3 + ["🐙"] * 3
    clear_the_table(session, cards_a_move=3)
    assert (session.bench.table.ending, done(session.try_game())) == (True, triples)
    work = tab(browser).notebook.work
    assert (work.passed, work.code["memory-deck"]) == ({"memory-deck"}, RIGHT["memory-deck"][0])

    assert run(session, free.id, "x = 1\ny = x / 0").error.line == 2
    assert "nouvelle_partie est introuvable" in said(run(session, free.id, "x = 1"))
    session.notebook.reset(free)
    assert session.notebook.code(free) == program


def my_blackjack(*changes):
    return Game("blackjack", {}).text() + "\n".join(["", *changes, ""])


def downloaded_deals(code, monkeypatch):
    """What the download's table.py deals, twice, on a page that takes anything."""
    exec(code, (game := ModuleType("jeu")).__dict__)
    monkeypatch.setitem(sys.modules, "jeu", game)
    monkeypatch.setitem(sys.modules, "pyscript", MagicMock())
    exec((ROOT / "parts/workshop-blackjack.py").read_text("utf-8"), table := {})
    for _ in range(2):
        yield vars(game)
        game.carte()
        table["rejouer"]()


def table_deals(code, by_link):
    work = Work("Léa", {"blackjack-free": code})
    session = tab(Browser(), "", write_fragment(work, GAME) if by_link else "")
    done(session.run()) if by_link else run(session, "blackjack-free", code)
    for _ in range(2):
        assert session.bench.table.trouble is None
        yield session.bench.table.variables
        done(session.press("carte"))
        done(session.deal())


@pytest.mark.parametrize(
    ("changes", "holds"),
    [
        ([], lambda me, bank, deck: len(me) == 1 and sorted(me + bank + deck) == [*range(1, 53)]),
        (["paquet = [1] * 52"], lambda me, bank, deck: (me, bank, deck) == ([1], [1], [1] * 50)),
        (["paquet = [1] * 312"], lambda me, bank, deck: me == bank == [1]),
        (
            ["main_joueur = [1, 13]"],
            lambda me, bank, deck: me == [1, 13] and sorted(me + bank + deck) == [*range(1, 53)],
        ),
        (["main_banque = []"], lambda me, bank, deck: (len(me), bank, len(deck)) == (1, [], 51)),
        (
            ["def distribuer(): main_joueur.append(paquet.pop(0))"],
            lambda me, bank, deck: (len(me), len(bank), len(deck)) == (2, 1, 49),
        ),
    ],
)
@pytest.mark.parametrize("where", ["here", "link", "download"])
def test_my_blackjack_plays_my_deck_and_my_hands(changes, holds, where, monkeypatch):
    code = my_blackjack(*changes)
    is_download = where == "download"
    deals = (
        downloaded_deals(code, monkeypatch) if is_download else table_deals(code, where == "link")
    )
    for deal in deals:
        assert holds(deal["main_joueur"], deal["main_banque"], deal["paquet"])


@pytest.mark.parametrize(("pairs", "cards"), [(32, 64), (33, 0), (55, 0), (56, 0), (5000, 0)])
def test_my_memory_says_when_it_has_too_many_cards(pairs, cards):
    session = tab(Browser())
    verdict = run(session, "memory-free", Game("memory", {}).text(pairs))
    assert len(session.bench.table.variables.get("motifs_cartes", [])) == cards
    assert (verdict.result, "64 au plus" in said(verdict)) == (("fail", True), ("pass", False))[
        bool(cards)
    ]


def test_a_friends_game_opens_alone_runs_only_when_asked_and_is_not_kept():
    browser = Browser()
    code = Game("blackjack", {VALUE: "def valeur(n): return 7"}).text()
    session = tab(browser, "", write_fragment(Work("Léa", {"blackjack-free": code}), GAME))
    assert (session.game_alone, session.notebook.work.name) == (True, "Léa")
    assert (session.bench.sandbox.requests, session.address[:6]) == ([], GAME)
    done(session.run())
    assert session.bench.table.variables["total_joueur"] == 7
    assert tab(browser).notebook.work.code == {}

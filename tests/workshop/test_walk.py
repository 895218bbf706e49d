import asyncio
import copy

import pytest

from tapis.workshop.sandbox.recorder import MOST_MOMENTS
from tapis.workshop.steps import STEPS
from tests.visits import Browser, done
from tests.workshop.support import run, tab

SOLVED = {id: step.solved("fr") for id, step in STEPS.items()}
STALE = """\
def reste():
    global manche_finie
    banque, tours = total(main_banque), 0
    while banque < total(main_joueur):
        tours += 1
        if tours > 5000: raise KeyboardInterrupt
    manche_finie = True
"""


def walked(id, code):
    session = tab(Browser())
    run(session, id, code)
    done(session.walk_verdict())
    return session.replays.walk


def texts(scope):
    return {name: each.text for name, each in scope.items()}


def scenes(walk):
    return [walk.go(place) or walk.scene for place in range(len(walk.moments))]


@pytest.mark.parametrize("id", [id for id in STEPS if not STEPS[id].is_free])
def test_a_step_that_passes_walks_an_example_from_its_first_line(id):
    walk = walked(id, SOLVED[id])
    first, last = walk.moments[0], walk.moments[-1]
    above = SOLVED[id].split("\n")[: first.line - 1]
    statements = [line for line in above if line.strip() and "global" not in line]
    assert (first.step, statements[-1].startswith("def ")) == (id, True)
    assert (last.line, walk.error, walk.is_cut) == (0, None, False)
    assert last.returns[-1].startswith(tuple(STEPS[id].functions))
    assert id == "blackjack-player" or all(scenes(walk))


def test_a_return_inside_a_loop_is_seen_and_our_function_is_one_step():
    walk = walked("blackjack-total", SOLVED["blackjack-total"].replace("    ret", "        ret"))
    assert [moment.line for moment in walk.moments] == [2, 3, 4, 5, 0]
    moment = walk.moments[3]
    assert texts(moment.locals) == {"main": "[1, 2]", "points": "1", "numero": "1"}
    assert [name for name, each in moment.locals.items() if each.has_changed] == ["points"]
    assert (moment.calls, moment.returns) == (["total([1, 2])"], ["valeur(1) → 1"])
    assert walk.moments[-1].returns == ["total([1, 2]) → 1"]
    assert walk.shared == []


def test_the_table_follows_line_by_line():
    walk = walked("memory-compare", SOLVED["memory-compare"])
    states = {
        m.line: scene["etats_cartes"] for m, scene in zip(walk.moments, scenes(walk), strict=True)
    }
    assert (states[6], states[7], states[11]) == ([1, 0, 0, 1], [-1, 0, 0, 1], [-1, 0, 0, -1])
    walk.go(5)
    assert (walk.moment.line, walk.lit) == (7, [0])

    code = "def carte():\n    c = paquet.pop(0)\n    main_joueur.append(c)\n    return"
    sizes = [
        (len(s["paquet"]), len(s["main_joueur"])) for s in scenes(walked("blackjack-hit", code))
    ]
    deck, hand = sizes[0]
    assert sizes[1:3] == [(deck - 1, hand), (deck - 1, hand + 1)]
    made = scenes(walked("memory-deck", SOLVED["memory-deck"]))
    assert [len(scene["motifs_cartes"]) for scene in made][2:6] == [0, 1, 2, 2]


def test_an_endless_loop_shows_its_first_steps():
    walk = walked("blackjack-stand", STALE)
    assert (len(walk.moments), walk.is_cut, walk.moments[-1].line > 0) == (MOST_MOMENTS, True, True)
    assert len({moment.locals["banque"].text for moment in walk.moments[1:]}) == 1


def test_a_run_that_was_stopped_by_hand_finds_the_call_that_did_not_end():
    async def scene():
        running = asyncio.ensure_future(session.run())
        await asyncio.sleep(0)
        session.bench.stop()
        await running

    async def hanging(request):
        session.bench.sandbox.ask = usual if '"do": "call"' in request else hanging
        return await usual(request + "HANG" * ('"do": "call"' in request))

    session = tab(Browser(), "?step=blackjack-value")
    session.type("def valeur(n):\n    while n == 3: pass\n    return n")
    usual, session.bench.sandbox.ask = session.bench.sandbox.ask, hanging
    asyncio.run(scene())
    done(session.walk_verdict())
    assert (session.replays.walk.is_cut, session.replays.walk.moment.calls) == (True, ["valeur(3)"])


def test_a_missing_global_shows_two_variables_of_one_name():
    walk = walked(
        "blackjack-stand", SOLVED["blackjack-stand"].replace("global manche_finie", "pass")
    )
    walk.go(10**6)
    assert walk.moment.locals["manche_finie"].text == "True"
    assert {each.name: each.text for each in walk.shared}["manche_finie"] == "False"


@pytest.mark.parametrize(
    ("code", "lines", "kind"),
    [
        ("def valeur(n):\n    x = [n]\n    return x[n]", [2, 3, 0], "IndexError"),
        ("x = 1\ny = x / 0", [1, 2, 0], "ZeroDivisionError"),
        ("x = 1\ndef valeur(n)", [0], "SyntaxError"),
    ],
)
def test_an_exception_is_the_last_step(code, lines, kind):
    walk = walked("blackjack-value", code)
    walk.go(9)
    assert ([moment.line for moment in walk.moments], walk.error.kind) == (lines, kind)
    assert walk.place_in_code == ("blackjack-value", code.count("\n") + 1, "faulty")
    assert walk.moment.returns == []


def test_the_walk_is_the_run_that_failed_with_its_chance_and_what_came_before():
    session = tab(Browser())
    lossy = SOLVED["memory-shuffle"].replace(", motifs[j] = motifs[j], motifs[i]", " = motifs[j]")
    verdict = run(session, "memory-shuffle", lossy)
    done(session.walk_verdict())
    assert session.replays.walk.moments[-1].returns == [
        f"{verdict.call} → {verdict.scene['motifs_cartes']}"
    ]
    walk = walked(
        "memory-deck", "m = []\ndef creer_motifs(n):\n    m.extend([n, n] * n)\n    return m"
    )
    assert texts({each.name: each for each in walk.shared}) == {"m": "[1, 1]"}


def test_a_player_is_walked_at_the_choice_that_fails():
    walk = walked("memory-player", SOLVED["memory-player"].replace("vues.clear()", "pass"))
    assert walk.moments[-1].returns[-1].endswith("→ None")
    assert len(eval(walk.moments[0].globals["vues"].text)) >= 19
    walk = walked("memory-player", SOLVED["memory-player"].replace("] = motif", "] = 1 / carte"))
    assert (walk.moment.calls[0][:7], walk.error.kind) == ("voir(0,", "ZeroDivisionError")


def test_the_last_click_is_walked_and_looking_changes_nothing():
    def play(looks):
        session = tab(Browser())
        noisy = "    n.append(print(len(n), random.random()))\n    a ="
        run(
            session,
            "memory-compare",
            "import random; n = []\n" + SOLVED["memory-compare"].replace("    a =", noisy),
        )
        session.bench.printed = ""
        for card in range(4):
            done(session.press(card))
            if card % 2 and looks:
                done(session.walk_last_press())
                done(session.press(9))
                walks.append(session.replays.walk)
                session.replays.end_walk()
            elif card % 2:
                session.timer.ring()
        done(session.deal())
        return session.bench.printed, copy.deepcopy(session.bench.table.variables)

    walks = []
    printed, table = play(looks=False)
    assert play(looks=True) == (printed, table)
    first, second, *_, last = walks[1].moments
    assert (first.line, first.returns) == (0, ["retourner(3) → None"])
    assert (second.step, second.line) == ("memory-compare", 3)
    assert (last.returns, last.printed) == (["partie_finie() → False"], printed.split("\n", 1)[1])


def test_huge_values_are_cut_short_and_no_method_of_the_pupils_runs():
    code = "class A:\n    def __repr__(self): print('seen'); return 'a'\n"
    code += "def valeur(n):\n    a, b, c = [[0] * 10**4] * 10**4, 'x' * 10**7, 10**9999\n"
    code += "    d, e = A(), []\n    e.append(e)\n    return 0"
    last = walked("blackjack-value", code).moments[-1]
    assert max(len(each.text) for each in last.locals.values()) <= 400
    assert (last.locals["d"].text, last.printed) == ("<A>", "")


def test_typing_ends_the_walk_and_changed_code_is_run_again_first():
    session = tab(Browser())
    run(session, "blackjack-value", "def valeur(n):\n    return 0")
    done(session.walk_verdict())
    session.type("def valeur(n):\n\n    return 1")
    assert session.replays.walk is None
    done(session.walk_verdict())
    assert (session.replays.walk.moment.line, session.replays.walk.moment.calls) == (
        3,
        ["valeur(2)"],
    )

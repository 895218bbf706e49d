import json
import struct
from pathlib import Path
from statistics import mean

import pytest

from tapis.blackjack.cards import VALUES
from tapis.blackjack.odds.chart import COLUMNS, preset_chart
from tapis.chance import Chance
from tapis.memory.opponent import LEVELS, Opponent
from tapis.memory.rules import FACE_DOWN, Memory
from tapis.workshop.checking import blackjack_player, memory_player
from tapis.workshop.checking.blackjack_player import STANDING_RESULTS, evaluate, hands
from tapis.workshop.sandbox import runner
from tapis.workshop.steps import STEPS
from tests.workshop.support import ROOT, judge, said
from tools.workshop_standing import standing_against

REFERENCE = Path(__file__).parent.parent / "reference"
STRATEGIES = json.loads((REFERENCE / "workshop.json").read_text())["strategies"]
PERFECT = STEPS["memory-player"].solved("fr")


def blackjack(expression):
    return judge("blackjack-player", f"def veut_une_carte(total, banque):\n    return {expression}")


def memory(choose, top=""):
    others = "def commencer(n): pass\ndef voir(carte, motif): pass"
    return judge("memory-player", f"{top}\n{others}\ndef choisir(etats):\n    return {choose}")


@pytest.mark.parametrize("strategy", STRATEGIES, ids=lambda strategy: strategy["draws"])
def test_a_blackjack_score_is_exact(strategy):
    verdict = blackjack(strategy["draws"])
    assert (verdict.result, verdict.score) == ("pass", pytest.approx(strategy["score"], abs=1e-9))


def test_the_stored_standing_results_are_the_engines():
    stored, count = (ROOT / STANDING_RESULTS).read_bytes(), len(hands())
    assert len(stored) == 8 * count * len(VALUES)
    for bank in (1, 6, 10):
        column = struct.unpack_from(f"<{count}d", stored, 8 * count * (bank - 1))
        assert column == pytest.approx(standing_against(bank), abs=1e-12)


def test_our_solution_plays_the_coachs_chart_and_has_no_costly_cell():
    chart = judge("blackjack-player", STEPS["blackjack-player"].solved("fr")).report
    coach = preset_chart(None)
    assert chart.draws == {
        (total, bank): coach.rows[f"total {total}"][COLUMNS.index(bank)] == "H"
        for total, bank in chart.draws
    }
    assert chart.costs == {}
    assert pytest.approx(coach.edge, abs=1e-9) == blackjack_player.OPTIMUM
    assert -0.0005 < chart.score - coach.edge < 0


@pytest.mark.parametrize("cell", [(20, 10), (10, 10), (12, 3)])
def test_a_cells_cost_is_what_changing_it_loses(cell):
    best = judge("blackjack-player", STEPS["blackjack-player"].solved("fr")).report
    worse = evaluate(
        {**best.draws, cell: not best.draws[cell]}, (ROOT / STANDING_RESULTS).read_bytes()
    )
    assert [*worse.costs] == [cell]
    assert worse.costs[cell] == pytest.approx(best.score - worse.score, abs=1e-4)


def test_no_answer_means_no_unless_there_is_never_one():
    assert blackjack("True if total < 15 else None").score == blackjack("total < 15").score
    assert "il manque un return" in said(blackjack("None"))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("'non'", "rend 'non', mais"),
        ("total", "rend 2, mais"),
        ("[]", "rend [], mais"),
        ("__import__('random').random() < 0.5", "pas toujours la même réponse"),
    ],
)
def test_a_blackjack_player_must_answer_yes_or_no(answer, words):
    verdict = blackjack(answer)
    assert (verdict.result, verdict.score) == ("fail", None)
    assert words in said(verdict)


def test_a_perfect_memory_scores_about_the_theory_and_its_film_is_a_real_game():
    verdict = judge("memory-player", PERFECT)
    assert verdict.score == memory_player.COMPUTERS["hard"]
    assert verdict.score == pytest.approx(memory_player.PERFECT_MEAN, abs=0.08)
    game = Memory(verdict.report.motifs)
    for card in verdict.report.turned:
        game.turn_card(card)
    game.end_pause()
    assert game.is_over()
    assert game.moves == len(verdict.report.turned) / 2


def test_the_starter_plays_at_random_and_always_gets_the_same_score():
    scores = [judge("memory-player", STEPS["memory-player"].starter("en")).score for _ in "ab"]
    assert scores[0] == scores[1] == pytest.approx(100, abs=3)


def computer_moves(level, deal):
    pile, laid, chance = iter(memory_player.pile(deal)), {}, Chance(f"computer {deal}")
    computer, hidden, moves = Opponent(LEVELS[level], int.__eq__), [*range(20)], 0

    def turn(card):
        laid[card] = laid.get(card) or next(pile)
        return card

    while hidden:
        first = turn(computer.first_card(hidden, chance))
        others = [card for card in hidden if card != first]
        second = turn(computer.second_card(laid[first], others, chance))
        computer.watch({first: laid[first], second: laid[second]})
        if laid[first] == laid[second]:
            hidden = [card for card in others if card != second]
        moves += 1
    return moves


@pytest.mark.parametrize("level", LEVELS)
def test_the_computers_figures_are_their_means_on_the_same_deals(level):
    played = mean(computer_moves(level, deal) for deal in range(memory_player.DEALS))
    assert played == pytest.approx(memory_player.COMPUTERS[level], abs=1e-9)


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ("0", "coup 1 : choisir rend 0, mais cette carte est déjà retournée"),
        ("20", "rend 20, mais il faut le numéro d’une carte"),
        ("-1", "rend -1, mais il faut le numéro d’une carte"),
        ("True", "rend True, mais il faut le numéro d’une carte"),
        ("None", "il manque un return"),
        (f"etats.index({FACE_DOWN})", "toujours pas finie après 1 000 coups"),
    ],
)
def test_an_illegal_card_or_an_endless_game_fails_and_says_so(choice, words):
    verdict = memory(choice)
    assert (verdict.result, verdict.score) == ("fail", None)
    assert words in said(verdict)


def test_a_removed_card_is_named_as_such():
    code = PERFECT.replace("    if 1 in etats", "    if -1 in etats_cartes:\n"
        "        return etats_cartes.index(-1)\n    if 1 in etats")  # fmt: skip
    assert "cette carte a quitté le tapis" in said(judge("memory-player", code))


def test_a_player_that_never_forgets_is_told_about_commencer():
    verdict = judge("memory-player", PERFECT.replace("vues.clear()", "pass"))
    assert verdict.result == "fail"
    assert "Donne 2" in said(verdict)
    assert "commencer efface" in said(verdict)


def test_changing_the_list_that_it_is_given_wins_nothing():
    vandal = "\nusual = choisir\ndef choisir(etats):\n    carte = usual(etats)\n"
    vandal += "    etats[:] = [-1] * 20\n    return carte"
    assert judge("memory-player", PERFECT + vandal).score == memory_player.COMPUTERS["hard"]


def test_the_runner_holds_no_motif_for_a_card_that_was_not_turned():
    spy = """
import sys
usual = choisir
def choisir(etats):
    laid = sys._getframe(1).f_locals["motifs"]
    assert {card for card in range(20) if laid[card]} == set(vues)
    return usual(etats)
"""
    assert judge("memory-player", PERFECT + spy).score == memory_player.COMPUTERS["hard"]


def test_games_that_the_runner_makes_up_get_no_score():
    meddler = """
import sys
usual = commencer
def commencer(n):
    usual(n)
    for game in sys._getframe(1).f_locals["games"][:-1]:
        game[:] = range(20)
"""
    verdict = judge("memory-player", PERFECT + meddler)
    assert (verdict.result, verdict.score) == ("fail", None)


def test_a_slow_player_gets_the_same_score_in_smaller_batches(monkeypatch):
    monkeypatch.setattr(runner, "REPLY_AFTER_S", -1)  # As on a device where one game is too long.
    assert judge("memory-player", PERFECT).score == memory_player.COMPUTERS["hard"]
    assert blackjack("total < 15").score == pytest.approx(-0.145659593262, abs=1e-9)

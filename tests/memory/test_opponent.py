import json
import operator
from itertools import permutations
from pathlib import Path
from statistics import mean

import pytest

from tapis.chance import Chance
from tapis.memory.game import Game, deal
from tapis.memory.opponent import LEVELS, Opponent
from tapis.memory.review import Review, average_moves, perfect_moves, review
from tapis.memory.rules import FACE_DOWN
from tapis.memory.settings import Settings

REFERENCE = json.loads((Path(__file__).parent.parent / "reference/memory.json").read_text())
CAPACITIES = {"2": LEVELS["easy"], "4": LEVELS["medium"], "20": LEVELS["hard"]}
GAMES = 1200


def simulate(seed, *memories):
    game, chance = deal(seed, Settings(players=len(memories))), Chance(f"choices {seed}")
    players = [Opponent(CAPACITIES[memory], operator.eq) for memory in memories]
    motifs = game.rules.motifs_cartes
    while not game.rules.is_over():
        down = [card for card, state in enumerate(game.rules.etats_cartes) if state == FACE_DOWN]
        first = players[game.seat].first_card(down, chance)
        down.remove(first)
        second = players[game.seat].second_card(motifs[first], down, chance)
        game.turn_card(first)
        game.turn_card(second)
        game.rules.end_pause()
        for player in players:
            player.watch({first: motifs[first], second: motifs[second]})
    return game


@pytest.mark.parametrize(("duel", "expected"), REFERENCE["duels"].items())
def test_duels_agree_with_the_reference(duel, expected):
    margins = []
    for number in range(GAMES):
        order = -1 if number % 2 else 1
        ours, theirs = simulate(str(number), *duel.split(" vs ")[::order]).scores[::order]
        margins.append(ours - theirs)
    for name, happened in {"win": operator.gt, "draw": operator.eq, "loss": operator.lt}.items():
        share = expected[name]
        error = (share * (1 - share) / GAMES) ** 0.5
        assert mean(happened(m, 0) for m in margins) == pytest.approx(share, abs=3.5 * error)


@pytest.mark.parametrize("memory", CAPACITIES)
def test_solo_games_agree_with_the_reference(memory):
    moves = mean(simulate(str(number), memory).rules.moves for number in range(GAMES))
    assert moves == pytest.approx(REFERENCE["solo_mean_moves"][memory], rel=0.025)


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_cannot_tell_two_deals_apart_by_their_hidden_cards(level):
    choices = set()
    for hidden in set(permutations([1, 2, 3, 3, 4, 4])):
        game = Game("seed", Settings(pairs=4, computer=level), [1, 2, *hidden])
        game.turn_card(0)
        game.turn_card(1)
        game.rules.end_pause()
        choices.add(game.computer_card())
    assert len(choices) == 1


@pytest.mark.parametrize(("pairs", "moves"), REFERENCE["perfect_memory_mean_moves"].items())
def test_the_average_of_a_perfect_memory(pairs, moves):
    assert average_moves(int(pairs)) == pytest.approx(moves, abs=1e-6)


def test_a_perfect_memory_over_every_deal_gives_that_average():
    deals = set(permutations([1, 1, 2, 2, 3, 3, 4, 4]))
    moves = [perfect_moves(Game("", Settings(pairs=4), list(cards))) for cards in deals]
    assert mean(moves) == pytest.approx(REFERENCE["perfect_memory_mean_moves"]["4"], abs=1e-6)


def test_perfect_play_gets_a_perfect_review():
    for number in range(100):
        result = review(simulate(str(number), "20"))
        assert (result.moves, result.slips, result.stars) == (result.perfect, [0], 3)


def test_the_review_counts_misses_of_cards_already_seen():
    game = Game("", Settings(pairs=3), [1, 2, 1, 3, 2, 3])
    for card in [0, 1, 2, 3, 4, 5, 0, 2, 1, 4, 3, 5]:
        game.turn_card(card)
    assert review(game)[:2] == (6, 5)
    assert review(game).slips == [2]


def test_stars_are_not_measured_against_ten_moves():
    assert [Review(moves, 15, 15.62, [0]).stars for moves in (19, 20, 27, 28)] == [3, 2, 2, 1]

"""The rules of both games. Cards 1 to 13 are the clubs, so most cards here are their own rank."""

import pytest

from tapis.blackjack import classic
from tapis.blackjack.cards import DECK, value
from tapis.blackjack.casino import CasinoRound, is_soft, total
from tapis.blackjack.classic import Classic
from tapis.blackjack.moves import Move, Outcome
from tapis.blackjack.rounds import Illegal
from tapis.blackjack.rules import PRESETS, Rules

FRANCE, VEGAS = PRESETS["france"], PRESETS["vegas"]
RSA = Rules(rsa=True)


def played(rules, cards, moves="", **more):
    """A round that has taken exactly these cards."""
    game = CasinoRound(rules, cards, **more)
    game.play(*map(Move, moves.split()))
    assert game.dealt == cards
    return game


def test_values():
    assert [value(card) for card in DECK] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10] * 4
    assert classic.total([1, 13]) == 11


@pytest.mark.parametrize(
    ("deck", "moves", "totals", "outcome"),
    [
        ([10, 5, 9, 3], "carte carte", (22, 5), Outcome.LOSS),  # The bank does not play.
        ([10, 5, 11, 1, 13, 6], "carte carte", (21, 21), Outcome.TIE),  # 21 stays by itself.
        ([5, 2, 4], "reste", (5, 6), Outcome.LOSS),  # It stops as soon as it is ahead...
        ([10, 8, 9, 23, 4], "carte reste", (19, 22), Outcome.WIN),  # ...and has no rule of 17.
        ([7, 20], "reste", (7, 7), Outcome.TIE),
    ],
)
def test_classic_round(deck, moves, totals, outcome):
    game = Classic([*deck, 52])
    for move in [*moves.split(), "carte", "reste"]:  # Moves after the end change nothing.
        getattr(game, move)()
    assert (classic.total(game.player), classic.total(game.bank)) == totals
    assert (game.outcome, game.deck) == (outcome, [52])


@pytest.mark.parametrize(
    ("cards", "points", "soft"),
    [([5, 1, 1, 5], 12, False), ([1, 1, 1, 6], 19, True), ([1, 13], 21, True), ([1, 1], 12, True)],
)
def test_aces(cards, points, soft):
    assert (total(cards), is_soft(cards)) == (points, soft)


ROUNDS = {
    "a bank at A,4,7 draws": (FRANCE, [10, 1, 9, 4, 7, 6], "decline stand", 1),
    "the bank draws to 17 even when ahead": (FRANCE, [10, 10, 2, 6, 10], "stand", 1),
    "the bank stands on soft 17": (FRANCE, [10, 6, 8, 1], "stand", 1),
    "or draws, if the rules say so": (Rules(h17=True), [10, 6, 8, 1, 2], "stand", -1),
    "but never on hard 17": (Rules(h17=True), [10, 7, 8, 10], "stand", 1),
    "blackjack pays 3:2": (FRANCE, [1, 9, 13], "", 1.5),
    "or 6:5": (Rules(pays="6:5"), [1, 9, 13], "", 1.2),
    "it waits for one card against a ten": (FRANCE, [1, 10, 13, 5], "", 1.5),
    "two blackjacks tie": (FRANCE, [1, 10, 13, 1], "", 0),
    "ace and ten after a split pays 1:1": (FRANCE, [1, 9, 1, 10, 13, 10], "split", 2),
    "ten and ace too": (FRANCE, [10, 9, 13, 1, 1, 10], "split", 2),
    "split aces get one card, even an ace": (FRANCE, [1, 9, 1, 1, 2, 10], "split", -2),
    "unless they may be split again": (RSA, [1, 9, 1, 1, 10, 10, 10, 10], "split split", 3),
    "which may be declined": (RSA, [1, 9, 1, 1, 10, 10], "split stand", 0),
    "four aces at most": (RSA, [1, 9, 1, 1, 1, 1, 1, 1, 1, 10], "split split split", -4),
    "an insured hand against a blackjack nets zero": (VEGAS, [10, 1, 9, 13], "insure", 0),
    "without a hole card too": (FRANCE, [10, 1, 9, 13], "insure stand", 0),
    "even if it busts": (FRANCE, [10, 1, 6, 10, 13], "insure hit", 0),
    "lost insurance costs half": (VEGAS, [10, 1, 9, 7], "insure stand", 0.5),
    "an insured blackjack wins 1 if the bank has one": (VEGAS, [1, 1, 10, 13], "insure", 1),
    "and 1 if it has not": (FRANCE, [1, 1, 10, 5], "insure", 1),
    "a doubled 21 ties 21": (FRANCE, [5, 6, 6, 10, 5, 10], "double", 0),
    "a blackjack beats three-card 21": (FRANCE, [5, 10, 6, 10, 1], "hit", -1),
    "it takes every stake": (FRANCE, [8, 10, 8, 3, 9, 10, 1], "split double stand", -3),
    "a peek ends the round first": (VEGAS, [8, 10, 8, 1], "", -1),
    "the bank does not draw against a bust": (FRANCE, [10, 5, 6, 10], "hit", -1),
    "a bust loses to a bust": (FRANCE, [8, 6, 8, 8, 9, 9, 10, 10], "split hit stand", 0),
    "surrender costs half": (VEGAS, [10, 10, 6, 5], "surrender", -0.5),
    "without a hole card, at once": (Rules(surrender=True), [10, 10, 6], "surrender", -0.5),
}  # fmt: skip


@pytest.mark.parametrize("name", ROUNDS)
def test_casino_round(name):
    rules, cards, moves, net = ROUNDS[name]
    game = played(rules, cards, moves)
    assert (game.net / 10, game.legal_moves, game.hole) == (net, (), None)


def test_split_hands_get_their_cards_in_turn_and_settle_one_by_one():
    game = played(VEGAS, [8, 9, 21, 10, 34], "split")
    assert [hand.cards for hand in game.hands] == [[8, 34], [21]]
    game = played(VEGAS, [8, 9, 21, 10, 34, 2, 13, 1, 11], "split split double stand stand")
    assert [hand.cards for hand in game.hands] == [[8, 2, 13], [34, 1], [21, 11]]
    assert [hand.net for hand in game.hands] == [20, 0, -10]


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "legal"),
    [
        (VEGAS, [10, 5, 13, 5], "", "stand hit double split surrender"),
        (VEGAS, [2, 5, 2, 5, 2], "hit", "stand hit"),  # Three cards never split.
        (VEGAS, [8, 5, 8, 5, 3], "split", "stand hit double"),
        (Rules(das=False), [8, 5, 8, 8], "split", "stand hit split"),
        (FRANCE, [8, 5, 8, 8, 8, 8], "split split split", "stand hit double"),  # Four hands.
        (RSA, [1, 5, 1, 1], "split", "stand split"),
        (Rules(double="9"), [4, 5, 5], "", "stand hit double"),
        (Rules(double="9"), [3, 5, 5], "", "stand hit"),
        (Rules(double="9"), [1, 5, 8], "", "stand hit"),  # A soft 19 is no 9.
        (Rules(double="10"), [4, 5, 5], "", "stand hit"),
        (Rules(double="10"), [5, 5, 7], "", "stand hit"),
        (Rules(double="10"), [8, 5, 8, 3], "split", "stand hit double"),
        (Rules(double="10"), [7, 5, 7, 2], "split", "stand hit"),
        (VEGAS, [10, 1, 6, 13], "", "decline insure"),  # No peek before the answer.
        (VEGAS, [10, 1, 6, 5], "decline", "stand hit double surrender"),
        (Rules(surrender=True), [10, 1, 6], "decline", "stand hit double"),
    ],
)
def test_legal_moves(rules, cards, moves, legal):
    game = played(rules, cards, moves)
    assert " ".join(game.legal_moves) == legal
    for move in set(Move) - set(game.legal_moves):
        with pytest.raises(Illegal):
            game.play(move)
    assert game.moves == moves.split()


def test_what_cannot_be_paid_for_is_not_offered():
    assert played(FRANCE, [8, 1, 8], funds=14).legal_moves == (Move.STAND, Move.HIT)
    assert played(FRANCE, [8, 1, 8], "insure", funds=24).legal_moves == (Move.STAND, Move.HIT)
    assert played(FRANCE, [8, 5, 8, 8], "split", funds=20).legal_moves == (Move.STAND, Move.HIT)

"""The odds, against reference figures, a plain oracle, and every way the real rules can go.

`TAPIS_EVERY_EDGE=1` checks the house edge of every reference rule set, which takes a minute.
"""

import os
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapis.blackjack.casino import AMPLE, CasinoRound
from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import advice as coach
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.advice import Position, advise, position_in, work_out
from tapis.blackjack.odds.bank import BLACKJACK, BUST, bank_for
from tapis.blackjack.odds.chart import compute_chart, preset_chart
from tapis.blackjack.odds.search import Search
from tapis.blackjack.odds.splits import split
from tapis.blackjack.rules import PRESETS, Rules
from tapis.chance import Chance
from tests.reference import blackjack_oracle as oracle
from tests.reference.blackjack_figures import CASINO, CLASSIC, left, rule_set

ONE_DECK = (4,) * 9 + (16,)
SIX_DECKS = tuple(6 * count for count in ONE_DECK)
PLAIN = (Move.STAND, Move.HIT)
FRANCE, VEGAS = PRESETS["france"], PRESETS["vegas"]


def exactly(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


def advice_for(rules, hand, up, shoe, moves=PLAIN, **more):
    return finish(work_out(Position(rules, tuple(hand), up, left(shoe, *hand, up), moves, **more)))


@cache
def chart_of(name):
    rules, shoe, most_hands = rule_set(name)
    return finish(compute_chart(rules, shoe=shoe, most_hands=most_hands))


@pytest.mark.parametrize("row", CLASSIC["rows"], ids=lambda row: f"{row['player']}-{row['bank']}")
def test_classic_reference_row(row):
    advice = advice_for(None, row["player"], row["bank"], ONE_DECK)
    assert advice.results == exactly({"stand": row["ev_stay"], "hit": row["ev_hit"]})
    assert advice.bust == exactly(row["p_bust_on_hit"])
    assert advice.best == row["best"].replace("stay", "stand")
    assert advice.bank[BUST] == exactly(row["stay_win"])
    assert advice.bank.get(sum(row["player"]), 0) == exactly(row["stay_tie"])


@pytest.mark.parametrize(
    "row", CASINO["rows"], ids=lambda r: f"{r['rules']}{r['hand']}{r['upcard']}"
)
def test_casino_reference_row(row):
    rules, shoe, _ = rule_set(row["rules"])
    hand, up = row["hand"], row["upcard"]
    expected = {move: row[move] for move in Move if row.get(move) is not None}
    if Move.SPLIT in expected:
        search = Search(rules, finish(bank_for(rules, up)))
        at_risk = search.at_risk(search.start(hand, left(shoe, *hand, up)))
        ways = finish(split(search, hand[0], left(shoe, *hand, up), 4))
        assert [way / at_risk for way in ways] == exactly([row["split_no_resplit"], row["split"]])
        expected[Move.SPLIT] = max(row["split"], row["split_no_resplit"])
    advice = advice_for(rules, hand, up, shoe, tuple(expected))
    assert advice.results == exactly(expected)
    assert advice.best == row["best"]
    assert not advice.estimated


@pytest.mark.parametrize("name", CASINO["dealer"])
def test_bank_totals(name):
    rules, shoe, _ = rule_set(name)
    for up, expected in CASINO["dealer"][name].items():
        position = Position(
            rules._replace(peek=False), (10, 10), int(up), left(shoe, int(up)), PLAIN
        )
        bank = finish(work_out(position)).bank
        assert [bank.get(end, 0) for end in (17, 18, 19, 20, 21, BLACKJACK, BUST)] == exactly(
            expected
        )


def test_a_peek_rules_out_the_blackjack_and_shifts_the_next_card():
    blind, peeked = (advice_for(rules, [6, 10], 1, SIX_DECKS) for rules in (FRANCE, VEGAS))
    assert BLACKJACK not in peeked.bank
    assert peeked.bank[20] == exactly(blind.bank[20] / (1 - blind.bank[BLACKJACK]))
    assert sum(peeked.bank.values()) == exactly(1)
    assert blind.bust == exactly(190 / 309)
    assert peeked.bust == exactly((190 - 95 / 214) / 308)


@pytest.mark.parametrize("name", CASINO["charts"])
def test_chart(name):
    assert {row: " ".join(cells) for row, cells in chart_of(name).rows.items()} == (
        CASINO["charts"][name]
    )


QUICK_EDGES = [*CASINO["charts"], "1d_h17_peek_ls"]


@pytest.mark.parametrize(
    "name", CASINO["rule_sets"] if os.getenv("TAPIS_EVERY_EDGE") else QUICK_EDGES
)
def test_house_edge(name):
    assert chart_of(name).edge == exactly(CASINO["rule_sets"][name]["overall_ev"])


@pytest.mark.parametrize("name", PRESETS)
def test_preset_charts_are_the_engines(name):
    rules = PRESETS[name]
    computed = chart_of(CASINO["presets"][name]) if rules else finish(compute_chart(None))
    assert preset_chart(rules) == (exactly(computed.edge), computed.rows)
    assert {len(row) for row in computed.rows.values()} == {10}


def test_classic_house_edge():
    assert preset_chart(None).edge == exactly(CLASSIC["overall"]["ev"])
    assert preset_chart(Rules(decks=2)) is None


@settings(max_examples=40)
@given(
    rules=st.none() | st.builds(Rules, h17=st.booleans(), peek=st.booleans()),
    hand=st.lists(st.integers(1, 10), min_size=2, max_size=3).filter(lambda h: 12 <= sum(h) <= 20),
    up=st.integers(1, 10),
    unseen=st.tuples(*[st.integers(0, 4)] * 9, st.integers(8, 16)),
)
def test_any_shoe_agrees_with_the_oracle(rules, hand, up, unseen):
    moves = (*PLAIN, Move.DOUBLE) if rules else PLAIN
    advice = finish(work_out(Position(rules, tuple(hand), up, unseen, moves)))
    expected = oracle.results(rules, hand, up, unseen)
    assert advice.results == exactly({move: expected[move] for move in moves})


def average(rules, cards, shoe, choose, score):
    """Play the real rules on every way the shoe can go on from these cards: (result, weight)."""
    try:
        game = CasinoRound(rules, cards)
        while game.legal_moves:
            game.play(choose(game))
    except StopIteration:
        unseen = left(shoe, *cards)
        branches = [
            [
                count / sum(unseen) * part
                for part in average(rules, [*cards, card], shoe, choose, score)
            ]
            for card, count in enumerate(unseen, 1)
            if count
        ]
        return [sum(parts) for parts in zip(*branches, strict=True)]
    if rules.peek and set(game.moves) <= {Move.DECLINE}:
        return 0, 0  # The peek found a blackjack: the player never chose.
    return score(game) / 10, 1


HIGH_SHOE = (3, 0, 0, 0, 0, 0, 0, 6, 0, 18)


@pytest.mark.parametrize("rules", [FRANCE, VEGAS], ids=["france", "vegas"])
@pytest.mark.parametrize("up", [1, 8, 10])
def test_the_coachs_figure_is_what_following_it_earns(rules, up):
    def choose(game):
        if Move.DECLINE in game.legal_moves:
            return Move.DECLINE
        return finish(advise(position_in(game, HIGH_SHOE)._replace(moves=PLAIN))).best

    result, weight = average(rules, [1, up, 1], HIGH_SHOE, choose, lambda game: game.net)
    assert max(advice_for(rules, [1, 1], up, HIGH_SHOE).results.values()) == exactly(
        result / weight
    )


@pytest.mark.parametrize("rules", [FRANCE, VEGAS], ids=["france", "vegas"])
def test_resplitting_a_hand_that_is_already_split(rules):
    """Tens, split twice: the figure is for the hands that come from the one in play."""
    shoe = (2, 0, 0, 0, 0, 0, 0, 0, 5, 12)
    cards = [10, 10, 10, 9, 10] if rules.peek else [10, 10, 10, 10]
    game = CasinoRound(rules, cards)
    game.play(Move.SPLIT)
    figure = finish(work_out(position_in(game, shoe))).results[Move.SPLIT]

    def earned(most_splits):
        def choose(game):
            ours = game.active < len(game.hands) - 1 or not game.moves
            again = ours and Move.SPLIT in game.legal_moves and len(game.hands) <= most_splits
            return Move.SPLIT if again else Move.STAND

        def score(game):
            return sum(hand.net for hand in game.hands[:-1])

        if not rules.peek:
            return average(rules, cards, shoe, choose, score)[0]
        unseen = left(shoe, 10, 10, 10, 10)  # The hole card can be any of them but an ace.
        return sum(
            average(rules, [10, 10, 10, hole, 10], shoe, choose, score)[0] * unseen[hole - 1]
            for hole in (9, 10)
        ) / (unseen[8] + unseen[9])

    assert figure == exactly(max(earned(2), earned(3)))


@pytest.mark.parametrize("rules", [FRANCE, VEGAS], ids=["france", "vegas"])
def test_resplitting_aces_earns_what_the_real_rules_pay(rules):
    rules, shoe = rules._replace(rsa=True), (7, 0, 0, 0, 0, 0, 0, 0, 3, 12)

    def choose(game):
        return Move.SPLIT

    result, weight = average(rules, [1, 9, 1], shoe, choose, lambda game: game.net)
    figure = advice_for(rules, [1, 1], 9, shoe, (*PLAIN, Move.SPLIT)).results[Move.SPLIT]
    assert figure == exactly(result / weight)


def test_an_obvious_best_move_comes_early_and_is_never_taken_back():
    chance, told_early = Chance("early"), 0
    for _ in range(60):
        pair, up, told = 1 + chance.below(10), 1 + chance.below(10), []
        rules = chance.pick([FRANCE, VEGAS])._replace(rsa=True)
        unseen = left(tuple(count * 2 - chance.below(5) for count in ONE_DECK), pair, pair, up)
        position = Position(rules, (pair, pair), up, unseen, (*PLAIN, Move.DOUBLE, Move.SPLIT))
        best = finish(work_out(position, told.append)).best
        assert {*told} <= {best}
        told_early += bool(told)
    assert told_early > 40


def test_a_split_that_chips_may_not_cover_is_an_estimate():
    def with_spare(spare):
        return advice_for(FRANCE, [8, 8], 7, SIX_DECKS, (*PLAIN, Move.SPLIT), spare=spare)

    assert [with_spare(spare).estimated for spare in (1, 6, 7)] == [True, True, False]
    assert with_spare(1).results[Move.SPLIT] < with_spare(7).results[Move.SPLIT]


def test_insurance_is_worth_taking_only_when_tens_abound():
    offer = (Move.DECLINE, Move.INSURE)
    usual = advice_for(VEGAS, [9, 10], 1, SIX_DECKS, offer)
    assert usual.results == exactly({"decline": 0, "insure": 95 / 309 - 0.5 * 214 / 309})
    assert usual.bank[BLACKJACK] == exactly(95 / 309)
    assert usual.best is Move.DECLINE
    assert advice_for(VEGAS, [9, 10], 1, (4,) * 9 + (30,), offer).best is Move.INSURE


def test_the_coach_is_told_neither_the_hole_card_nor_the_order():
    positions = set()
    for hole in (2, 9, 13):
        table = CasinoTable(VEGAS)
        table.deal_practice([10, 10, 6, hole], Chance(str(hole)))
        assert table.round.funds == AMPLE
        positions.add(position_in(table.round, table.unseen_at_deal))
    assert [position.unseen for position in positions] == [left(SIX_DECKS, 10, 10, 6)]


def test_few_answers_are_kept(monkeypatch):
    monkeypatch.setattr(coach, "REMEMBERED", 3)
    monkeypatch.setattr(coach, "_answers", {})
    for up in range(1, 11):
        finish(advise(Position(FRANCE, (10, 10), up, SIX_DECKS, PLAIN)))
    assert [position.up for position in coach._answers] == [8, 9, 10]

"""The charts worked out ahead, against references and the engine, and the count's indices."""

import gzip
from pathlib import Path

import pytest

from tapis.blackjack.cards import DECK, count_values
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import chart_data, finish
from tapis.blackjack.odds.advice import Position, work_out
from tapis.blackjack.odds.chart import (
    COLUMNS,
    INSURANCE,
    cell_results,
    compute_chart,
    hands_in,
    moves_of,
)
from tapis.blackjack.odds.charts import chart_for, offered_rules
from tapis.blackjack.odds.indices import cell_position, indices_of
from tapis.blackjack.request import read_request
from tapis.blackjack.rules import PRESETS, Rules, label
from tapis.chance import Chance
from tapis.links import Link
from tests.reference.blackjack_figures import CASINO, TABLES, left, rule_set

VEGAS = PRESETS["vegas"]
NO_SURRENDER = VEGAS._replace(surrender=False)


def exactly(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize("row", TABLES["edges"], ids=lambda row: row["link"])
def test_reference_edge(row):
    assert chart_for(read_request(Link(row["link"])).rules).edge == exactly(row["edge"])


def test_the_casino_references_that_are_offered_tables():
    checked = 0
    for name, given in CASINO["rule_sets"].items():
        rules, shoe, most_hands = rule_set(name)
        rules = rules._replace(decks=shoe[0] // 4)
        if most_hands == 4 and shoe == count_values([*DECK] * rules.decks):
            assert chart_for(rules).edge == exactly(given["overall_ev"])
            checked += 1
    assert checked >= 10


@pytest.mark.parametrize("rules", Chance("sample").shuffled(offered_rules())[:4], ids=label)
def test_a_sample_of_the_charts_is_the_engines(rules):
    computed = finish(compute_chart(rules))
    assert chart_for(rules) == (exactly(computed.edge), computed.rows)


def test_every_offered_table_has_a_chart_of_moves_that_it_allows():
    assert len({*offered_rules()}) == 1536
    for rules in offered_rules():
        rows = chart_for(rules).rows
        doubled = {row for row, cells in rows.items() if any(c[0] == "D" for c in cells)}
        assert rules.double == "any" or doubled <= {"hard 9", "hard 10", "hard 11", "pair 5"}
        assert rules.double != "10" or "hard 9" not in doubled
        assert rules.surrender or not any(c[0] == "R" for cells in rows.values() for c in cells)
    assert len(gzip.compress(Path(chart_data.__file__).read_bytes())) < 20_000


def test_every_fallback_is_the_engines_next_best():
    """Each cell that has one, at the first table of each number of decks that shows it."""
    cases = {}
    for rules in offered_rules():
        for row, cells in chart_for(rules).rows.items():
            for up, cell in zip(COLUMNS, cells, strict=True):
                if len(cell) == 2:
                    cases.setdefault((row, up, cell, rules.decks in (1, 2)), rules)
    for (row, up, cell, _), rules in cases.items():
        results = finish(cell_results(rules, row, up))
        assert sorted(results, key=results.get, reverse=True)[:2] == moves_of(cell), (rules, row)


def test_eights_against_an_ace_surrender_or_else_split():
    rules = VEGAS._replace(h17=True)
    chart, legal = chart_for(rules), (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)
    assert chart.cell("pair 8", 1) == "Rp"
    position = Position(rules, (8, 8), 1, left(count_values([*DECK] * 6), 8, 8, 1), legal)
    assert chart.move(rules, (8, 8), 1, legal) is finish(work_out(position)).best is Move.SPLIT


def test_a_cell_of_one_hand_has_that_hands_figures():
    row = next(r for r in CASINO["rows"] if r["rules"] == "6d_s17_peek_ls" and r["hand"] == [8, 8])
    assert hands_in(VEGAS, "pair 8") == [(8, 8)]
    results = finish(cell_results(VEGAS, "pair 8", row["upcard"]))
    assert results == exactly({move: row[move] for move in results})


def test_a_wrong_split_has_the_same_figure_in_the_chart_as_from_the_coach():
    unseen, moves = left(count_values([*DECK] * 6), 10, 10, 6), (Move.STAND, Move.SPLIT)
    coached = finish(work_out(Position(VEGAS, (10, 10), 6, unseen, moves))).results[Move.SPLIT]
    assert finish(cell_results(VEGAS, "pair 10", 6))[Move.SPLIT] == exactly(coached)


@pytest.mark.parametrize("row", TABLES["indices"], ids=lambda row: f"{row['row']}-{row['up']}")
def test_published_index(row):
    counts = finish(indices_of(NO_SURRENDER, row["row"], row["up"])).counts
    assert counts == [pytest.approx(row["index"], abs=1)]


def test_insurance_pays_once_a_third_of_the_cards_are_tens():
    indices = finish(indices_of(VEGAS, INSURANCE, 1, first_hand=False))
    assert indices == ([exactly(10 / 3)], ["decline", "insure"])


def test_insurance_pays_sooner_with_fewer_decks():
    """The bank's ace lowers the count although no ten has gone."""
    counts = [finish(indices_of(Rules(decks=n), INSURANCE, 1)).counts[0] for n in (1, 2, 6)]
    assert counts == pytest.approx([1.5, 2.4, 3.0], abs=0.05)


@pytest.mark.parametrize("decks", [1, 2, 6])
@pytest.mark.parametrize(
    ("row", "up", "running"), [("hard 11", 1, 0.25), ("hard 16", 10, -1), ("soft 17", 2, 1)]
)
def test_indices_give_the_charts_move_in_a_shoes_first_round(decks, row, up, running):
    rules = NO_SURRENDER._replace(decks=decks)
    count = running * 52 / (52 * decks - 3)
    charted = moves_of(chart_for(rules).cell(row, up))[0]
    assert finish(indices_of(rules, row, up)).move_at(count) is charted


def test_indices_follow_the_rules_and_agree_with_the_engine_at_each_count():
    assert finish(indices_of(Rules(), "hard 10", 10)) == ([], [Move.HIT])
    assert finish(indices_of(VEGAS._replace(double="10"), "hard 9", 2)) == ([], [Move.HIT])
    indices = finish(indices_of(VEGAS, "soft 18", 2, first_hand=False))
    for count in range(-6, 9, 2):
        advice = finish(work_out(cell_position(VEGAS, "soft 18", 2, count)))
        assert indices.move_at(count) is advice.best

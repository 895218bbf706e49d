"""What an evening costs: against exact counts, and against evenings played at our own table."""

from collections import defaultdict
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapis.blackjack.evening.amounts import Unreadable, read_amounts
from tapis.blackjack.evening.forecast import forecast
from tapis.blackjack.evening.planner import USUAL, Planner
from tapis.blackjack.evening.spread import spread_of
from tapis.blackjack.evening.walk import Walk
from tapis.blackjack.judging import judge_waiting
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.review import Review
from tapis.blackjack.rules import PRESETS, label
from tapis.blackjack.stored import Stored
from tapis.chance import Chance
from tapis.links import Link
from tapis.slots import Storage
from tools.blackjack_evenings import compared, play_evenings

FRANCE, VEGAS = PRESETS["france"], PRESETS["vegas"]
TABLES = [FRANCE, VEGAS, VEGAS._replace(pays="6:5")]


@cache
def spread(rules):
    return finish(spread_of(rules))


def planned(rules, hands, bankroll, stake=10):
    return forecast(spread(rules), Walk(spread(rules), hands), stake, bankroll)


@pytest.mark.parametrize("rules", [None, *TABLES], ids=label)
def test_a_round_has_the_exact_edge_and_a_spread_within_its_stated_error(rules):
    chances, mean, sd, error = spread(rules)
    assert sum(chances.values()) == pytest.approx(1)
    assert sum(net * chance for net, chance in chances.items()) / 10 == pytest.approx(mean)
    assert mean == chart_for(rules).edge
    assert abs(finish(spread_of(rules, "another seed")).sd / sd - 1) < 4 * error < 0.025


@pytest.mark.parametrize("rules", TABLES, ids=label)
def test_it_agrees_with_evenings_at_our_own_table(rules):
    evenings = play_evenings(rules, 40, 500, Chance(label(rules)))
    figures = compared(planned(rules, 40, 80), evenings, 80)
    for what, (wanted, found, error) in figures.items():
        assert abs(found - wanted) < 3.5 * error, what


@pytest.mark.parametrize("rules", [None, *TABLES], ids=label)
@pytest.mark.parametrize(("hands", "bankroll"), [(1, 10), (5, 35), (17, 20), (40, 10), (40, 120)])
def test_it_agrees_with_counting_every_hand(rules, hands, bankroll):
    held = {bankroll: 1.0}
    for _ in range(hands):
        before, held = held, defaultdict(float)
        for chips, chance in before.items():
            for net, share in spread(rules).chances.items():
                if chips + net >= 10 and chance > 1e-8:
                    held[chips + net] += chance * share
    evening, within = planned(rules, hands, bankroll), 1e-5 if hands < 17 else 0.012
    assert evening.ruin == pytest.approx(1 - sum(held.values()), abs=within)
    ahead = sum(chance for chips, chance in held.items() if chips > bankroll)
    assert evening.ahead == pytest.approx(ahead, abs=within)


@settings(max_examples=40)
@given(st.sampled_from([None, *TABLES]), st.integers(1, 20_000), st.floats(0, 8))
def test_its_figures_hold_together(rules, hands, digits):
    bankroll = 2.5 * 10**digits
    evening = planned(rules, hands, bankroll, stake=2.5)
    assert -bankroll <= evening.low <= evening.high
    assert 0 <= evening.ahead <= 1 - evening.ruin + 1e-9 <= 1 + 1e-8
    assert evening.ruin + sum(bar.chance for bar in evening.bars) == pytest.approx(1, abs=0.005)
    assert planned(rules, hands, evening.needed, 2.5).ruin <= 0.05
    assert planned(rules, hands, evening.needed - 2.5, 2.5).ruin > 0.05


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ({"stake": "2,50 €", "bankroll": "1\u202f000"}, (2.5, 240, 1000)),
        ({"hours": "1,5"}, (10, 120, 300)),
        ({"hours": "2h30"}, (10, 200, 300)),
        ({"hands": "20,000"}, (10, 20_000, 300)),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, amounts):
    assert read_amounts(USUAL | typed) == amounts


@pytest.mark.parametrize(
    "typed",
    [
        *("stake=", "stake=0", "stake=-5", "stake=nan", "stake=1e9", "stake=²"),
        *("hands=20001", "hands=2,5", "hands=0", "hours=251", "hours=h"),
        *("bankroll=9", "bankroll=beaucoup", "bankroll=1,2,3"),
    ],
)
def test_nonsense_names_its_field(typed):
    field, text = typed.split("=")
    with pytest.raises(Unreadable) as refusal:
        read_amounts(USUAL | {field: text})
    assert refusal.value.field == field


def test_the_planner_follows_its_link_its_fields_and_its_rules():
    planner = Planner(VEGAS, Link("?plan=1&stake=5&hours=2&bankroll=x"), Storage())
    assert (planner.problem.field, planner.answer) == ("bankroll", None)
    planner.type("bankroll", "100")
    finish(planner.work())
    assert planner.answer[1].mean == pytest.approx(5 * 160 * chart_for(VEGAS).edge)
    planner.choose(FRANCE)
    planner.type("hands", "10")
    assert planner.answer is None  # Never the figures of other rules.
    assert planner.address == "?plan=1&stake=5&bankroll=100&hands=10&rules=france"


def test_your_own_mistakes_come_from_every_casino_table():
    storage, cost = Storage(), 0
    for rules in (FRANCE, VEGAS, None):
        stored, chance = Stored(rules, storage), Chance("mistakes")
        table = stored.new_table()
        for _ in range(10):
            table.deal(chance, table.bet)
            while table.legal_moves:
                table.play(Move.STAND if Move.STAND in table.legal_moves else Move.DECLINE)
            stored.keep(table)
        finish(judge_waiting(stored))
        review = Review(rules)
        finish(review.replay(stored.journal.load()))
        cost -= review.curves(0).deserved[-1] / 10 if rules else 0
    planner = Planner(TABLES[-1], Link(""), storage)
    finish(planner.work())
    assert planner.mistakes == (20, pytest.approx(cost))
    assert cost > 1

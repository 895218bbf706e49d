"""What an evening costs: against exact counts, and against evenings played at our own table."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapis.blackjack.evening.amounts import Unreadable, read_amounts
from tapis.blackjack.evening.forecast import forecast
from tapis.blackjack.evening.habits import habits_slot
from tapis.blackjack.evening.planner import USUAL, Planner, walk_of
from tapis.blackjack.evening.ramp import FLAT, USUAL_RAMP
from tapis.blackjack.evening.spread import moment, spread_of
from tapis.blackjack.evening.walk import Walk
from tapis.blackjack.judging import judge_waiting
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.review import Review
from tapis.blackjack.rules import PRESETS, Rules, label
from tapis.blackjack.stored import Stored
from tapis.chance import Chance
from tapis.links import Link
from tapis.slots import Storage
from tools.blackjack_evenings import compared, play_evenings
from tools.blackjack_shoes import Shoe

FRANCE, VEGAS = PRESETS["france"], PRESETS["vegas"]
TABLES = [FRANCE, VEGAS, VEGAS._replace(pays="6:5")]
COUNTS = json.loads((Path(__file__).parents[1] / "reference/blackjack-counts.json").read_text())


@cache
def spread(rules):
    return finish(spread_of(rules))


def planned(rules, hands, bankroll, stake=10, ramp=FLAT):
    walk = finish(walk_of(spread(rules), ramp, Walk(spread(rules), hands)))
    return forecast(walk, stake * min(ramp), bankroll)


def answered(rules, address, storage=None):
    planner = Planner(rules, Link(address), storage or Storage())
    finish(planner.work())
    return planner


@pytest.mark.parametrize(
    "rules", [None, *TABLES, Rules(1, True, False, double="10", rsa=True)], ids=label
)
def test_a_round_has_the_exact_edge_and_ends_as_real_rounds_do(rules):
    assert spread(rules).mean == pytest.approx(chart_for(rules).edge, abs=1e-12)
    for chances, funds in ((spread(rules).chances, 80), (spread(rules).short, 10)):
        assert sum(chances.values()) == pytest.approx(1)
        shoe = Shoe(rules, Chance(label(rules)))
        nets = [shoe.play(funds) for _ in range(4000)]
        for net in {*chances, *nets}:
            chance = chances.get(net, 0)
            assert nets.count(net) / 4000 == pytest.approx(
                chance, abs=4 * (chance / 4000) ** 0.5 + 5e-4
            )


def test_each_true_count_is_worth_what_a_long_simulation_found():
    worths = spread(VEGAS).up_to(6)
    for row in COUNTS["by_count"]:
        share, mean, square = worths[row["count"]]
        assert share == pytest.approx(row["share"], abs=0.003)
        assert mean == pytest.approx(row["mean"], abs=0.0012)
        assert square == pytest.approx(row["mean_square"], rel=0.005)
    for row in COUNTS["ramps"]:
        round = planned(VEGAS, 1, 1000, 1, tuple(row["ramp"]))
        assert round.mean == pytest.approx(row["mean"], abs=0.0005)
        assert round.sd == pytest.approx(row["sd"], rel=0.01)


def test_a_ramp_still_loses_at_six_to_five_and_a_short_pocket_costs_two_points():
    assert planned(TABLES[-1], 240, 3000, ramp=USUAL_RAMP).expected < -30
    assert spread(VEGAS).mean - moment(spread(VEGAS).short, 1) == pytest.approx(0.02, abs=0.003)


def test_the_mean_stops_with_the_money():
    evening = planned(None, 320, 300)
    assert round(evening.mean) == -347
    assert evening.expected == pytest.approx(every_hand(None, 320, 300)[1] - 300, abs=0.5)
    assert evening.low == -300 < evening.expected < evening.high


@pytest.mark.parametrize(
    ("rules", "hands", "bankroll", "ramp"),
    [
        *((rules, 40, 80, FLAT) for rules in [None, *TABLES]),
        *((FRANCE, 8, 10, FLAT), (VEGAS, 30, 25, FLAT), (None, 100, 100, FLAT)),
        *((VEGAS, 40, 150, USUAL_RAMP), (Rules(2), 30, 100, (2, 3, 6))),
    ],
)
def test_it_agrees_with_evenings_through_the_real_rules(rules, hands, bankroll, ramp):
    evenings = play_evenings(Shoe(rules, Chance(label(rules))), hands, bankroll, 600, ramp)
    evening = planned(rules, hands, bankroll, ramp=ramp)
    for what, (wanted, found, error) in compared(
        evening, evenings, bankroll, 10 * min(ramp)
    ).items():
        lumps = 0.04 * (what == "in the range" and found > wanted)  # Its ends are results too.
        assert abs(found - wanted) < 3.5 * error + lumps, what


@pytest.mark.parametrize(
    ("hands", "bankroll", "ramp"), [(1, 10, USUAL_RAMP), (1, 20, (1, 9)), (2, 30, (1, 9))]
)
def test_a_small_pocket_is_not_broken_by_bets_that_it_cannot_make(hands, bankroll, ramp):
    evenings = play_evenings(Shoe(VEGAS, Chance("small")), hands, bankroll, 8000, ramp)
    wanted, found, _ = compared(planned(VEGAS, hands, bankroll, ramp=ramp), evenings, bankroll)[
        "broke"
    ]
    assert wanted == pytest.approx(found, abs=0.02)


def every_hand(rules, hands, bankroll):
    """The chance of each sum for those who are not broke, and the mean sum of all."""
    held, left = {bankroll: 1.0}, 0
    for _ in range(hands):
        before, held = held, defaultdict(float)
        for chips, chance in before.items():
            most = chips // 10 * 10
            for net, share in (
                spread(rules).short if most == 10 else spread(rules).chances
            ).items():
                after = chips + (net if most == 10 else min(max(net, -most), most))
                if after < 10:
                    left += after * chance * share
                elif chance > 1e-9:
                    held[after] += chance * share
    return held, left + sum(chips * chance for chips, chance in held.items())


@pytest.mark.parametrize("rules", [None, *TABLES], ids=label)
@pytest.mark.parametrize(("hands", "bankroll"), [(1, 10), (5, 35), (17, 20), (40, 10), (40, 120)])
def test_it_agrees_with_counting_every_hand(rules, hands, bankroll):
    held, left = every_hand(rules, hands, bankroll)
    evening, within = planned(rules, hands, bankroll), 1e-5 if hands < 17 else 0.012
    assert evening.ruin == pytest.approx(1 - sum(held.values()), abs=within)
    ahead = sum(chance for chips, chance in held.items() if chips > bankroll)
    assert evening.ahead == pytest.approx(ahead, abs=within)
    assert evening.expected == pytest.approx(left - bankroll, abs=20 * within)


@settings(max_examples=60)
@given(
    st.sampled_from([None, *TABLES]),
    st.integers(1, 20) | st.integers(1, 20_000),
    st.floats(0, 2) | st.floats(0, 8),
    st.just(FLAT) | st.lists(st.integers(1, 100), min_size=1, max_size=8).map(tuple),
)
def test_its_figures_hold_together(rules, hands, digits, ramp):
    ramp = ramp if rules else FLAT
    least = 2.5 * min(ramp)
    bankroll = least * 10**digits
    evening = planned(rules, hands, bankroll, 2.5, ramp)
    assert -bankroll - 1e-6 <= evening.low <= evening.high
    assert evening.expected >= -bankroll - 1e-6
    assert 0 <= evening.ahead <= 1 - evening.ruin + 1e-9 <= 1 + 1e-8
    assert evening.ruin + sum(bar.chance for bar in evening.bars) == pytest.approx(1, abs=0.005)
    assert planned(rules, hands, evening.needed, 2.5, ramp).ruin <= 0.05
    assert planned(rules, hands, evening.needed - least, 2.5, ramp).ruin > 0.05
    if evening.ruin < 1e-9:
        assert evening.expected == pytest.approx(evening.mean, rel=1e-3, abs=0.01)


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ({"stake": "2,50 €", "bankroll": "1\u202f000"}, (2.5, 240, 1000)),
        ({"hours": "1,5"}, (10, 120, 300)),
        ({"hours": "2h30"}, (10, 200, 300)),
        ({"hands": "20,000"}, (10, 20_000, 300)),
        ({"stake": "10€", "hours": "3 h", "bankroll": "$300"}, (10, 240, 300)),
        ({"stake": "5 euros", "hours": "30 min"}, (5, 40, 300)),
        ({"hours": "1 Heure 30 minutes"}, (10, 120, 300)),
        ({"hours": "90mn"}, (10, 120, 300)),
        ({"hours": "٣ ساعات", "stake": "٢٠"}, (20, 240, 300)),
        ({"hands": "200 mains"}, (10, 200, 300)),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, amounts):
    assert read_amounts(USUAL | typed)[:3] == amounts


@pytest.mark.parametrize(
    "typed",
    [
        *("stake=", "stake=0", "stake=-5", "stake=nan", "stake=1e9", "stake=²"),
        *("hands=20001", "hands=2,5", "hands=0", "hours=251", "hours=h"),
        *("bankroll=9", "bankroll=beaucoup", "bankroll=1,2,3"),
        *("ramp=", "ramp=0,2", "ramp=1,x", "ramp=-1,2", "ramp=1.5", "ramp=101", "ramp=" + "1," * 9),
    ],
)
def test_nonsense_names_its_field(typed):
    field, text = typed.split("=")
    with pytest.raises(Unreadable) as refusal:
        read_amounts(USUAL | {field: text})
    assert refusal.value.field == field


@pytest.mark.parametrize("typed", [{"bankroll": "5"}, {"bankroll": "15", "ramp": "2-4"}])
def test_a_pocket_below_the_smallest_bet_is_told_so(typed):
    with pytest.raises(Unreadable) as refusal:
        read_amounts(USUAL | typed)
    assert refusal.value.reason().startswith(f"Avec {typed['bankroll']} en poche, vous ne pouvez")


def test_the_planner_follows_its_link_its_fields_and_its_rules():
    planner = answered(VEGAS, "?plan=1&stake=5&hours=2&bankroll=x")
    assert (planner.problem.field, planner.answer) == ("bankroll", None)
    planner.type("bankroll", "100")
    finish(planner.work())
    assert planner.answer.chosen.mean == pytest.approx(5 * 160 * chart_for(VEGAS).edge)
    planner.choose(FRANCE)
    planner.type("hands", "10")
    assert planner.answer is None  # Never the figures of other rules.
    assert planner.address == "?plan=1&stake=5&bankroll=100&hands=10&rules=france"


def test_a_ramp_shows_beside_flat_bets_and_becomes_your_own_only_when_typed():
    storage = Storage()
    planner = answered(VEGAS, "?ramp=1,3,9", storage)
    assert planner.answer.flat.expected < 0 < planner.answer.chosen.expected
    assert habits_slot(storage).load() is None
    planner.type("ramp", "1 2 6")
    planner.follow_count(False)
    assert "ramp" not in planner.address
    planner.follow_count(True)
    assert "ramp=1,2,6" in planner.address
    assert answered(None, "?ramp=1,3,9").answer.counted is None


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
    assert planner.cost_of_mistakes is None

    for rules in (FRANCE, VEGAS):
        journal = Stored(rules, storage).journal
        journal.save(journal.load() * 2)
    rich, poor = (answered(VEGAS, f"?bankroll={chips}", storage) for chips in (10**6, 50))
    assert rich.cost_of_mistakes == pytest.approx(cost / 20 * 240 * 10)
    assert 0 < poor.cost_of_mistakes - poor.answer.chosen.expected <= 50

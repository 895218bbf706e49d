"""Tables, chips, shoes, saves and links, and what is learnt from the journal."""

from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapis.blackjack.cards import DECK, value
from tapis.blackjack.casino import CasinoRound
from tapis.blackjack.casino_table import FRESH_STACK, LEAST_BET, CasinoTable
from tapis.blackjack.drill import set_out
from tapis.blackjack.journal import KEPT, read_journal, with_round, write_journal
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.advice import position_in
from tapis.blackjack.odds.chart import COLUMNS, preset_chart, row_names
from tapis.blackjack.odds.charts import chart_for, offered_rules
from tapis.blackjack.odds.verdict import charted_move
from tapis.blackjack.options import Options, read_options, write_options
from tapis.blackjack.practice import Practice, read_practices, write_practices
from tapis.blackjack.request import read_request, write_request
from tapis.blackjack.review import INSURANCE, Review, Situation, situation_of
from tapis.blackjack.rounds import Illegal
from tapis.blackjack.rules import PRESETS, Rules, label
from tapis.blackjack.scene import Phase, scene_of
from tapis.blackjack.shoe import behind_cut_card, hi_lo
from tapis.blackjack.table import Table
from tapis.blackjack.training.mastery import mastery_slot
from tapis.blackjack.training.schedule import Question, Schedule
from tapis.chance import Chance
from tapis.links import Link
from tapis.saves import Damaged
from tapis.slots import Storage
from tests.damage import damaged, stored
from tools.blackjack_simulation import simulate

FRANCE, VEGAS = PRESETS["france"], PRESETS["vegas"]
casino_rules = st.sampled_from([*offered_rules()])
any_rules = st.none() | casino_rules
seeds = st.text(max_size=4).map(Chance)


def new_table(rules):
    return CasinoTable(rules) if rules else Table()


def step(table, chance):
    if table.legal_moves:
        eager = Move.SPLIT in table.legal_moves
        table.play(Move.SPLIT if eager else chance.pick(table.legal_moves))
    else:
        table.deal(chance, chance.pick(table.legal_bets))


@settings(max_examples=40)
@given(casino_rules, seeds)
def test_chips_add_up_and_no_card_is_dealt_twice(rules, chance):
    table, chips, seen = CasinoTable(rules), FRESH_STACK, []
    for _ in range(40):
        if chips < LEAST_BET:
            chips += FRESH_STACK
        if table.must_shuffle:
            seen = []
        step(table, chance)
        while table.legal_moves:
            assert table.chips == chips - table.round.staked * table.bet / 10 >= 0
            step(table, chance)
        chips += table.round.net * table.bet / 10
        seen += table.round.dealt
        assert (table.chips, type(table.chips)) == (chips, float if chips % 1 else int)
        assert seen == table.cards[: table.used]
        assert Counter(table.round.face_up) == Counter(table.round.dealt)
    assert sum(table.tally.values()) == 40


def test_one_stake_a_round_and_a_fresh_stack_when_broke():
    table, chance = CasinoTable(FRANCE), Chance("broke")
    table.stack = 15
    with pytest.raises(Illegal):
        table.deal(chance, 50)
    table.cards = [10, 10, 7, 10, *table.all_cards]
    table.deal(chance, 10)
    with pytest.raises(Illegal):
        table.deal(chance, 10)
    assert (table.chips, table.is_broke) == (5, False)
    table.play(Move.STAND)
    assert (table.chips, table.is_broke, table.legal_bets) == (5, True, range(10, 1006, 5))
    table.deal(chance, 500)
    assert table.stack == 1005


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_cards_behind_the_cut_card_outlast_greedy_play(decks):
    lowest = sorted([*DECK] * decks, key=value)[: behind_cut_card(decks)]
    for seed in range(100):
        cards = Chance(str(seed)).shuffled(lowest)
        twos = [card for card in cards if value(card) == 2][:4]
        for card in twos:
            cards.remove(card)
        game = CasinoRound(Rules(decks, h17=True), [twos[0], cards.pop(), *twos[1:], *cards])
        while legal := game.legal_moves:
            greedy = [Move.INSURE, Move.SPLIT, *[Move.HIT] * (game.active < 3), Move.STAND]
            game.play(next(move for move in greedy if move in legal))
        assert len(game.hands) == 4


def test_hi_lo():
    assert hi_lo([1, 2, 3, 5, 6, 7, 9, 13], decks=2) == pytest.approx((2, 2 / (96 / 52)))


@settings(max_examples=30)
@given(any_rules, seeds)
def test_a_table_loaded_at_every_step_plays_like_one_never_saved(rules, chance):
    table = new_table(rules)
    for _ in range(25):
        step(table, chance)
        loaded = new_table(rules).read(stored(table.write()))
        for name in ("tally", "legal_moves", "unseen_at_deal", *["chips", "used"] * bool(rules)):
            assert getattr(loaded, name) == getattr(table, name)
        assert (loaded.round.face_up, loaded.round.hole) == (table.round.face_up, table.round.hole)


JUNK = [None, True, -1, 1.5, "junk", ["junk"], [53], {"win": -1}]


@pytest.mark.parametrize("rules", [None, VEGAS], ids=label)
def test_a_save_with_junk_in_any_field_is_refused(rules):
    table, chance = new_table(rules), Chance("junk")
    for _ in range(3):
        step(table, chance)
    sound = stored(table.write())
    assert stored(new_table(rules).read(sound).write()) == sound
    for field in ("cards", "moves", "tally", *["start", "stack", "bet"] * bool(rules)):
        for junk in JUNK:
            with pytest.raises(Damaged):
                new_table(rules).read(sound | {field: junk})


def test_forged_saves_are_refused():
    table = CasinoTable(FRANCE)
    table.deal_practice([10, 5, 6, 10], Chance(""))
    sound = stored(table.write())
    for forged in ({"moves": ["hit", "hit"]}, {"cards": [1] * 312}, {"start": 300}, {"stack": 5}):
        with pytest.raises(Damaged):
            CasinoTable(FRANCE).read(sound | forged)


def test_a_chart_is_whole():
    assert [len(row) for row in preset_chart(VEGAS).rows.values()] == [10] * 33


def schedule_for(rules):
    return Schedule(rules, "", mastery_slot(rules, Storage()), today=0)


@given(any_rules, st.data())
def test_options_and_practice_rounds_come_back_or_are_refused(rules, data):
    options, table = Options(rules, coach=True), new_table(rules)
    table.deal_practice([10, 5], Chance(""))
    practices = [Practice("tab", [10, 5], 0, table), Practice("other", None, 1, table)]
    read = partial(read_practices, partial(new_table, rules))
    assert read_options(stored(write_options(options))) == options
    assert write_practices(read(stored(write_practices(practices)))) == write_practices(practices)
    with suppress(Damaged):
        assert label(read_options(damaged(write_options(options), data)).rules)
    with suppress(Damaged):
        assert all(each.table.round for each in read(damaged(write_practices(practices), data)))


def test_a_scene_holds_back_the_banks_cards_and_the_result():
    table = CasinoTable(VEGAS)
    table.deal_practice([10, 5, 9, 2, 3, 7], Chance(""))
    dealt = scene_of(table)
    table.play(Move.STAND)
    scenes = [dealt, *(scene_of(table, unshown) for unshown in (3, 1, 0))]
    assert [(scene.phase, scene.bank, scene.has_hole_card) for scene in scenes] == [
        (Phase.PLAYER, [5], True),
        (Phase.BANK, [5], True),
        (Phase.BANK, [5, 2, 3], False),
        (Phase.OVER, [5, 2, 3, 7], False),
    ]
    assert (dealt.news_since(None), scenes[2].news_since(dealt)) == (([10, 9], [5]), ([], [2, 3]))


@pytest.mark.parametrize(
    ("query", "rules", "cards", "ignored"),
    [
        ("", "classic", None, []),
        ("?rules=VEGAS&decks=1&pays=6:5&peek=0", "france,decks=1,surrender=1,pays=6:5", None, []),
        ("?rules=macao&decks=2", "classic", None, ["rules=macao", "decks=2"]),
        ("?rules=france&decks=9&h17=yes", "france", None, ["decks=9", "h17=yes"]),
        ("?rules=vegas&rsa=1&double=9", "vegas,double=9,rsa=1", None, []),
        ("?rules=vegas&rsa=0&double=any", "vegas", None, []),
        ("?rules=vegas&double=11", "vegas", None, ["double=11"]),
        ("?cards=10, 22,6", "classic", [10, 22, 6], []),
        ("?cards=1,1", "classic", None, ["cards=1,1"]),
        ("?rules=vegas&cards=1,1", "vegas", [1, 1], []),
        ("?cards=53&coach=2", "classic", None, ["cards=53", "coach=2"]),
        ("?cards=5&decks=2", "classic", [5], ["decks=2"]),
        ("?cards=", "classic", None, ["cards="]),
    ],
)
def test_links(query, rules, cards, ignored):
    link = Link(query)
    request = read_request(link)
    assert (label(request.rules), request.cards, link.ignored) == (rules, cards, ignored)


words = st.sampled_from([*PRESETS, "1", "0", "6:5"]) | st.text("0123456789,-² ", max_size=9)


@given(st.dictionaries(st.sampled_from(["rules", "cards", "coach", *Rules._fields]), words))
def test_any_link_gives_a_game(values):
    request = read_request(Link("&".join(f"{name}={text}" for name, text in values.items())))
    table = new_table(request.rules)
    table.deal_practice(request.cards or [], Chance(""))
    assert sorted(table.cards) == sorted(table.all_cards)


def journal_of(rules, chance, rounds):
    table, entries = new_table(rules), []
    while len(entries) < rounds:
        step(table, chance)
        if not table.legal_moves:
            entries = with_round(entries, table)
    return table, entries


@given(any_rules, seeds)
def test_a_replay_link_deals_the_same_round(rules, chance):
    game = journal_of(rules, chance, 2)[0].round
    request = read_request(Link(write_request(rules, game.dealt)), usual=VEGAS)
    again = new_table(request.rules)
    again.deal_practice(request.cards, chance)
    if game.funds == again.round.funds:
        again.play(*game.moves)
        assert (again.round.face_up, again.round.net) == (game.face_up, game.net)
    assert (request.rules, again.cards[: len(game.dealt)]) == (rules, game.dealt)


def reviewed(rules, journal):
    review = Review(rules)
    finish(review.read(journal, lambda done: None))
    return review


def test_review_tells_luck_from_play():
    entries = []
    for cards, move in (([10, 10, 6, 10], Move.STAND), ([5, 10, 6, 10, 10], Move.HIT)):
        table = CasinoTable(FRANCE)
        table.bet = 100
        table.deal_practice(cards, Chance(""))
        table.play(move)
        entries = with_round(entries, table)
    review = reviewed(FRANCE, entries)
    assert (review.decisions, review.mistakes) == (2, {Situation("hard 16", 10): 1})
    actual, deserved, best = review.curves(edge=-0.01)
    assert (actual, best) == ([0, -100, 0], [0, -1, -2])
    assert deserved == pytest.approx([0, -1.5791, -2.5791])
    assert [entry["costs"] for entry in review.annotate(entries)] == [[0.005791], [0]]


def test_the_journal_keeps_the_latest_rounds():
    table, [entry] = journal_of(None, Chance(""), 1)
    assert with_round([*range(KEPT)], table) == [*range(1, KEPT), entry | {"number": KEPT + 1}]


@pytest.mark.parametrize("rules", [None, VEGAS], ids=label)
def test_a_damaged_round_is_left_out_and_the_others_stay(rules):
    first, second = stored(journal_of(rules, Chance("journal"), 2)[1])
    assert len(reviewed(rules, [first, second]).rounds) == 2
    cut_short = {"cards": first["cards"][:-1]}, {"unseen": [0] * 10}, {"costs": [0] * 50}
    forged = [{field: junk} for field in {*first, "costs"} - {"number"} for junk in JUNK]
    for entry in [*JUNK, *(first | change for change in [*forged, *cut_short])]:
        journal = read_journal(write_journal([entry, second]))
        review = reviewed(rules, journal)
        assert [played.round.dealt for played in review.rounds] == [second["cards"]]
        assert review.annotate(journal)[0] == entry
    with pytest.raises(Damaged):
        read_journal({"rounds": [second] * (KEPT + 1)})


def one_round(rules, cards, moves, stack=FRESH_STACK):
    table = new_table(rules)
    table.stack = stack
    table.deal_practice(cards, Chance(""))
    table.play(*map(Move, moves.split()))
    return reviewed(rules, with_round([], table))


@pytest.mark.parametrize(
    ("cards", "moves", "stack", "situation", "right"),
    [
        ([2, 6, 8, 10, 10], "hit hit", 1000, Situation("hard 20", 6, cards=3), "stand"),
        ([10, 6, 23, 10], "hit", 10, Situation("hard 20", 6), "stand"),
        ([2, 10, 3, 6], "hit stand", 1000, Situation("hard 11", 10, cards=3), "hit"),
        ([5, 6, 6], "stand", 10, Situation("hard 11", 6), "hit"),
        ([8, 7, 21, 4, 10], "split stand stand", 1000, Situation("hard 12", 7, split=True), "hit"),
    ],
)
def test_a_mistake_is_named_and_drilled_as_it_was_made(cards, moves, stack, situation, right):
    review = one_round(FRANCE, cards, moves, stack)
    assert review.mistakes[situation]
    schedule, table, chance = schedule_for(FRANCE), CasinoTable(FRANCE), Chance("again")
    schedule.replays = review.replays
    set_out(table, schedule.deal(Question(situation, real=True), chance), chance)
    position = position_in(table.round, table.unseen_at_deal)
    assert (situation_of(position), charted_move(position)) == (situation, right)
    assert table.round.dealt == cards[: len(table.round.dealt)]


def test_the_charts_move_is_never_a_mistake():
    review = one_round(FRANCE, [10, 23, 2, 4, 5], "hit hit")
    assert review.rounds[0].costs[1] > 0
    assert (review.decisions, review.mistakes) == (2, {})
    assert review.curves(0).deserved == [0, 0]


def test_figures_can_be_read_before_every_round_is_judged():
    review, seen = Review(FRANCE), []
    journal = journal_of(FRANCE, Chance("filling"), 4)[1]
    finish(review.read(journal, lambda done: seen.append((len(review.rounds), review.decisions))))
    assert seen[0] == (4, 0) < seen[-1]
    again = Review(FRANCE)
    finish(again.replay(review.annotate(journal)))
    assert (again.decisions, again.mistakes) == (review.decisions, review.mistakes)


def test_options_of_version_1_open():
    data = {"rules": "?rules=vegas&h17=1", "coach": True, "hi_lo": True, "shortcuts": False}
    assert read_options(data) == Options(VEGAS._replace(h17=True), True, True, False, False)


@pytest.mark.parametrize("rules", [None, FRANCE, VEGAS._replace(decks=1)], ids=label)
def test_the_drill_can_deal_every_situation(rules):
    situations = [Situation(row, up) for row in row_names(rules) for up in COLUMNS]
    schedule = schedule_for(rules)
    for situation in situations + [Situation(INSURANCE, 1)] * bool(rules):
        table, chance = new_table(rules), Chance(str(situation))
        set_out(table, schedule.deal(Question(situation, real=False), chance), chance)
        assert situation_of(position_in(table.round, table.unseen_at_deal)) == situation


def test_the_drill_follows_mistakes():
    first, second = Situation("soft 17", 2), Situation("pair 4", 5)
    schedule, chance = schedule_for(VEGAS), Chance("drill")

    def answer(situation, right):
        table, question = CasinoTable(VEGAS), Question(situation, real=False)
        set_out(table, schedule.deal(question, chance), chance)
        schedule.mark(question, position_in(table.round, table.unseen_at_deal), right)

    def most_dealt():
        dealt = []
        for _ in range(300):
            dealt.append(schedule.pick(chance, dealt[-1:]).situation)
        assert all(one != other for one, other in pairwise(dealt))
        return Counter(dealt).most_common(1)[0][0]

    answer(first, right=False)
    assert most_dealt() == first
    for _ in range(4):
        answer(first, right=True)
    answer(second, right=False)
    assert most_dealt() == second


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(1, double="10", rsa=True)], ids=label)
def test_playing_by_the_chart_earns_about_the_edge(rules):
    chart = chart_for(rules)
    mean, error = simulate(rules, chart, 10_000, Chance(label(rules)))
    assert abs(mean - chart.edge) < 3 * error < 0.04

"""The shoe of the day, with tabs, links and reloads, and no browser."""

import pytest

from tapis import saves
from tapis.blackjack.daily import session as shoe_session
from tapis.blackjack.daily.attempts import ROUNDS, history, text_of_the_day
from tapis.blackjack.daily.session import ShoeSession
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.advice import position_in
from tapis.blackjack.odds.verdict import charted_move, judge
from tapis.blackjack.rules import PRESETS
from tapis.blackjack.scene import Phase
from tapis.blackjack.training.coaching import Coach
from tapis.blackjack.training.schedule import mistakes_at
from tapis.blackjack.training.table_drill import TableDrill
from tapis.links import Link
from tapis.slots import DAMAGED
from tests.visits import Browser

SHOE = "?shoe=abc&rules=vegas"


def opened(browser, address=SHOE, reloading=None):
    return ShoeSession(browser.visit(reloading), Link(address))


def position(tab):
    return position_in(tab.scene.round, tab.table.unseen_at_deal)


def by_the_chart(tab):
    return charted_move(position(tab))


def timidly(tab):
    return tab.scene.legal_moves[0]


def play(tab, choose, rounds=ROUNDS):
    """Gives each round's first cards."""
    deals = []
    for _ in range(rounds):
        deals.append(tab.table.cards[:10])
        while tab.scene.legal_moves:
            tab.play(choose(tab))
        while tab.scene.phase is Phase.BANK:
            tab.visit.timer.ring()
        finish(tab.judge())
        tab.again()
    return deals


@pytest.mark.parametrize("rules", PRESETS)
def test_everyone_has_the_same_rounds_whatever_they_do(rules):
    first, second, other = (
        opened(Browser(), f"?shoe={text}&rules={rules}") for text in ("été", "e\u0301te\u0301", "x")
    )
    deals = play(first, by_the_chart)
    assert deals == play(second, timidly) != play(other, timidly)
    assert len({*map(tuple, deals)}) == ROUNDS
    right, asked, cost = first.report.score
    assert (right, cost, first.report.mistakes) == (asked, 0, [])
    assert second.report.score.right < second.report.score.asked


def test_a_shoes_cards_never_change():
    assert opened(Browser()).table.cards[:6] == [30, 37, 7, 2, 28, 13]


def test_the_score_is_the_coachs_verdicts_and_luck_is_the_rest():
    tab, costs, nets = opened(Browser()), [], []

    def judged(tab):
        costs.append(finish(judge(position(tab), timidly(tab))).cost)
        return timidly(tab)

    for _ in range(ROUNDS):
        round = tab.scene.round
        play(tab, judged, 1)
        nets.append(round.net / 10)
    score, mistakes, net, edge, luck = tab.report
    assert score == (costs.count(0), len(costs), pytest.approx(sum(costs), rel=1e-3))
    assert len(mistakes) == score.asked - score.right > 0
    assert (net, edge) == (sum(nets), pytest.approx(-0.066, abs=0.001))
    assert luck == pytest.approx(net - edge + sum(costs), abs=0.01)


def test_it_touches_no_table_and_the_coach_is_silent():
    browser = Browser()
    tab = opened(browser, SHOE + "&coach=1")
    assert not Coach(tab).is_on
    play(tab, timidly)
    assert [key.split(".")[1] for key in browser.storage.stored_keys()] == ["shoe"]
    tab.leave()
    assert (tab.address, tab.report, Coach(tab).is_on) == ("?rules=classic&coach=1", None, True)


def test_it_is_todays_at_the_usual_table_unless_the_link_says():
    browser = Browser()
    opened(browser, "?rules=france&decks=2")
    tab = opened(browser, "?shoe=")
    assert tab.address == f"?shoe={text_of_the_day(tab.visit.clock())}&rules=france&decks=2"
    link = Link("?shoe=" + "x" * 101)
    assert (ShoeSession(browser.visit(), link).attempt, len(link.ignored)) == (None, 1)


def test_a_reload_a_link_and_a_second_tab_all_go_on_with_the_same_try():
    browser = Browser()
    tab = opened(browser)
    play(tab, timidly, 3)
    other = opened(browser)
    tab.play(timidly(tab))
    moves = [*tab.scene.round.moves]
    other.play(Move.HIT)  # A stale press does nothing.
    for each in (other, opened(browser, reloading=tab.visit)):
        assert (len(each.attempt.rounds), each.scene.round.moves) == (4, moves)


def test_the_result_comes_by_itself_and_after_a_page_left_too_soon():
    browser = Browser()
    tab = opened(browser)
    play(tab, timidly, ROUNDS - 1)
    while tab.scene.legal_moves:
        tab.play(timidly(tab))
    for each in (opened(browser), tab):
        while each.visit.timer.action:
            each.visit.timer.ring()
        finish(each.judge())
        assert each.report.score == history(browser.storage)[0].score
    assert tab.is_too_soon
    browser.time += 700
    assert not tab.is_too_soon


def test_a_second_try_is_marked_and_the_first_is_kept(monkeypatch):
    browser = Browser()
    play(opened(browser), timidly)
    tab = opened(browser)
    first = tab.report.score
    tab.try_again()
    play(tab, by_the_chart)
    tries = [(each.number, each.score) for each in history(browser.storage)]
    assert tries == [(2, opened(browser).report.score), (1, first)]
    assert opened(browser, "?shoe=abc&rules=france").attempt.number == 1
    monkeypatch.setattr(shoe_session, "KEPT", 3)
    tab.try_again()
    assert (tab.attempt.number, len(history(browser.storage))) == (3, 3)


def test_each_mistake_is_replayed_and_reaches_the_exercises():
    browser = Browser()
    tab = opened(browser)
    play(tab, timidly)
    report, hands = tab.report, []
    for mistake in report.mistakes:
        tab.replay_mistake(mistake)
        hands.append([*tab.scene.round.hand.cards])
        assert (by_the_chart(tab), Coach(tab).is_on) == (mistake.charted, True)
        tab.play(mistake.charted)
        tab.leave()
        assert tab.report == report
    assert len(finish(mistakes_at(PRESETS["vegas"], browser.storage))) == len(hands)
    finish(TableDrill(tab).deal())
    assert (tab.practice_kind, tab.scene.round.hand.cards in hands) == ("drill", True)


@pytest.mark.parametrize(
    "rounds", [[], [[["insure"], None]], [[[], []], [[], []]], [[["stand"], [1, 2]]], [3]]
)
def test_a_damaged_try_is_left_alone(rounds):
    browser = Browser()
    opened(browser)
    [key] = browser.storage.stored_keys()
    forged = saves.dump(1, saves.parse(browser.storage.get(key), 1) | {"rounds": rounds})
    browser.storage.put(key, forged)
    tab = opened(browser)
    play(tab, by_the_chart)
    assert finish(mistakes_at(PRESETS["vegas"], browser.storage)) == []
    assert (browser.storage.get(key), tab.report.score.cost) == (forged, 0)
    assert set(browser.storage.warnings) <= {DAMAGED}


def test_erased_results_take_the_shoes_along():
    browser = Browser()
    tab = opened(browser)
    play(tab, timidly, 2)
    browser.storage.put(*browser.storage.stored_keys(), None)
    tab.follow_other_tabs()
    assert (len(tab.attempt.rounds), tab.attempt.number) == (1, 1)


def test_a_player_quicker_than_the_judging_gets_the_same_score():
    browser, patient = Browser(), opened(Browser())
    play(patient, timidly)
    tab = opened(browser)
    work = tab.judge()
    while not tab.report:
        if tab.scene.legal_moves:
            tab.play(timidly(tab))
        else:
            (tab.visit.timer.ring if tab.scene.phase is Phase.BANK else tab.again)()
        if next(work, "done") and not tab.scene.legal_moves:
            work = tab.judge()
    assert [each.score for each in history(browser.storage)] == [patient.report.score]

"""The shoe of the day, with tabs, links and reloads, and no browser."""

import pytest

from tapis import duel_words, saves
from tapis.blackjack.daily import session as shoe_session
from tapis.blackjack.daily.attempts import ROUNDS, history
from tapis.blackjack.daily.session import ShoeSession
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.verdict import judge
from tapis.blackjack.rules import PRESETS
from tapis.blackjack.scene import Phase
from tapis.blackjack.training.coaching import Coach
from tapis.blackjack.training.schedule import mistakes_at
from tapis.blackjack.training.table_drill import TableDrill
from tapis.links import Link
from tapis.packing import pack
from tapis.player import Player
from tapis.slots import DAMAGED
from tapis.under_way import UnderWay
from tests.blackjack.shoes import SHOE, by_the_chart, opened, play_shoe, position, timidly
from tests.visits import Browser


def key_of(tab):
    return f"blackjack.shoe.{tab.attempt.id}"


@pytest.mark.parametrize("rules", PRESETS)
def test_everyone_has_the_same_rounds_whatever_they_do(rules):
    first, second, other = (
        opened(Browser(), f"?shoe={text}&rules={rules}") for text in ("été", "e\u0301te\u0301", "x")
    )
    deals = play_shoe(first, by_the_chart)
    assert deals == play_shoe(second, timidly) != play_shoe(other, timidly)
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
        play_shoe(tab, judged, 1)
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
    play_shoe(tab, timidly)
    assert browser.storage.stored_keys() == [key_of(tab), "under-way"]
    tab.leave()
    assert (tab.address, tab.report, Coach(tab).is_on) == ("?rules=vegas&coach=1", None, True)


def test_it_is_todays_at_the_usual_table_unless_the_link_says():
    browser = Browser()
    opened(browser, "?rules=france&decks=2").deal()
    tab = opened(browser, "?shoe=")
    assert tab.address == f"?shoe={tab.visit.today}&rules=france&decks=2"
    link = Link("?shoe=" + "x" * 101)
    assert (ShoeSession(browser.visit(), link).attempt, len(link.ignored)) == (None, 1)


def test_a_reload_a_link_and_a_second_tab_all_go_on_with_the_same_try():
    browser = Browser()
    tab = opened(browser)
    play_shoe(tab, timidly, 3)
    other = opened(browser)
    tab.play(timidly(tab))
    moves = [*tab.scene.round.moves]
    other.play(Move.HIT)  # A stale press does nothing.
    for each in (other, opened(browser, reloading=tab.visit)):
        assert (len(each.attempt.rounds), each.scene.round.moves) == (4, moves)


def test_the_result_comes_by_itself_and_after_a_page_left_too_soon():
    browser = Browser()
    tab = opened(browser)
    play_shoe(tab, timidly, ROUNDS - 1)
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
    play_shoe(opened(browser), timidly)
    tab = opened(browser)
    first = tab.report.score
    tab.try_again()
    play_shoe(tab, by_the_chart)
    tries = [(each.number, each.score) for each in history(browser.storage)]
    assert tries == [(2, opened(browser).report.score), (1, first)]
    assert opened(browser, "?shoe=abc&rules=france").attempt.number == 1
    monkeypatch.setattr(shoe_session, "KEPT", 3)
    tab.try_again()
    assert (tab.attempt.number, len(history(browser.storage))) == (3, 3)


def test_each_mistake_is_replayed_and_reaches_the_exercises():
    browser = Browser()
    tab = opened(browser)
    play_shoe(tab, timidly)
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
    play_shoe(tab := opened(browser), timidly, 1)
    key = key_of(tab)
    forged = saves.dump(1, saves.parse(browser.storage.get(key), 1) | {"rounds": rounds})
    browser.storage.put(key, forged)
    tab = opened(browser)
    play_shoe(tab, by_the_chart)
    assert finish(mistakes_at(PRESETS["vegas"], browser.storage)) == []
    assert (browser.storage.get(key), tab.report.score.cost) == (forged, 0)
    assert set(browser.storage.warnings) <= {DAMAGED}


def test_erased_results_take_the_shoes_along():
    browser = Browser()
    tab = opened(browser)
    play_shoe(tab, timidly, 2)
    browser.storage.put(key_of(tab), None)
    tab.follow_other_tabs()
    assert (len(tab.attempt.rounds), tab.attempt.number) == (1, 1)


def test_a_player_quicker_than_the_judging_gets_the_same_score():
    browser, patient = Browser(), opened(Browser())
    play_shoe(patient, timidly)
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


def test_a_shoe_is_under_way_until_its_result():
    browser = Browser()
    tab, other = opened(browser), opened(browser)
    assert browser.storage.stored_keys() == []
    tab.play(timidly(tab))
    other.play(timidly(other))
    assert other.attempt.id == tab.attempt.id
    assert [note.address for note in UnderWay(browser.storage).notes] == ["blackjack.html" + SHOE]
    play_shoe(tab, timidly)
    assert UnderWay(browser.storage).notes == []


LEA, TOM = Player("a", "Léa", 5), Player("b", "Tom", 9)


@pytest.mark.parametrize("same_device", [True, False])
def test_a_duel_goes_back_and_forth_with_its_score(same_device):
    hers, his = Browser(), Browser()
    lea = opened(hers, player=LEA)
    play_shoe(lea, by_the_chart)
    tom = opened(his, lea.challenge(), player=TOM)
    assert (tom.rivalry.duel[1:3], tom.rivalry.rival.score) == (("Léa", 5), lea.report.score)
    play_shoe(tom, timidly, 5)
    tom = opened(his, player=TOM)  # The plain link finds the duel again.
    play_shoe(tom, timidly, ROUNDS - 5)
    assert (tom.rivalry.point, tom.rivalry.is_reply) == (-1, False)

    hers, report = hers if same_device else Browser(), lea.report
    for _ in range(2):
        lea = opened(hers, tom.challenge(), player=LEA)
        assert (lea.report, lea.rivalry.is_reply) == (report, True)
        assert duel_words.score(lea.rivalry.standing) == "Vous menez 1 à 0."
    assert len(history(hers.storage)) == 1
    lea.next_deal()
    assert (lea.report, lea.attempt.number, lea.attempt.rules) == (None, 1, PRESETS["vegas"])
    play_shoe(lea, timidly)
    tom = opened(his, lea.challenge(), player=TOM)
    play_shoe(tom, by_the_chart)
    assert duel_words.score(tom.rivalry.standing) == "Le score est de 1 partout."


def test_a_second_try_takes_no_point_and_a_challenge_meets_the_first():
    tries = []
    for browser in (Browser(), other := Browser()):
        other.new_seed()  # Two browsers never draw the same seeds.
        tab = opened(browser)
        play_shoe(tab, timidly)
        first = tab.challenge()
        tab.try_again()
        play_shoe(tab, by_the_chart)
        tries.append((browser, first, tab.challenge()))
    (_, first, second), (browser, _, _) = tries
    for link, lead in [(first, 0), (second, -1)]:
        rivalry = opened(browser, link).rivalry
        assert (rivalry.mine.number, rivalry.lead, rivalry.standing[3:6]) == (1, lead, (0, 0, 1))


def test_a_damaged_challenge_leaves_the_plain_shoe():
    tab = opened(Browser())
    play_shoe(tab, timidly)
    link = tab.challenge()
    cut_off = [link[:end] for end in range(len(SHOE) + 20, len(link) - 3, 37)]
    for damaged in [*cut_off, link.replace("abc", "abd"), link.replace("vegas", "france")]:
        tab = opened(Browser(), damaged)
        assert (tab.has_damaged_duel, tab.rivalry, len(tab.attempt.rounds)) == (True, None, 1)


def test_costs_are_worked_out_again_whatever_a_link_says():
    cheat, honest = opened(Browser()), Browser()
    play_shoe(cheat, timidly)
    play_shoe(opened(honest), by_the_chart)
    free = [[moves, [0] * len(moves)] for moves in cheat.attempt.moves]
    forged = pack(saves.dump(1, {"shoe": SHOE, "try": 1, "rounds": free}))
    duel = Link(cheat.challenge()).values["duel"]
    rivalry = opened(honest, f"{SHOE}&challenge={forged}&duel={duel}").rivalry
    assert (rivalry.rival.score, rivalry.point) == (cheat.report.score, 1)


def test_a_link_knows_its_sender_and_an_answer_waits_until_it_is_sent():
    hers, his = Browser(), Browser()
    play_shoe(lea := opened(hers, player=LEA), timidly)
    challenge = lea.challenge()
    own = opened(hers, challenge, player=LEA)
    assert (own.is_own_link, own.report, own.rivalry.rival) == (True, lea.report, None)

    play_shoe(opened(his, challenge, player=TOM), by_the_chart)
    [note] = UnderWay(his.storage).notes
    reply = opened(his, note.address.removeprefix("blackjack.html"), player=TOM).challenge()
    assert (note.kind, UnderWay(his.storage).notes) == ("duel", [])
    own = opened(his, reply, player=TOM)
    assert (own.is_own_link, own.rivalry.point, own.rivalry.duel.name) == (True, 1, "Léa")
    assert opened(hers, reply, player=LEA).rivalry.point == -1

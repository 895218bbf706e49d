"""Blackjack's flow, with tabs, links and reloads, and no browser."""

import pytest

from tapis.blackjack.moves import Move
from tapis.blackjack.rules import PRESETS
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import Session
from tapis.blackjack.shoe import hi_lo
from tapis.chance import Chance
from tapis.links import Link
from tapis.reset import take_results
from tapis.visit import Tap
from tests.blackjack_tables import table_version_1
from tests.visits import Browser

LOSS, WIN = [10, 11, 7, 12], [23, 24, 25, 8]  # For a player who stands, at a French table.


class Player(Browser):
    def open(self, address="", reloading=None):
        return Session(self.visit(reloading), Link(address))

    def reload(self, session, address=""):
        return self.open(session.address or address, session.visit)

    def at_table(self, top, stack, decks=6, start=0):
        change = f"decks={decks}" * (decks != 6)
        name = f"blackjack.table.france,{change}".rstrip(",")
        self.storage.put(name, table_version_1(top, stack, decks, start))
        return self.open(f"?rules=france&{change}")


@pytest.fixture
def player():
    return Player()


def stand(tab):
    (tab.deal if tab.scene.phase is Phase.EMPTY else tab.again)()
    tab.play(Move.STAND)
    while tab.visit.timer.action:
        tab.visit.timer.ring()


def test_a_bet_that_fell_for_lack_of_chips_stays_there(player):
    tab = player.at_table(LOSS + WIN, stack=950)
    tab.choose_bet(500)
    stand(tab)
    assert (tab.table.chips, tab.bet) == (450, 100)
    stand(tab)
    assert (tab.table.chips, tab.bet) == (550, 100)


def test_the_chosen_chip_waits_during_a_drill(player):
    tab = player.open("?rules=france")
    tab.choose_bet(100)
    table = tab.stored.new_table()
    table.deal_practice(LOSS, Chance(""))
    tab.practise(table, asked=None)
    tab.leave()
    assert (tab.scene.phase, tab.table.rules, tab.bet) == (Phase.EMPTY, PRESETS["france"], 100)


def test_a_fresh_stack_is_not_a_bet(player):
    stand(player.at_table(LOSS + WIN, stack=15))
    tab = player.open()
    tab.again()
    for each in (tab, player.reload(tab), player.open()):
        assert (each.scene.phase, each.table.chips) == (Phase.EMPTY, 1005)
    stand(tab)
    assert player.reload(tab).table.chips == 1015


def test_the_count_for_a_bet_is_the_next_shoes(player):
    tab = player.at_table(LOSS, stack=100, decks=1, start=15)
    assert hi_lo(tab.scene.counted, 1)[0] != 0
    stand(tab)
    assert tab.table.must_shuffle
    for each in (tab, player.open()):
        assert (len(each.scene.seen), each.scene.counted) == (23, [])
    tab.again()
    assert len(tab.scene.counted) == 3


@pytest.mark.parametrize(("way_out", "table"), [("leave", "france"), ("again", "vegas")])
def test_a_friends_link_does_not_change_the_usual_table(player, way_out, table):
    player.open().sit(PRESETS["france"])
    tab = player.open("?rules=vegas&cards=10,11,7,12")
    stand(tab)
    getattr(tab, way_out)()
    tab = player.reload(tab)
    assert (tab.practice, tab.table.rules) == (None, PRESETS[table])
    assert player.open().table.rules == PRESETS["france"]
    tab.deal()
    assert player.open().table.rules == PRESETS[table]


@pytest.mark.parametrize("by_finger", [True, False])
def test_a_second_tap_does_not_wipe_a_result(player, by_finger):
    tab = player.open("?cards=10,2,11,12")
    for time in (0, 400):
        assert tab.accepts(Tap(100, 500, time), "hit", by_finger)
        tab.play(Move.HIT)
    assert tab.scene.phase is Phase.OVER
    assert not tab.accepts(Tap(110, 505, 800), "again", by_finger)
    assert tab.accepts(Tap(110, 505, 1100), "again", by_finger)


def test_the_bank_is_decided_at_once_and_shown_card_by_card(player):
    address = "?cards=10,2,9,3,4,13,12"
    tab = player.open(address)
    tab.play(Move.HIT)
    tab.play(Move.STAND)
    tab.play(Move.HIT)
    assert (tab.scene.phase, tab.scene.bank) == (Phase.BANK, [2])
    tab.visit.timer.ring()
    assert (tab.scene.bank, tab.news) == ([2, 3], ([], [3]))
    assert player.reload(tab, address).scene.bank == [2, 3, 4, 13]
    assert player.open(address).scene.player == [10]  # Following the link again deals again.


def test_tabs_share_a_table_and_a_stale_press_takes_no_stake(player):
    first, second = player.at_table([2, 10, 3, 4, 11, 7], stack=1000), player.open()
    first.deal()
    second.deal()
    assert (second.scene.player, second.table.chips) == ([2, 3], 990)
    second.play(Move.HIT)
    first.sit(None)
    first.sit(PRESETS["france"])
    assert first.scene.player == [2, 3, 4]


def test_tabs_keep_each_others_options(player):
    first, second = player.open(), player.open("?coach=1")
    first.choose(hi_lo=True)
    second.choose(shortcuts=False)
    options = player.open().options
    assert (options.hi_lo, options.shortcuts, options.coach) == (True, False, False)


def test_a_reset_in_one_tab_reaches_the_others(player):
    tab = player.at_table(LOSS, stack=100)
    stand(tab)
    take_results(player.storage)
    tab.again()
    assert (tab.scene.phase, tab.table.chips) == (Phase.EMPTY, 1000)

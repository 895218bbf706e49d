"""Blackjack's flow, with tabs, links and reloads, and no browser."""

import pytest

from tapis import saves
from tapis.blackjack.moves import Move
from tapis.blackjack.options import Options
from tapis.blackjack.review import Played
from tapis.blackjack.rules import PRESETS, Rules
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.shoe import hi_lo
from tapis.blackjack.stored import tables_played
from tapis.chance import Chance
from tapis.links import Link
from tapis.player import Player as Someone
from tapis.refusal import Refusal
from tapis.removed import Removed
from tapis.visit import Tap
from tests.blackjack.tables import table_version_1
from tests.visits import Browser

LOSS, WIN = [10, 11, 7, 12], [23, 24, 25, 8]  # For a player who stands, at a French table.
FRANCE = "?rules=france"


class Player(Browser):
    def open(self, address="", reloading=None):
        return BlackjackSession(self.visit(reloading), Link(address))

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
    tab.add_chip(500)
    stand(tab)
    assert (tab.table.chips, tab.bet) == (450, 100)
    stand(tab)
    assert (tab.table.chips, tab.bet) == (550, 100)


def test_the_chosen_chip_waits_during_a_drill(player):
    tab = player.open("?rules=france")
    tab.add_chip(100)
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


def test_the_count_stays_while_a_shoes_last_round_is_shown(player):
    tab = player.at_table(LOSS, stack=100, decks=1, start=15)
    stand(tab)
    assert (tab.scene.is_before_shuffle, hi_lo(tab.scene.counted, 1)[0]) == (True, 1)
    assert len(player.reload(tab).scene.counted) == 23
    assert player.open().scene.counted == []  # An empty table bets on the next shoe.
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
    first, second = player.at_table([2, 10, 3, 4, 11, 7], stack=1000), player.open(FRANCE)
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
    Removed(tab.visit).erase_player(Someone())
    tab.again()
    assert (tab.scene.phase, tab.table.chips) == (Phase.EMPTY, 1000)


def test_a_links_round_is_played_again_for_no_chips(player):
    tab = player.open("?rules=france&cards=10,11,7")
    stand(tab)
    dealt = tab.scene.round.dealt
    tab.replay()
    assert (tab.scene.phase, tab.practice_kind) == (Phase.PLAYER, "link")
    tab.play(Move.STAND)
    assert (tab.scene.round.dealt, tab.stored.table.load()) == (dealt, None)


def test_your_rules_and_their_chips_outlast_other_tables(player):
    own, linked = Rules(decks=2), Rules(h17=True)
    tab = player.open()
    tab.sit(own)
    stand(tab)
    tab.sit(PRESETS["vegas"])
    stand(player.open("?rules=france&h17=1"))
    assert player.open().options.own_rules == own
    assert set(tables_played(player.storage)) == {own, linked}


def test_rules_changed_in_version_2_become_your_own(player):
    options = {"rules": "?rules=france&decks=2", "coach": False, "hi_lo": True, "shortcuts": True}
    player.storage.put("blackjack.options", saves.dump(2, options | {"sounds": True}))
    player.open().sit(PRESETS["vegas"])
    assert player.open().options == Options(
        PRESETS["vegas"], hi_lo=True, sounds=True, own_rules=Rules(decks=2), played_last=True
    )


def test_asking_for_a_silent_coach_turns_the_coach_on(player):
    player.open().choose(silent_coach=True)
    assert player.open().options.coach


def test_a_links_round_survives_reloads_to_its_end_and_counts_for_nothing(player):
    address = "?cards=10,22,6,3,2,13"
    tab = player.open(address)
    for _ in range(3):
        tab.play(Move.HIT)
        tab = player.reload(tab, address)
    assert (tab.scene.player, tab.scene.phase) == ([10, 6, 3, 2], Phase.OVER)  # 21 stays by itself.
    assert tab.stored.table.load() is None


def test_an_offer_of_insurance_survives_a_reload(player):
    tab = player.at_table([10, 1, 9], stack=100)
    tab.deal()
    tab = player.reload(tab)
    assert (tab.scene.phase, tab.table.chips) == (Phase.INSURANCE, 90)


def test_a_round_shared_by_two_tabs_is_journalled_once(player):
    first, second = player.at_table(WIN, stack=1000), player.open(FRANCE)
    first.deal()
    second.follow_other_tabs()
    second.play(Move.STAND)
    first.play(Move.STAND)
    assert (first.table.chips, len(first.stored.journal.load())) == (1010, 1)


def test_chips_add_up_and_one_press_repeats_the_bet(player):
    tab = player.at_table([1, 9, 13, 10, *WIN], stack=100)  # A blackjack, then a win.
    for chip in (10, 5, 100):  # The last is more than is left.
        tab.add_chip(chip)
    stand(tab)
    tab = player.reload(tab)
    assert (tab.table.bet, tab.table.chips, tab.bet) == (15, 122.5, 15)
    for chip in (10, 10, 10, 10):
        tab.add_chip(chip)
    assert tab.bet == 40
    tab.clear_bet()
    tab.again()
    assert (tab.table.bet, tab.table.chips) == (15, 107.5)
    assert Played(tab.table.rules, tab.stored.journal.load()[0]).won == 22.5


def test_a_bet_below_the_least_is_refused_and_can_be_completed(player):
    tab = player.open(FRANCE)
    tab.add_chip(5)
    with pytest.raises(Refusal, match="least bet is"):
        tab.deal()
    tab.add_chip(5)
    tab.deal()
    assert tab.table.bet == 10


def test_quick_taps_on_chips_all_count_but_not_the_second_half_of_a_stand(player):
    tab = player.at_table(WIN, stack=100)
    tab.accepts(Tap(100, 500, 0), "stand", True)
    stand(tab)
    taps = [(300, "bet-10"), (1000, "bet-10"), (1200, "bet-10"), (1400, "bet-5")]
    assert [tab.accepts(Tap(100, 500, at), chip, True) for at, chip in taps] == [False, *[True] * 3]


@pytest.mark.parametrize("address", ["", FRANCE, "?cards=10,22", "?rules=vegas&cards=1,9,13"])
def test_looking_stores_nothing_and_a_reload_shows_the_same_cards(player, address):
    tab = player.open(address)
    assert player.reload(tab, address).table.cards == tab.table.cards
    assert not tab.catch_up()
    tab.leave()
    assert player.storage.stored_keys() == []


def test_a_newcomer_leaves_a_links_round_for_its_own_table(player):
    link = "?rules=vegas&cards=10,11,7,12"
    stand(tab := player.open(link))
    tab.leave()
    assert (tab.practice, tab.address) == (None, "?rules=vegas")
    player.open().play(Move.STAND)
    (tab := player.open(link)).leave()
    assert tab.address == "?rules=classic"

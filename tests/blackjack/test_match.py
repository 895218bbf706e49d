"""Classic Blackjack for two to four: the rules, then the flow with tabs, links and reloads."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis.blackjack import joins
from tapis.blackjack.cards import DECK, value
from tapis.blackjack.classic import total
from tapis.blackjack.moves import Move, Outcome
from tapis.blackjack.rounds import ClassicRound
from tapis.blackjack.scene import Phase
from tapis.blackjack.stored import Stored
from tapis.blackjack.together.match import KEPT
from tapis.blackjack.together.rules import SharedRound
from tapis.blackjack.together.session import MatchSession
from tapis.links import Link
from tapis.player import Player, PlayerStorage
from tapis.roster import Roster, roster_slot
from tapis.seats import Seating
from tapis.under_way import UnderWay
from tapis.visit import Tap
from tests.visits import Browser

LEA, TOM = Player("a", "Léa", 5), Player("b", "Tom", 9, is_first=False)
WIN, TIE, LOSS = Outcome
decks, limits = st.permutations(DECK), st.lists(st.integers(0, 22), min_size=4, max_size=4)


def play_to(round, limits):
    while round.legal_moves:
        round.play(Move.HIT if total(round.hand.cards) < limits[round.active] else Move.STAND)
    return round


@given(decks, limits)
def test_one_seat_is_the_original_game(deck, limits):
    shared, original = play_to(SharedRound(deck, 1), limits), play_to(ClassicRound(deck), limits)
    assert (shared.hand.cards, shared.bank) == (original.hand.cards, original.bank)
    assert (shared.moves, shared.outcomes) == (original.moves, [original.outcome])


@given(decks | st.just(sorted(DECK, key=value)), limits, st.integers(2, 4), st.integers(0, 3))
def test_the_bank_draws_just_to_the_best_hand_and_the_deck_lasts(deck, limits, seats, first):
    round = play_to(SharedRound(deck, seats, first % seats), limits)
    best = max((t for hand in round.hands if (t := total(hand.cards)) <= 21), default=0)
    assert total(round.bank) >= best
    assert len(round.bank) == 1 or total(round.bank[:-1]) < best
    assert sorted(round.face_up) == sorted(deck[: len(round.dealt)])
    assert (round.hands[first % seats].cards[0], round.bank[0]) == (deck[0], deck[seats])


@pytest.mark.parametrize(
    ("deck", "limits", "outcomes"),
    [
        ([10, 9, 8, 7, 11, 12, 13, 23, 24], [20, 22, 0], [WIN, LOSS, WIN]),
        ([10, 9, 8, 7, 11, 3, 12], [20, 0, 0], [TIE, LOSS, LOSS]),
        ([10, 9, 8, 7, 11, 4, 12], [20, 0, 0], [LOSS, LOSS, LOSS]),
    ],
)
def test_each_seat_is_judged_against_the_bank(deck, limits, outcomes):
    assert play_to(SharedRound(deck, 3), limits).outcomes == outcomes


class Family(Browser):
    def __init__(self):
        super().__init__()
        roster_slot(self.storage).save(Roster((LEA, TOM)))

    def open(self, address="?players=2", reloading=None):
        return MatchSession(self.visit(reloading, LEA), Link(address))


@pytest.fixture
def family():
    return Family()


def play_round(tab, limits=(14, 17, 12, 19)):
    while tab.scene.legal_moves:
        round = tab.scene.round
        tab.play(Move.HIT if total(round.hand.cards) < limits[round.active] else Move.STAND)
    while tab.visit.timer.action:
        tab.visit.timer.ring()
    return tab.scene.round.outcomes


def test_a_match_rotates_ends_at_five_and_counts_for_each_player(family):
    tab, rounds = family.open("?players=3"), []
    assert [seat.name for seat in tab.seats] == ["Léa", "Tom", "Joueur 3"]
    assert family.storage.stored_keys() == ["players"]
    while not tab.match.winners:
        tab.again()
        assert tab.scene.round.active == len(rounds) % 3
        rounds.append(play_round(tab))
        tab = family.open("?players=3", tab.visit)
    seats = [*zip(*rounds, strict=True)]
    assert (tab.match.wins, max(tab.match.wins)) == ([each.count(WIN) for each in seats], 5)
    for player, outcomes in zip((LEA, TOM), seats, strict=False):
        tally = Stored(None, PlayerStorage(family.storage, player)).table.load().tally
        assert tally == {outcome: outcomes.count(outcome) for outcome in Outcome}
    assert UnderWay(family.storage).notes == []
    tab.again()
    assert (tab.match.wins, tab.scene.phase) == ([0, 0, 0], Phase.PLAYER)


def test_a_reload_and_a_second_tab_go_on_and_a_stale_press_does_nothing(family):
    tab, other = family.open(), family.open()
    assert family.open(reloading=tab.visit).table.cards == tab.table.cards
    tab.play(Move.STAND)
    other.play(Move.STAND)
    [note] = UnderWay(family.storage).notes
    for each in (other, family.open(note.address.removeprefix("blackjack.html"))):
        assert (each.table.cards, each.scene.round.moves) == (tab.table.cards, [Move.STAND])


def test_each_group_keeps_its_match_and_links_push_none_out(family):
    play_round(first := family.open())
    Seating(first.visit).choose(["b", "guest-3"])
    assert [seat.name for seat in family.open().seats] == ["Tom", "Joueur 3"]
    assert family.open().scene.round.moves == []
    for card in range(1, 2 * KEPT):
        play_round(family.open(f"?players=2&cards={card}"))
    Seating(first.visit).choose(["a", "b"])
    assert family.open().match.write() == first.match.write()


def test_a_links_round_is_dealt_in_order_and_counts_for_nothing(family):
    link = "?players=2&cards=10,9,8,11,7,12"
    tab = family.open(link)
    tab.play(Move.HIT)
    tab = family.open(link, tab.visit)
    assert ([hand.cards for hand in tab.scene.hands], tab.scene.bank) == ([[10, 11], [9]], [8])
    for _ in range(2):
        assert play_round(tab, (20, 0)) == [WIN, WIN]
        tab.replay()
    play_round(tab)
    tab.again()
    assert (tab.address, tab.match.wins, tab.scene.round.active) == ("?players=2", [0, 0], 1)
    assert Stored(None, family.storage).table.load() is None


def test_a_second_tap_never_plays_for_the_next_person(family):
    tab = family.open("?players=3&cards=2,10,9,8,3,4,11,12")
    taps = [(0, "hit"), (300, "hit"), (1000, "stand"), (1400, "stand")]
    taps += [(2000, "hit"), (2300, "hit"), (2600, "hit")]  # The second of these busts.
    for time, action in taps:
        if tab.accepts(Tap(100, 500, time), action, by_finger=True):
            tab.play(Move(action))
    assert [hand.cards for hand in tab.scene.hands] == [[2, 3, 4], [10, 11, 12], [9]]
    assert tab.scene.round.active == 2


def test_a_key_pressed_twice_never_plays_for_the_next_person(family):
    tab = MatchSession(family.visit(), Link("?players=3&cards=2,10,9,8,3,4,11,12"))
    keys = [(0, "hit"), (150, "hit"), (1000, "stand"), (1150, "stand")]
    keys += [(1600, "hit"), (1750, "hit"), (1900, "hit")]  # The second of these busts.
    for time, action in keys:
        if tab.accepts_key(time):
            tab.play(Move(action))
    assert [hand.cards for hand in tab.scene.hands] == [[2, 3, 4], [10, 11, 12], [9]]
    assert tab.scene.round.active == 2


@pytest.mark.parametrize(
    ("address", "seats", "ignored"),
    [
        ("?players=1", 0, []),
        ("?players=5", 0, ["players=5"]),
        ("?players=4&rules=vegas", 4, ["rules=vegas"]),
    ],
)
def test_what_a_link_may_ask(family, address, seats, ignored):
    tab = MatchSession(family.visit(), link := Link(address))
    assert (len(tab.seats), link.ignored, tab.table.rules) == (seats, ignored, None)


def test_two_copies_join_to_the_one_that_went_further(family):
    play_round(tab := family.open())
    before = json.loads(family.storage.get("blackjack.matches"))
    tab.again()
    after = json.loads(family.storage.get("blackjack.matches"))
    for both in [(before, after), (after, before)]:
        [match] = joins.matches(*both)["matches"]
        assert match == tab.match.write()

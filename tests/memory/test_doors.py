"""Each door's game and set-up, a child's game, the next level, stars and the album."""

import json

import pytest

from tapis.decks.deck import Deck, Face
from tapis.memory.collection import Collection
from tapis.memory.play import CALM_MS
from tapis.memory.saved_games import CAPACITY
from tapis.memory.settings import Options, Settings
from tapis.under_way import UnderWay
from tests.memory.support import Player, finish, pairs, press, states
from tests.visits import done

DOORS = ["", "?players=2", "?child=1"]


@pytest.fixture
def player():
    return Player()


def daily(player):
    return f"?deal={player.visit().today}"


def test_each_door_resumes_its_own_game_and_says_so(player):
    doors = [*DOORS, daily(player)]
    for card, door in enumerate(doors):
        tab = player.open(door)
        assert (tab.game.turned, tab.was_waiting) == ([], False)
        press(tab, card)
    for number in range(2 * CAPACITY):  # Other tabs do not push them out.
        player.open(f"?deal={number}")
    for card, door in enumerate(doors):
        tab = player.open(door)
        assert (tab.game.turned, tab.was_waiting) == ([card], True)
        assert not player.reload(tab, door).was_waiting
    press(tab, 7)
    assert tab.play.is_touched


def test_the_menu_is_told_what_is_under_way(player):
    def notes():
        return [note.address for note in UnderWay(player.storage).notes]

    tabs = [player.open(door) for door in DOORS]
    assert notes() == []
    for tab in tabs:
        press(tab, pairs(tab)[0][0])
    assert notes() == [f"memory.html{door}" for door in DOORS]
    done(tabs[0].again())
    finish(tabs[2])
    assert notes() == ["memory.html?players=2"]


def test_each_door_remembers_its_own_set_up(player):
    chosen = [Settings(12), Settings(6, "cards", 3), Settings(3, "classic")]
    for door, settings in zip(DOORS, chosen, strict=True):
        done((tab := player.open(door)).start(settings))
        assert tab.address == door
    tab.choose(sounds=False)
    assert [player.open(door).game.settings for door in DOORS] == chosen
    assert player.open("?child=1").setup.options == Options(2000, hide_clock=True)
    assert player.open().setup.options == Options()
    assert player.open("?players=2&deal=x").game.settings == Settings(players=2)


def test_playing_alone_leaves_the_door_for_two(player):
    done((tab := player.open("?players=2")).start(Settings(6)))
    assert (tab.address, player.open("?players=2").game.settings.players) == ("", 2)


@pytest.mark.parametrize(
    ("link", "door"),
    [("?pairs=10&players=2", "?players=2"), ("?pairs=4&theme=animals", "?child=1")],
)
def test_a_game_of_version_2_goes_behind_its_door(player, link, door):
    press(player.open(link), 1)
    saved = json.loads(player.storage.get("memory.games"))
    del saved["games"][0]["door"]
    player.storage.put("memory.games", json.dumps(saved | {"version": 2}))
    assert (player.open().game.turned, player.open(door).game.turned) == ([], [1])


def test_options_of_version_1_open_whole(player):
    old = (
        '{"version":1,"pause":0,"preview":false,"keep_pairs":true,"hide_clock":false,"sounds":true}'
    )
    player.storage.put("memory.options", old)
    assert player.open().setup.options == Options(0, keep_pairs=True, sounds=True, vibrates=True)


def test_a_childs_ending_waits_for_calm_and_sets_no_record(player):
    finish(tab := player.open("?child=1"))
    for _ in range(3):
        assert (tab.play.ending_waits, tab.visit.timer.wait) == (True, CALM_MS)
        tab.visit.timer.cancel()
        tab.play.press(None)
    tab.visit.timer.ring()
    won = tab.stored.collection.load()
    assert (tab.play.ending_waits, tab.stored.records.load(), won.stars) == (False, None, {})
    assert won.album == {("animals", motif) for motif in tab.game.rules.motifs_cartes}
    done(tab.next_level())
    assert (tab.game.pairs, player.reload(tab).setup.for_child) == (6, True)
    assert (player.open("?child=1").game.pairs, player.open().game.pairs) == (6, 10)


def test_the_next_level_climbs_to_the_largest_size_and_keeps_the_best_stars(player):
    done((tab := player.open()).start(Settings(15, "animals")))
    sizes = []
    while finish(tab) or tab.next_size:
        done(tab.next_level())
        sizes.append(tab.game.pairs)
    assert (sizes, player.open().game.settings) == ([18, 24, 32], Settings(32, "animals"))
    done(tab.start(Settings(15, "animals")))
    press(tab, *[pairs(tab)[0][0], pairs(tab)[1][0]] * 40)
    finish(tab)
    won = tab.stored.collection.load()
    assert won.stars == {("animals", size): 3 for size in (15, 18, 24, 32)}
    assert len(won.album) == 32


def test_the_next_level_stops_with_a_deck_and_leaves_a_players_settings_alone(player):
    tab = player.open("?pairs=3&deal=x")
    done(tab.play_deck(Deck("", tuple((Face(w), Face(w)) for w in "abcde")), ""))
    finish(tab)
    done(tab.next_level())
    finish(tab)
    assert (tab.game.pairs, tab.next_size, player.storage.get("memory.settings")) == (5, None, None)
    assert player.open("?players=2").next_size is None


def test_only_todays_own_deal_counts_as_done(player):
    for link in ("?deal=2020-01-01", daily(player) + "&pairs=2", daily(player) + "&players=2"):
        finish(tab := player.open(link))
        assert (tab.stored.collection.load() or Collection({})).daily == ""
    finish(tab := player.open(daily(player)))
    assert tab.stored.collection.load().daily == tab.visit.today


@pytest.mark.parametrize("which", [0, 1])
def test_a_second_tap_on_a_missed_card_is_not_the_opponents(player, which):
    tab = player.open("?players=2")
    missed = [pair[0] for pair in pairs(tab)[:2]]
    press(tab, *missed, missed[which])
    assert (tab.game.turned, sum(states(tab))) == (missed, 2)
    tab.visit.timer.ring()
    press(tab, missed[which])
    assert len(tab.game.turned) == 3

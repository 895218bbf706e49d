"""Memory's flow, with tabs, links and reloads, and no browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis.decks.deck import Deck, Face
from tapis.memory.challenge import read_challenge, write_challenge
from tapis.memory.request import Request
from tapis.memory.settings import Options, Settings
from tapis.player import Player as Someone
from tapis.players.bringing_back import bring_back
from tapis.removed import Removed
from tapis.saves import Damaged
from tests.memory.support import GAMES_1, Player, finish, pairs, press, states
from tests.visits import done

MINE = Settings(3, "animals")
DAILY = Request(deal="2026-12-25")


@pytest.fixture
def player():
    return Player()


@pytest.mark.parametrize("link", ["", "?deal=CM2", "?deal=CM2&pairs=8&computer=hard"])
@pytest.mark.parametrize("turned", [[], [0]])
def test_no_link_replaces_the_players_own_settings(player, link, turned):
    tab = player.open()
    done(tab.start(MINE))
    if link:
        tab = player.open(link)
    else:
        done(tab.open(DAILY))
    done(tab.again())
    assert tab.game.settings == (Settings(8, computer="hard") if "pairs" in link else MINE)
    press(tab, *turned)

    from_menu = player.open()
    assert from_menu.game.turned == turned
    assert turned or from_menu.game.settings == MINE
    done(from_menu.again())
    assert from_menu.game.settings == MINE


def test_a_new_game_in_one_tab_leaves_the_other_tabs_game(player):
    first = player.open()
    press(first, 0, 1, 2)
    second = player.open()
    assert second.game.turned == [0, 1, 2]
    done(second.again())
    finish(second)
    assert player.open().game.turned == []  # A game that was given up does not come back unasked.
    assert player.reload(first).game.turned == [0, 1, 2]


def test_two_tabs_on_one_game_follow_each_other_and_record_it_once(player):
    first = player.open("?pairs=2")
    one, two = pairs(first)
    press(first, *one)
    second = player.open()
    press(second, *two)
    press(first, *two)
    assert first.game.turned == second.game.turned == [*one, *two]
    assert len(player.reload(first).stored.records.load().recent) == 1


def test_a_tab_that_was_asleep_finds_its_game_finished(player):
    first = player.open()
    press(first, pairs(first)[0][0])
    second = player.open()
    finish(second)
    done(second.again())
    assert player.reload(first).game.rules.is_over()


def test_tabs_keep_each_others_options(player):
    first, second = player.open(), player.open()
    first.choose(sounds=True)
    second.choose(pause=2000)
    options = player.open().setup.options
    assert (options.sounds, options.pause) == (True, 2000)


def test_an_early_tap_counts_only_on_the_table_that_it_was_made_on(player):
    for address in ("?pairs=3", "?theme=cards"):
        tab = player.open(address)
        tab.play.press_early(2)
        assert tab.game.turned == []
    tab = player.open()
    tab.play.press_early(7)
    tab = player.reload(tab)
    tab.play.press_early(8)
    assert tab.game.turned == [7]
    tab.choose(preview=True)
    tab = player.open("?deal=x")
    tab.play.press_early(2)
    assert (tab.play.previewing, tab.game.turned, states(tab)) == (True, [], [0] * 20)


@pytest.mark.parametrize("where", ["shown", "removed", "felt"])
def test_until_the_next_click_only_a_hidden_card_starts_a_move(player, where):
    tab = player.open("?pairs=3&players=2")
    tab.choose(pause=0)
    found, (a, _), (b, _) = pairs(tab)
    press(tab, *found, a, b)
    assert tab.visit.timer.action is None
    tab.play.press({"shown": a, "removed": found[0], "felt": None}[where])
    assert (sorted(states(tab)), tab.game.seat) == ([-1, -1, 0, 0, 0, 0], 1)


def test_a_new_game_can_be_undone_until_a_card_is_turned(player):
    tab = player.open("?deal=CM2&pairs=6")
    done(tab.again())
    assert tab.given_up is None
    tab = player.open("?deal=CM2&pairs=6")
    press(tab, 0, 1, 2)
    done(tab.again())
    done(tab.again())
    done(tab.undo())
    assert (tab.game.turned, tab.address, tab.given_up) == ([0, 1, 2], "?deal=CM2&pairs=6", None)
    assert player.open().game.turned == [0, 1, 2]
    done(tab.again())
    press(tab, 0)
    assert tab.given_up is None


def test_the_deal_of_the_day_resumes_while_it_is_under_way(player):
    tab = player.open()
    done(tab.open(DAILY))
    press(tab, 0, 1, 2)
    done(tab.open(DAILY))
    assert (tab.game.turned, tab.given_up) == ([0, 1, 2], None)
    done(tab.again())
    press(tab, 5)
    tab = player.open()
    done(tab.open(DAILY))
    assert (tab.game.turned, tab.game.helped) == ([0, 1, 2], False)
    finish(tab)
    done(tab.open(DAILY))
    assert tab.game.turned == []


def test_only_a_better_result_is_a_record(player):
    tab, records = player.open("?pairs=2"), []
    for seconds in (5, 5, 6, 4):
        done(tab.again())
        finish(tab, seconds)
        records.append(player.reload(tab).play.entry.record)
    assert records == [False, False, False, True]


@pytest.mark.parametrize("shown_by", ["play", "preview", "peek", "two players"])
def test_a_deal_whose_cards_were_shown_sets_no_record(player, shown_by):
    tab = player.open("?deal=x&pairs=2" + "&players=2" * (shown_by == "two players"))
    if shown_by == "preview":
        tab.choose(preview=True)
        player.open("?deal=x&pairs=2").choose(preview=False)
    elif shown_by == "peek":
        tab.play.peek()
    else:
        finish(tab)
    before = tab.stored.records.load()
    finish(again := player.open("?deal=x&pairs=2"))
    assert (again.game.helped, tab.stored.records.load()) == (True, before)


def test_a_new_game_and_a_link_use_a_deck_as_it_is_now(player):
    old, new = (Deck("", tuple((Face(w), Face(w)) for w in words)) for words in ("ab", "cde"))
    tab = player.open()
    done(tab.play_deck(old, "key"))
    player.library["key"] = new
    tab = player.open()
    assert (set(tab.game.deck.pairs), done(tab.latest_deck())) == (set(old.pairs), new)
    done(tab.again())
    assert set(tab.game.deck.pairs) == set(new.pairs)
    del player.library["key"]
    done(tab.again())
    assert set(tab.game.deck.pairs) == set(new.pairs)


def test_a_linked_deck_that_was_kept_and_edited_leaves_the_address(player):
    old, new = (Deck("", tuple((Face(w), Face(w)) for w in words)) for words in ("ab", "cde"))
    tab = player.open()
    done(tab.open(Request(deck=old, fragment="#deck=old")))
    done(tab.again())
    assert tab.address == "#deck=old"
    player.library["key"] = new
    tab.deck_is("key")
    done(tab.again())
    assert (tab.address, tab.deck) == ("", new)


def test_a_game_finds_its_whole_deck_after_another_tab_has_played_another(player):
    mine, other = (Deck("", tuple((Face(w), Face(w)) for w in ws)) for ws in ("abcdefghijkl", "xy"))
    player.library["key"] = mine
    tab = player.open()
    done(tab.play_deck(mine, "key"))
    press(tab, 0)
    done(player.open().play_deck(other, ""))
    tab = player.reload(tab)
    assert (tab.game.pairs, tab.game.turned, tab.deck) == (10, [0], mine)


def test_the_clock_stops_while_the_page_is_hidden(player):
    tab = player.open()
    player.time += 60_000
    press(tab, 0)
    for visible, wait in [(False, 5000), (True, 600_000), (False, 2000)]:
        player.time += wait
        tab.set_visible(visible)
    assert tab.play.seconds == player.reload(tab).play.seconds == 7


def test_the_computer_plays_alone_waits_for_dialogs_and_survives_a_reload(player):
    tab = player.open("?pairs=2&computer=hard")
    one, two = pairs(tab)
    press(tab, one[0], two[0])
    for step in range(2):
        before = [*states(tab)]
        press(tab, 0, 1, 2, 3)
        assert states(tab) == before
        tab.visit.timer.ring()
        assert sum(states(tab)) == step
    before, player.dialog = [*states(tab)], True
    tab.visit.timer.ring()
    tab, player.dialog = player.reload(tab), False
    assert states(tab) == before
    while tab.visit.timer.action:
        tab.visit.timer.ring()
    assert (tab.game.outcome, tab.game.scores) == ("loss", [0, 2])


def test_games_saved_in_version_1_resume(player):
    player.storage.put("memory.games", GAMES_1)
    assert player.open("?deal=x").game.turned == [2, 3, 0, 1]
    assert player.storage.warnings == []


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 9)), max_size=60))
def test_whatever_two_tabs_do_a_reload_shows_what_was_there(steps):
    player = Player()
    tabs = [player.open("?pairs=3"), player.open("?pairs=3")]
    for number, step in steps:
        tab = tabs[number]
        if step < 6:
            tab.play.press(step)
        elif step == 6 and tab.visit.timer.action:
            tab.visit.timer.ring()
        elif step in (7, 8):
            done(tab.again() if step == 7 else tab.undo())
        else:
            tabs[number] = player.open("?pairs=3")
        for each in tabs:
            each.catch_up()
    for tab in tabs:
        if tab.play.entry.is_under_way:
            assert states(player.reload(tab, "?pairs=3")) == states(tab)
    assert player.storage.warnings == []


def test_a_childs_game_has_its_own_options_and_leaves_the_familys_alone(player):
    tab = player.open("?child=1")
    assert (tab.game.pairs, tab.setup.options) == (4, Options(2000, hide_clock=True, sounds=True))
    done(tab.start(MINE))
    press(tab, 0)
    tab = player.reload(tab)
    assert (tab.setup.for_child, tab.game.settings, tab.game.turned) == (True, MINE, [0])
    tab = player.open()
    assert (tab.setup.options, tab.next_settings) == (Options(), Settings())


def test_long_texts_stay_up_longer(player):
    waits = []
    for length in (3, 60):
        tab = player.open()
        done(tab.play_deck(Deck("", tuple((Face(w * length),) * 2 for w in "ab")), ""))
        one, two = pairs(tab)
        press(tab, one[0], two[0])
        waits.append(tab.visit.timer.wait)
    assert waits == [1000, 5000]


def test_a_challenge_lasts_as_long_as_its_deal(player):
    tab = player.open("?deal=x&pairs=2")
    finish(tab)
    code = write_challenge(tab.game)
    assert code == "1.BDAC.6bddf121"  # Links already sent rely on this spelling.
    friend = Player()
    press(friend.open(f"?deal=x&pairs=2&challenge={code}"), 0)
    tab = friend.open()
    assert read_challenge(tab.play.entry.challenge, tab.game).rules.moves == 2
    done(tab.again())
    assert tab.play.entry.challenge == ""


def test_any_change_to_a_challenge_or_its_deal_is_damage(player):
    tab = player.open("?deal=x")
    finish(tab)
    code = write_challenge(tab.game)
    spoiled = [code[:n] for n in range(len(code))]
    spoiled += [code[:n] + "z" + code[n + 1 :] for n in range(len(code))]
    other_deal, unfinished = player.open("?deal=y").game, player.open("?deal=x").game
    cases = [(code, other_deal), (write_challenge(unfinished), unfinished)]
    for challenge, game in cases + [(each, tab.game) for each in spoiled]:
        with pytest.raises(Damaged):
            read_challenge(challenge, game)


def test_erasing_takes_results_and_names_but_not_the_class_and_can_be_undone(player):
    tab = player.open("?pairs=2")
    tab.choose(sounds=True)
    player.storage.put("memory.players", '{"version":1,"names":["","Zoé","",""]}')
    finish(tab)
    player.storage.put("memory.lesson.results", "the class")
    storage, erasing = player.storage, Removed(player.visit())
    before = {key: storage.get(key) for key in storage.stored_keys()}
    id = erasing.erase_player(Someone())
    assert sorted(storage.stored_keys()) == [
        f"device.removed.{id}",
        "memory.lesson.results",
        "players",
    ]
    bring_back(player.visit(), id)
    assert {key: storage.get(key) for key in storage.stored_keys() if key != "players"} == before

"""Who sits at a game for several, and where what they win goes."""

import json

import pytest

from tapis.memory.collection import collection_slot
from tapis.memory.settings import Settings
from tapis.player import Player as Person
from tapis.player import PlayerStorage
from tapis.roster import MOST_PLAYERS, Roster, roster_slot
from tapis.seats import Seating
from tests.memory.support import Player, pairs, press
from tests.visits import done

LEA = Person("a", "Léa", 13)
TOM, ZOE = Person("b", "Tom", 9, is_first=False), Person("c", "Zoé", 4, is_first=False)


def device(*people):
    player = Player(people[0])
    roster_slot(player.storage).save(Roster(people))
    return player


def names(tab):
    return [seat.name for seat in tab.play.seats]


def choose(tab, *keys):
    Seating(tab.visit).choose(keys)
    done(tab.seat_chosen())


def album(player, person):
    won = collection_slot(PlayerStorage(player.storage, person)).load()
    return sorted(motif for _, motif in won.album) if won else []


@pytest.mark.parametrize(
    ("people", "old_names", "link", "seated"),
    [
        ([LEA], None, "?players=2", ["Léa", "Joueur 2"]),
        ([LEA, TOM], None, "?players=3", ["Léa", "Tom", "Joueur 3"]),
        ([LEA, TOM, ZOE], None, "?players=2", ["Léa", "Joueur 2"]),
        ([LEA], ["", "Mamie", "", ""], "?players=3", ["Léa", "Mamie", "Joueur 3"]),
        ([LEA, TOM], ["Papi", "Mamie", "", ""], "?players=2", ["Papi", "Mamie"]),
    ],
)
def test_who_sits_before_anyone_is_chosen(people, old_names, link, seated):
    player = device(*people)
    if old_names:
        player.storage.put("memory.players", json.dumps({"version": 1, "names": old_names}))
    tab = player.open(link)
    assert names(tab) == seated
    assert len({seat.player.animal for seat in tab.play.seats}) == len(seated)


def test_each_seat_wins_for_its_own_player_whoever_is_chosen_meanwhile():
    player = device(LEA, TOM, ZOE)
    done((tab := player.open()).start(Settings(3)))
    choose(tab, "c", "b", "guest-2")
    assert (names(tab), tab.address) == (["Zoé", "Tom", "Joueur 2"], "?players=2")
    one, two, three = pairs(tab)
    press(tab, *one, two[0], three[0])
    Seating(tab.visit).choose(["a", "b"])  # At the other game.
    tab = player.open("?players=2")
    press(tab, two[1], two[0], *three)
    assert [album(player, person) for person in (LEA, TOM, ZOE)] == [[], [2, 3], [1]]
    done(tab.again())
    assert (names(tab), player.open("?pairs=2").game.settings.players) == (["Léa", "Tom"], 1)


def test_choosing_the_same_people_goes_on_and_others_can_be_undone():
    tab = device(LEA, TOM, ZOE).open("?players=2")
    choose(tab, "a", "c")
    press(tab, 0)
    choose(tab, "a", "c")
    assert tab.game.turned == [0]
    choose(tab, "b", "c")
    assert (names(tab), tab.game.turned) == (["Tom", "Zoé"], [])
    done(tab.undo())
    assert (names(tab), tab.game.turned) == (["Léa", "Zoé"], [0])


def test_a_seat_follows_its_player_and_a_removed_one_ends_as_a_guest():
    player = device(LEA, TOM)
    choose(tab := player.open("?players=2"), "b", "a")
    press(tab, 0)
    roster_slot(player.storage).save(Roster((LEA, TOM._replace(name="Thomas"))))
    tab.follow_other_tabs()
    assert names(tab) == ["Thomas", "Léa"]
    roster_slot(player.storage).save(Roster((LEA,)))
    seats = player.open("?players=2").play.seats
    assert (seats[0].storage, seats[1].name, Seating(tab.visit).chosen) == (None, "Léa", ("a",))


def test_the_next_person_does_not_inherit_the_seats():
    player = device(LEA, TOM, ZOE)
    choose(player.open(), "a", "b")
    player.person = ZOE
    assert names(player.open("?players=2")) == ["Zoé", "Joueur 2"]


def test_a_full_device_still_has_guests():
    others = (Person(f"p{n}", f"Élève {n}", n % 32 + 1, False) for n in range(MOST_PLAYERS - 1))
    tab = device(LEA, *others).open()
    choose(tab, "guest-4", "p150")
    assert names(tab) == ["Joueur 4", "Élève 150"]

"""Players on one device, and the backup that takes them to another."""

import json
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis import slots
from tapis.decks.drafts import Draft
from tapis.decks.editing import Editing
from tapis.decks.library import library_slot
from tapis.memory.settings import Settings
from tapis.player import Player, PlayerStorage
from tapis.players import backup
from tapis.players.backup import backup_of, share_of, write_backup
from tapis.players.bringing_back import bring_back
from tapis.players.merging import NO_ROOM, Arrived, merge
from tapis.players.session import PlayersSession
from tapis.players.who import player_called, renamed
from tapis.refusal import Refusal
from tapis.removed import DAY_S, KEPT_S
from tapis.roster import MOST_PLAYERS
from tests.memory import test_session as memory
from tests.memory.support import GAMES_1
from tests.players import support
from tests.visits import done, finished, read_backup

NOTHING = Arrived([], [], 0, False)
_seeds = count()


@pytest.fixture(autouse=True)
def every_change_at_its_own_time(monkeypatch):
    monkeypatch.setattr(slots, "time_ns", count(10**6, 10**6).__next__)


class Device(memory.Player):
    def __init__(self):
        super().__init__()
        self.own, self.seconds = PlayerStorage(self.storage, Player()), 0
        self.page = PlayersSession(self.visit(), lambda player: setattr(self.own, "player", player))

    def new_seed(self):
        return f"seed{next(_seeds)}"

    def visit(self, reloading=None):
        return super().visit(reloading)._replace(storage=self.own, clock=lambda: self.seconds)

    def names(self):
        return [player.name for player in self.page.members.roster.players]

    def choose(self, name):
        self.page.choose(self.page.members.roster.players[self.names().index(name)])

    def file(self):
        self.page.members.with_ids()
        return write_backup(backup_of(self.storage))

    def take(self, content):
        arrived = finished(merge(self.page.visit, read_backup(content)))
        self.page.follow_other_tabs()
        return arrived

    def write_deck(self, key, text):
        editing = Editing(self.visit())
        editing.open(key)
        editing.change(Draft(key, text))

    def decks(self):
        return {key: deck.text for key, deck in library_slot(self.storage).load().items()}

    def contents(self):
        return {key: self.storage.get(key) for key in self.storage.stored_keys()}


@pytest.fixture
def home():
    """An unnamed first player with a record, and Léa with a game under way and a deck."""
    device = Device()
    memory.finish(device.open("?pairs=2"))
    device.page.add("Léa")
    done((tab := device.open()).start(Settings(6)))
    memory.press(tab, 3)
    device.write_deck("a", "un;one\ndeux;two")
    return device


def test_what_the_browser_held_is_the_first_players_and_nobody_elses():
    device = Device()
    device.storage.put("memory.games", GAMES_1)
    device.page.add("  Léa\n")
    assert (device.names(), device.page.player.animal) == (["", "Léa"], 2)
    assert device.open("?deal=x").game.turned == []
    device.open().choose(pause=2000)
    device.choose("")
    assert (device.open("?deal=x").game.turned, device.open().setup.options.pause) == (
        [2, 3, 0, 1],
        1000,
    )


def test_the_limit_and_a_missing_or_long_name_are_refused():
    device = Device()
    for name in (" \u200b", "a" * 31):
        with pytest.raises(Refusal, match="name"):
            device.page.add(name)
    for _ in range(MOST_PLAYERS - 1):
        device.page.add("Léa")
    with pytest.raises(Refusal, match="limit"):
        device.page.add("Tom")
    assert len(device.names()) == MOST_PLAYERS


@pytest.mark.parametrize("action", ["erase", "remove"])
@pytest.mark.parametrize("name", ["", "Léa"])
def test_erasing_or_removing_touches_one_player_and_can_be_undone_after_a_reload(
    home, name, action
):
    home.choose(name)
    before, own = home.contents(), PlayerStorage(home.storage, home.page.player)
    theirs = len(own.stored_keys())
    getattr(home.page, action)()
    assert (own.stored_keys(), name in home.names()) == ([], action == "erase")
    assert len(before.keys() - home.contents().keys()) == theirs > 0
    bring_back(home.visit(), PlayersSession(home.visit(), home.page._seat).last_erasing[0])
    assert home.contents() | {"players": ""} == before | {"players": ""}
    assert home.names() == ["", "Léa"]


def test_what_was_erased_goes_for_good_after_a_while_and_never_into_a_backup(home):
    home.page.remove()
    assert "Léa".encode() not in home.file()
    home.seconds += KEPT_S - 1
    assert [removal.label for removal in home.page.removed.latest.values()] == ["Léa"]
    for _ in range(2):
        home.seconds += DAY_S
        assert PlayersSession(home.visit(), home.page._seat).removed.latest == {}
    assert "Léa" not in str(home.contents())


def test_a_new_device_becomes_the_old_one_and_twice_adds_nothing(home):
    other, file = Device(), home.file()
    other.open()  # A first look deals a game.
    arrived = other.take(file)
    assert ([p.name for p in arrived.added], arrived.decks) == (["", "Léa"], 1)
    assert (other.names(), other.page.player.name) == (["", "Léa"], "")
    before = other.contents()
    assert (other.take(file), home.take(file), other.contents()) == (NOTHING, NOTHING, before)
    assert home.take(other.file()).added == []
    other.choose("")
    assert len(other.page.records.best) == 1
    other.choose("Léa")
    assert (other.open().game.turned, other.decks()) == ([3], home.decks())


def test_someone_who_already_plays_there_stays_apart(home):
    other = Device()
    memory.finish(other.open("?pairs=3"))
    other.take(home.file())
    assert (other.names(), [s.pairs for s in other.page.records.best]) == (
        ["", "Joueur 2", "Léa"],
        [3],
    )


def test_each_side_keeps_what_it_has_that_is_newer(home):
    home.write_deck("b", "old")
    other = Device()
    other.take(old := home.file())
    other.choose("Léa")
    other.write_deck("a", "newer there")
    home.write_deck("b", "newer here")
    memory.finish(other.open("?pairs=2"))
    memory.finish(home.open("?pairs=3"))
    home.open().choose(pause=600)
    other.open().choose(pause=2000)
    other.page.change("Léa B", 7)
    assert [player.name for player in home.take(other.file()).updated] == ["Léa B"]
    assert home.take(old) == NOTHING
    assert home.decks() == {"a": "newer there", "b": "newer here"}
    assert [score.pairs for score in home.page.records.best] == [2, 3]
    assert (len(home.page.collection.stars), home.open().setup.options.pause) == (2, 2000)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file[:-20], backup.DAMAGED),
        (lambda file: file.replace(b"deux", b"dxux"), backup.DAMAGED),
        (lambda file: file.replace(b'{"version":1', b'{"version":2', 1), backup.NEWER),
        (lambda file: b"[" * 100_000 + file, backup.DAMAGED),
        (lambda file: b"", backup.NOT_A_BACKUP),
        (lambda file: b'{"version":2,"pairs":[]}', backup.NOT_A_BACKUP),
        (lambda file: file.ljust(backup.LARGEST + 1), backup.TOO_LARGE),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(home, spoil, reason):
    other = Device()
    with pytest.raises(Refusal) as refusal:
        other.take(spoil(home.file()))
    assert (refusal.value.reason, other.contents()) == (reason, {})


def test_a_file_that_an_editor_has_saved_again_opens(home):
    again = json.dumps(json.loads(home.file()), indent=2).replace("\n", "\r\n")
    assert read_backup(again.encode("utf-8-sig")) == read_backup(home.file())


def test_past_the_limit_nothing_changes(home):
    other = Device()
    for _ in range(MOST_PLAYERS - 2):
        other.page.add("Tom")
    before = other.contents()
    with pytest.raises(Refusal, match="limit") as refusal:
        other.take(home.file())
    assert ("201 joueurs" in refusal.value.reason(), other.contents()) == (True, before)


@pytest.mark.parametrize("room", range(5))
def test_when_storage_fills_up_nothing_changes(home, room, monkeypatch):
    other = Device()
    other.page.add("Tom")
    before, put, puts = other.contents(), other.storage.put, count()
    monkeypatch.setattr(other.storage, "put", lambda *a: next(puts) != room and put(*a))
    with pytest.raises(Refusal) as refusal:
        other.take(home.file())
    assert (refusal.value.reason, other.contents()) == (NO_ROOM, before)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 5)), max_size=12))
def test_whatever_two_devices_do_a_second_opening_adds_nothing(steps):
    devices = Device(), Device()
    for number, (side, step) in enumerate(steps):
        device, other = devices[side], devices[1 - side]
        if step == 0:
            device.page.add("Léa")
        elif step == 1:
            memory.finish(device.open(f"?deal={number}&pairs={2 + number}"))
        elif step == 2:
            memory.press(device.open(["", "?child=1"][number % 2]), number % 8)
        elif step == 3:
            device.write_deck("a", str(number))
        else:
            device.take(file := other.file())
            before = device.contents()
            assert (device.take(file), device.contents()) == (NOTHING, before)


@pytest.mark.parametrize("piece", range(60, 70))
def test_a_file_reads_the_same_wherever_it_is_cut(home, piece):
    assert read_backup(home.file(), piece) == backup_of(home.storage)


def test_a_long_list_of_players_is_sorted_and_searched_without_accents():
    device = Device()
    for name in ["Zoé", *(f"Élève {n}" for n in range(20, 0, -1))]:
        device.page.add(name)
    assert [p.name for p in device.page.found("")][:4] == ["", "Élève 1", "Élève 2", "Élève 3"]
    assert [p.name for p in device.page.found("2 eleve")] == ["Élève 2", "Élève 12", "Élève 20"]


def test_a_deck_edited_on_two_devices_becomes_two_and_an_old_copy_is_no_rival(home):
    other = Device()
    other.take(old := home.file())
    for device, text in ((home, "here"), (other, "there"), (other, "there again")):
        device.write_deck("a", text)
        home.take(other.file())
    assert (sorted(home.decks().values()), home.take(old)) == (["here", "there again"], NOTHING)
    other.take(home.file())
    assert other.decks() == home.decks()


def test_a_deleted_deck_comes_back_beside_newer_ones(home):
    Editing(home.visit()).delete()
    home.write_deck("b", "newer")
    ((id, removal),) = home.page.removed.latest.items()
    bring_back(home.visit(), id)
    assert (removal.label, home.decks()) == ("a", {"a": "un;one\ndeux;two", "b": "newer"})


@pytest.mark.parametrize("whose", [0, 1])
def test_a_pupils_own_backup_has_all_their_work_and_nothing_else(whose):
    school, home = support.Device("s"), support.Device("h")
    visits = [school.visit(player_called(school.visit(), name)) for name in ("Léa", "Tom")]
    for n, visit in enumerate(visits):
        for work in (*support.OWN_WORK, *support.SHARED_WORK):
            work(visit, n)
    content = write_backup(share_of(backup_of(visits[whose].device), visits[whose].player))
    home.open(content)
    assert [player.name for player in home.players()] == [visits[whose].player.name]
    assert support.own_work(home.visit()) == support.own_work(visits[whose])
    assert support.shared_work(home.visit()) == set()
    assert f"mot{1 - whose}".encode() not in content


def test_of_two_players_with_one_name_the_one_who_has_the_work_is_meant():
    school, home = support.Device("s"), support.Device("h")
    _, lea = (player_called(device.visit(), "Léa") for device in (school, home))
    support.program(home.visit(lea), 0)
    school.open(home.backup())
    found = player_called(school.visit(), "léa", has_work=lambda own: bool(own.get("workshop")))
    assert found.id == renamed(school.visit(found), "LÉA").id == lea.id

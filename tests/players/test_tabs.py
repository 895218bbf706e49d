"""Two tabs, and a storage that is full."""

import pytest

from tapis.decks.editing import Editing
from tapis.players.bringing_back import NO_ROOM, bring_back
from tapis.players.members import Members
from tapis.refusal import Refusal
from tapis.removed import Removed
from tests.players.support import DAY, Device, own_work, shared_work, train, write_a_deck


@pytest.fixture
def device():
    device = Device("a", tabs=2)
    write_a_deck(device.visit(), 1)
    device.settle()
    return device


def pairs(device, tab=0):
    return sorted(pair[:4] for _, pair in shared_work(device.visit(tab=tab)))


def test_what_was_refused_is_joined_with_what_another_tab_saved_since(device):
    device.storage.room = 0
    for number in range(25):
        train(device.visit(), number)
    assert (len(own_work(device.visit())), len(device.tabs[0].unsaved)) == (25, 1)
    device.storage.room = 10**6
    train(device.visit(tab=1), 25)
    train(device.visit(), 26)
    assert (len(own_work(device.visit(tab=1))), device.tabs[0].unsaved) == (27, [])


def test_until_the_joins_are_loaded_neither_tabs_work_is_overwritten(device):
    joins, device.tabs[0].reconcile, device.storage.room = device.tabs[0].reconcile, None, 0
    train(device.visit(), 0)
    device.storage.room = 10**6
    train(device.visit(tab=1), 1)
    device.settle()
    assert device.tabs[0].unsaved and own_work(device.visit()) != own_work(device.visit(tab=1))
    device.tabs[0].reconcile = joins
    device.settle()
    assert len(own_work(device.visit(tab=1))) == 2


def test_a_deck_deleted_to_make_room_stays_deleted(device):
    device.storage.room = device.storage.used
    write_a_deck(device.visit(), 3)
    Editing(device.visit(tab=1)).delete()
    device.storage.room = 10**6
    device.settle()
    assert pairs(device, 0) == pairs(device, 1) == ["mot3"]


@pytest.mark.parametrize("deletes_first", [True, False])
def test_a_deletion_and_an_addition_at_one_instant_both_hold(device, deletes_first):
    write_a_deck(device.visit(tab=1), 2)
    device.settle()
    device.tabs[1]._writes.clear()  # As in a tab that has just been opened.
    device.lag(1)
    steps = [lambda visit: Editing(visit).delete(), lambda visit: write_a_deck(visit, 3)]
    for tab, step in enumerate(steps[:: 1 if deletes_first else -1]):
        step(device.visit(tab=tab))
    device.settle()
    assert pairs(device) == ["mot3"]


def test_a_removal_that_follows_this_tabs_write_is_not_undone(device):
    tom = Members(device.visit()).add("Tom")
    Removed(device.visit(tab=1)).erase_player(tom, removes=True)
    Editing(device.visit(tab=1)).delete()
    device.settle()
    assert (len(device.players()), pairs(device)) == (1, [])


def test_undoing_an_erasing_adds_to_what_was_done_since_or_with_no_room_waits(device):
    for number in range(200):
        train(device.visit(), number)
    id = Removed(device.visit()).erase_player(device.players()[0])
    train(device.visit(), 200)
    device.storage.room = device.storage.used
    with pytest.raises(Refusal) as refusal:
        bring_back(device.visit(), id)
    assert (refusal.value.reason, device.tabs[0].unsaved) == (NO_ROOM, [])
    device.storage.room = 10**6
    bring_back(device.visit(tab=1), id)
    assert (len(own_work(device.visit())), Removed(device.visit()).latest) == (201, {})


def test_a_clock_that_is_a_year_ahead_for_a_while_empties_nothing(device):
    Editing(device.visit()).delete()
    for days in (365, -365):
        device.seconds += days * DAY
        Removed(device.visit()).sweep()
    assert len(Removed(device.visit()).latest) == 1
    Removed(device.visit()).empty()
    assert not [key for key in device.storage.stored_keys() if "removed" in key]

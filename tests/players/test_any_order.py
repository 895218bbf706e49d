"""People work, look, erase, undo, fill storage and carry backups, in any order. Nothing is lost."""

from collections import defaultdict
from contextlib import suppress
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tapis.decks.editing import Editing
from tapis.players.bringing_back import bring_back
from tapis.players.members import Members
from tapis.refusal import Refusal
from tapis.removed import Removed
from tests.players.support import DAY, OWN_WORK, SHARED_WORK, Device, look, own_work, shared_work

EVERYONE = "the device"
devices = tabs = st.integers(0, 1)
numbers = st.integers(0, 5)
works = st.sampled_from(OWN_WORK + SHARED_WORK)


class Household(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.devices, self.pieces = [Device(name, tabs=2) for name in "ab"], count()
        self.done = defaultdict(set)  # By owner, anywhere and ever.
        self.due = [defaultdict(set), defaultdict(set)]  # By owner, on each device.
        self.removed = [{}, {}]  # By id: its owner, and what it holds.
        self.backups = []
        for device in self.devices:
            device.players()
            device.settle()

    def visit(self, device, tab, who):
        players = self.devices[device].players(tab)
        return self.devices[device].visit(players[who % len(players)], tab)

    def do(self, device, visit, work):
        owner = EVERYONE if work in SHARED_WORK else visit.player.id
        self.done[owner].add(piece := work(visit, next(self.pieces)))
        self.due[device][owner].add(piece)

    def seen(self, device, tab):
        here = self.devices[device]
        found = {player.id: own_work(here.visit(player, tab)) for player in here.players(tab)}
        return found | {EVERYONE: shared_work(here.visit(tab=tab))}

    @rule(device=devices, tab=tabs)
    def add_a_player(self, device, tab):
        with suppress(Refusal):
            Members(self.visit(device, tab, 0)).add("Léa")

    @rule(device=devices, tab=tabs, who=numbers, work=works)
    def work(self, device, tab, who, work):
        self.do(device, self.visit(device, tab, who), work)

    @rule(device=devices, who=numbers, work=works)
    def work_in_two_tabs_at_one_instant(self, device, who, work):
        self.devices[device].lag(1)
        for tab in (0, 1):
            self.do(device, self.visit(device, tab, who), work)

    @rule(device=devices, tab=tabs, who=numbers)
    def look(self, device, tab, who):
        look(self.visit(device, tab, who))

    @rule(device=devices, tab=tabs, who=numbers, removes=st.booleans())
    def erase(self, device, tab, who, removes):
        visit = self.visit(device, tab, who)
        work, owner = own_work(visit), visit.player.id
        removes &= len(self.devices[device].players(tab)) > 1
        self.removed[device][Removed(visit).erase_player(visit.player, removes)] = owner, work
        if removes:  # With them goes what another tab could not save for them.
            self.due[device][owner].clear()
        self.due[device][owner] -= work

    @rule(device=devices, tab=tabs)
    def delete_a_deck(self, device, tab):
        editing = Editing(visit := self.visit(device, tab, 0))
        if editing.library:
            before, pairs = (
                {*Removed(visit).latest},
                {("pair", p) for p in editing.draft.text.split()},
            )
            editing.delete()
            self.removed[device][({*Removed(visit).latest} - before).pop()] = EVERYONE, pairs
            self.due[device][EVERYONE] -= pairs

    @precondition(lambda self: any(self.removed))
    @rule(device=devices, tab=tabs, which=numbers)
    def undo(self, device, tab, which):
        visit = self.visit(device, tab, 0)
        if ids := [*Removed(visit).latest]:
            with suppress(Refusal):
                bring_back(visit, id := ids[which % len(ids)])
                owner, work = self.removed[device][id]
                self.due[device][owner] |= work

    @rule(device=devices, room=st.sampled_from([0, 300, 10**6, 10**6]))
    def fill_or_free_storage(self, device, room):
        storage = self.devices[device].storage
        storage.room = storage.used + room

    @rule(device=devices, days=st.sampled_from([-400, 1]))
    def set_the_clock(self, device, days):
        self.devices[device].seconds += days * DAY

    @rule(device=devices, tab=tabs)
    def make_a_backup(self, device, tab):
        self.backups.append((self.devices[device].backup(tab), self.seen(device, tab)))

    @precondition(lambda self: self.backups)
    @rule(device=devices, tab=tabs, which=numbers)
    def open_a_backup(self, device, tab, which):
        content, held = self.backups[which % len(self.backups)]
        with suppress(Refusal):
            self.devices[device].open(content, tab)
            for owner, work in held.items():
                self.due[device][owner] |= work

    @invariant()
    def each_piece_of_work_is_there_under_its_owner(self):
        for number, device in enumerate(self.devices):
            device.settle()
            seen = [self.seen(number, tab) for tab in (0, 1)]
            for owner, due in self.due[number].items():
                one, other = (each.get(owner, set()) for each in seen)
                assert due <= one | other
            assert all(work <= self.done[owner] for each in seen for owner, work in each.items())
            if device.storage.room - device.storage.used > 10**5:
                assert (seen[0], [tab.unsaved for tab in device.tabs]) == (seen[1], [[], []])
            assert device.storage.warnings == []


TestHousehold = Household.TestCase
TestHousehold.settings = settings(max_examples=60, stateful_step_count=25)

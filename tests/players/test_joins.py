"""Every stored kind says how two copies of it join."""

import ast
import json
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tapis
from tapis.blackjack.stored import Stored
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.session import LessonSession
from tapis.player import name_of
from tapis.players.joining import Changes
from tapis.players.joins import kind_of
from tapis.players.members import Members
from tapis.players.merging import Arrived
from tests.lessons.support import finish, numbered
from tests.players import support
from tests.players.support import FRANCE, OWN_WORK, SHARED_WORK, Device, look, own_work

SOURCE = Path(tapis.__file__).parent


def start_of(name, module):
    """What the source alone says of the start of a slot's name."""
    if isinstance(name, ast.JoinedStr):
        return start_of(name.values[0], module)
    if isinstance(name, ast.BinOp | ast.FormattedValue):
        return start_of(getattr(name, "left", None) or name.value, module)
    if isinstance(name, ast.Constant):
        return name.value
    try:
        return eval(ast.unparse(name), vars(import_module(module)))
    except (NameError, ImportError):
        return None  # conftest.py checks those as they are saved.


def test_every_slot_in_the_source_has_a_kind():
    starts = {
        start_of(call.args[0], ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts))
        for path in SOURCE.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in ("Slot", "Slots")
    } - {None}
    assert {"memory.records", "blackjack.table.", "device.removed."} <= starts
    assert [start for start in sorted(starts) if kind_of(start)[0] is None] == []


def test_a_name_is_not_taken_for_a_kind_that_it_only_starts_like():
    assert kind_of("memory.recordsmith") == (None, "memory.recordsmith")
    assert kind_of("player.4f.blackjack.table.vegas,decks=2~1")[1] == "vegas,decks=2"


def one_player_on(*names):
    first, *others = devices = [Device(name) for name in names]
    Members(first.visit()).change(first.players()[0], "Léa", 1)
    for other in others:
        other.open(first.backup())
    return devices


def what_is_joined(device):
    """Each value as its own join writes it, which leaves out the order of its items."""
    found = {}
    for key in device.storage.stored_keys():
        kind, id = kind_of(key)
        if kind.join and name_of(key) != "under-way":
            data = json.loads(device.storage.get(key)) | ({"id": id} if kind.takes_id else {})
            found[key] = json.dumps(kind.join(data, data), sort_keys=True)
    return found


STEPS = st.tuples(st.integers(0, 2), st.sampled_from([*OWN_WORK, *SHARED_WORK, "look", "carry"]))


@settings(max_examples=60)
@given(st.lists(STEPS, min_size=4, max_size=16))
def test_two_backups_give_the_same_in_either_order_and_twice_is_once(steps):
    here, *away = devices = one_player_on("a", "b", "c")
    for number, (place, step) in enumerate(steps):
        devices[place].seconds += 3600
        if step == "carry":
            devices[place].open(devices[place - 1].backup())
        elif step == "look":
            look(devices[place].visit())
        else:
            step(devices[place].visit(), number)
    twin, files = Device("d"), [device.backup() for device in away]
    twin.open(here.backup())
    for device, order in ((here, files), (twin, files[::-1])):
        for file in order:
            device.open(file)
        before = dict(device.storage.values)
        assert [device.open(file) for file in order] == [Arrived([], [], 0, False)] * 2
        assert device.storage.values == before
    assert what_is_joined(here) == what_is_joined(twin)


@pytest.mark.parametrize("way", [1, -1])
def test_rounds_and_chips_outlive_a_look_on_another_device(way):
    old, new = one_player_on("a", "b")
    for number in range(4):
        support.play_a_round(new.visit(), number)
    played = Stored(FRANCE, new.visit().storage).table.load()
    look(old.visit())
    source, target = (old, new)[::way]
    arrived = target.open(source.backup())
    table = Stored(FRANCE, target.visit().storage).table.load()
    assert (table.tally, table.chips, len(own_work(target.visit()))) == (
        played.tally,
        played.chips,
        4,
    )
    assert len(arrived.updated) == (target is old)


@pytest.mark.parametrize("way", [1, -1])
def test_a_device_that_was_only_looked_at_has_no_player_of_its_own(way):
    used, unused = Device("a"), Device("b")
    support.play_a_round(used.visit(), 0)
    look(unused.visit())
    source, target = (used, unused)[::way]
    target.open(source.backup())
    assert target.players() == used.players()[:1]
    assert len(own_work(target.visit())) == 1


def test_two_attempts_at_a_lesson_are_both_kept_and_the_finished_one_shows():
    lesson = Assignment(numbered(3), (Step.WRITE,), id="a")
    home, school = one_player_on("a", "b")
    finish(LessonSession(school.visit(), lesson.deck, lesson))
    LessonSession(home.visit(), lesson.deck, lesson).answer("no idea")
    home.open(school.backup())
    session, scores = LessonSession(home.visit(), lesson.deck, lesson), []
    for _ in range(3):
        scores.append(session.progress.written.score)
        session.other_attempt()
    assert scores == [(3, 3), (0, 1), (3, 3)]


@pytest.mark.parametrize("unreadable", ['{"version":99}', '{"version":1,"best":3}'])
def test_a_copy_that_cannot_be_joined_is_kept_beside_the_other_once(unreadable):
    device = Device("a")
    support.win_a_game(device.visit(), 0)
    for is_new in (True, False):
        changes = Changes(device.storage)
        assert (changes.add("memory.records", unreadable, 2**50), changes.store()) == (is_new, True)
    assert (own_work(device.visit()), device.storage.get("memory.records~1")) == (
        {("record", 2)},
        unreadable,
    )

"""What the last release stored opens whole. Its own sessions wrote the samples."""

from pathlib import Path

import pytest

from tapis import saves
from tapis.blackjack.daily.attempts import history
from tapis.blackjack.rules import PRESETS
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.training.mastery import mastery_slot
from tapis.blackjack.training.results import results_slot
from tapis.lessons.entries import lessons_of
from tapis.lessons.kept import Kept
from tapis.lessons.revision import Revision
from tapis.lessons.session import LessonSession
from tapis.links import Link
from tapis.players.bringing_back import bring_back
from tapis.players.joins import kind_of
from tapis.players.merging import Arrived
from tapis.players.session import PlayersSession
from tapis.school.session import DeskSession
from tapis.workshop.keeping.notebook import Notebook
from tests.lessons.support import finish
from tests.players.support import DAY, Device, memory_tab, own_work, shared_work
from tests.visits import read_backup

SAMPLES = Path(__file__).parent.parent / "samples"
FILE = (SAMPLES / "backup-version-1.json").read_bytes()


@pytest.fixture(params=["stored", "from a backup", "joined with itself"])
def device(request):
    device = Device("a")
    if request.param == "from a backup":
        device.open(FILE)
    for key, value in read_backup(FILE).values.items() if request.param != "from a backup" else ():
        kind, id = kind_of(key)
        if request.param != "stored" and kind.join:
            data = saves.parse(value, kind.version) | ({"id": id} if kind.takes_id else {})
            value = saves.dump(kind.version, kind.join(data, data) | {"version": kind.version})
        device.storage.put(key, value)
    yield device
    assert device.storage.warnings == []


def lessons(visit):
    found = (Kept(visit, entry.key).words.lesson for entry in lessons_of(visit.storage))
    return {len(lesson.deck.pairs): LessonSession(visit, lesson.deck, lesson) for lesson in found}


def test_the_games_and_the_training(device):
    visit = device.visit()
    assert [player.name for player in device.players()] == ["", "Léa", "Tom"]
    tab = memory_tab(visit, "")
    assert (tab.game.pairs, tab.game.turned, tab.setup.options.pause) == (3, [1], 2000)
    table = BlackjackSession(visit, Link("rules=france")).table
    assert (table.chips, [*table.tally.values()]) == (990, [1, 0, 2])
    assert sorted(kind for kind, _ in own_work(visit)) == ["record", "round", "round", "round"]
    assert len(mastery_slot(PRESETS["vegas"], visit.storage).load().boxes) == 19
    assert [each.best.right for each in results_slot(visit.storage).load().scores.values()] == [20]
    assert [
        sum(played.costs is not None for played in a.rounds) for a in history(visit.storage)
    ] == [3]
    assert ("pair", "lapin;rabbit") in shared_work(visit)


def test_the_lessons_and_the_code(device):
    _, lea, tom = map(device.visit, device.players())
    hers, his = lessons(lea), lessons(tom)
    assert (
        hers[3].result.right,
        len(hers[3].result.missed),
        len(hers[5].progress.game.turned),
    ) == (2, 1, 2)
    assert [(s.drill.is_correcting, s.drill.typed) for s in his.values()] == [(True, "nope")] * 2
    assert not [key for key in device.storage.stored_keys() if "lesson-words" in key]
    device.seconds += DAY
    assert (finish(Revision(lea)), finish(Revision(tom))) == (["chien"], [])
    notebook = Notebook(lea)
    assert notebook.work.passed == {"blackjack-value"}
    assert "de Léa" in notebook.own(*notebook.assignments).code["blackjack-value"]


def test_the_mark_book(device):
    desk = DeskSession(device.visit())
    assert {pupil.place: pupil.name for pupil in desk.book.register.pupils} == {0: "Léa", 1: "Tom"}
    words, python = sorted(
        (column.attempts for column in desk.book.columns), key=lambda a: bool(a[0].code)
    )
    assert [(each.name, each.right, each.total) for each in words] == [("Léa", 2, 3)]
    assert ["de Léa" in str(each.code) for each in python] == [True]


def test_its_backup_adds_nothing_once_all_has_been_opened(device):
    for visit in map(device.visit, device.players()):
        lessons(visit)
        DeskSession(visit)
    assert device.open(FILE) == Arrived([], [], 0, False)


def test_a_player_who_had_just_been_removed(device):
    device.storage.put("device.erased", (SAMPLES / "erased-version-1.json").read_text("utf-8"))
    bring_back(device.visit(), PlayersSession(device.visit(), lambda _: None).last_erasing[0])
    zoe = device.players()[-1]
    assert (zoe.name, own_work(device.visit(zoe))) == ("Zoé", {("record", 4)})

"""Devices whose tabs race and fill up, and a piece of each kind of work to do in them."""

from itertools import count

from tapis.blackjack.moves import Move
from tapis.blackjack.rules import PRESETS
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.stored import Stored
from tapis.blackjack.training.mastery import Mastery, cells_of, mastery_slot
from tapis.decks.drafts import Draft
from tapis.decks.editing import Editing
from tapis.decks.library import library_slot
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.entries import lessons_of
from tapis.lessons.kept import Kept
from tapis.lessons.revision import schedule
from tapis.lessons.session import LessonSession
from tapis.links import Link
from tapis.memory.records import Records, records_slot
from tapis.player import PlayerStorage
from tapis.players.backup import backup_of, write_backup
from tapis.players.joining import reconcile
from tapis.players.members import Members
from tapis.players.merging import merge
from tapis.school.book import Book
from tapis.school.session import DeskSession
from tapis.slots import Storage
from tapis.tab_storage import TabStorage
from tapis.visit import Visit
from tapis.workshop.keeping.notebook import Notebook
from tapis.workshop.steps import STEPS
from tests.lessons.support import deck_of, finish, sent
from tests.memory import support as memory
from tests.visits import Limited, Timer, finished, read_backup

DAY = 86_400
FRANCE = PRESETS["france"]


class Process(Storage):
    """A tab's own copy of the device's storage, which can lag behind as it does in Chromium."""

    def __init__(self, device):
        self.device, self.lagging = device, None
        for name in ("warn", "changed_at", "change_times", "note_change"):
            setattr(self, name, getattr(device.storage, name))

    @property
    def values(self):
        return self.device.storage.values if self.lagging is None else self.lagging

    def put(self, key, value):
        old = self.device.storage.get(key)
        if not self.device.storage.put(key, value):
            return False
        self.values[key] = value
        self.device.events.append((self, key, old, value))
        return True


class Device:
    def __init__(self, name, tabs=1):
        self.storage, self.events, self.seconds, self.time = Limited(), [], 1_800_000_000, 0
        self.tabs = [TabStorage(Process(self), reconcile) for _ in range(tabs)]
        self._seeds = (f"{name}{number}" for number in count())

    def new_seed(self):
        return next(self._seeds)

    def visit(self, player=None, tab=0):
        own = PlayerStorage(self.tabs[tab], player or self.players(tab)[0])
        return self._visit(own)

    def _visit(self, storage):
        clock = lambda: self.seconds  # noqa: E731
        return Visit(storage, Timer(self), self.new_seed, lambda: 0, self.new_seed(), False, clock)

    def players(self, tab=0):
        return Members(self._visit(self.tabs[tab])).with_ids().players

    def lag(self, tab):
        self.tabs[tab].shared.lagging = dict(self.storage.values)

    def settle(self):
        """Each tab hears of the others' writes, until none has more to write."""
        for tab in self.tabs:
            tab.shared.lagging = None
        for _ in range(10):
            events, self.events = self.events, []
            for tab in self.tabs:
                for writer, *event in events:
                    if writer is not tab.shared:
                        tab.notice(*event)
                tab.settle()
            if not self.events:
                return
        raise AssertionError("the tabs never agree")

    def backup(self, tab=0):
        self.players(tab)
        return write_backup(backup_of(self.tabs[tab]))

    def open(self, content, tab=0):
        return finished(merge(self._visit(self.tabs[tab]), read_backup(content)))


def memory_tab(visit, address):
    player = memory.Player()
    player.visit = lambda reloading=None: visit
    return player.open(address)


def look(visit):
    memory_tab(visit, "")
    BlackjackSession(visit, Link(""))
    Notebook(visit).turn_to(None)
    Editing(visit)
    DeskSession(visit)


def win_a_game(visit, n):
    memory.finish(memory_tab(visit, f"?deal={n}&pairs={2 + n % 31}"))
    return "record", 2 + n % 31


def play_a_round(visit, n):
    session = BlackjackSession(visit, Link("rules=france"))
    (session.deal if session.scene.phase is Phase.EMPTY else session.again)()
    while moves := session.table.legal_moves:
        session.play(Move.STAND if Move.STAND in moves else moves[-1])
    return "round", str(session.stored.journal.load()[-1]["cards"])


def train(visit, n):
    slot, cell = mastery_slot(FRANCE, visit.storage), cells_of(FRANCE)[n]
    (mastery := slot.load() or Mastery()).mark(cell, True, int(visit.clock()) // DAY)
    slot.save(mastery)
    return "cell", cell


def learn(visit, n):
    """A few assignments only, so that copies meet."""
    deck = deck_of((f"mot{n % 3}{letter}", letter * 3) for letter in "ab")
    session = LessonSession(visit, deck, Assignment(deck, (Step.WRITE,), id=f"w{n % 3}"))
    finish(session)
    schedule(session)
    return "attempt", session.progress.seed


def program(visit, n):
    step = [step for step in STEPS.values() if not step.is_free][n % 4]
    notebook = Notebook(visit)
    notebook.type(step, f"{notebook.code(step)}\n# <{n}>")
    return "line", f"# <{n}>"


def write_a_deck(visit, n):
    editing = Editing(visit)
    if n % 2:
        editing.open(None, Draft())
    editing.change(editing.draft.with_text(f"{editing.draft.text}mot{n};word{n}\n"))
    return "pair", f"mot{n};word{n}"


def file_a_result(visit, n):
    code = sent(deck_of([("un", "one"), (f"mot{n % 2}", "word")]), f"Élève {n}", attempt=n)
    DeskSession(visit).paste(code)
    return "result", f"Élève {n}"


OWN_WORK = (win_a_game, play_a_round, train, learn, program)
SHARED_WORK = (write_a_deck, file_a_result)


def own_work(visit):
    """Read as the pages read it."""
    storage, work = visit.storage, Notebook(visit).work
    found = {("record", score.pairs) for score in (records_slot(storage).load() or Records()).best}
    found |= {
        ("round", str(each["cards"])) for each in Stored(FRANCE, storage).journal.load() or []
    }
    found |= {("cell", cell) for cell in (mastery_slot(FRANCE, storage).load() or Mastery()).boxes}
    codes = [*work.code.values(), *(each.code for kept in work.earlier.values() for each in kept)]
    found |= {("line", line) for code in codes for line in code.splitlines() if line[:3] == "# <"}
    for entry in lessons_of(storage):
        kept = Kept(visit, entry.key)
        copy = visit._replace(storage=PlayerStorage(_ReadOnly(visit.device), visit.player))
        progress = LessonSession(copy, kept.words.lesson.deck, kept.words.lesson).progress
        if len(kept.recalls) == 2:
            attempts = (each for each in (progress, *progress.others) if each.step is Step.END)
            found |= {("attempt", each.seed) for each in attempts}
    return found


def shared_work(visit):
    library = library_slot(visit.device).load() or {}
    pairs = {("pair", line) for draft in library.values() for line in draft.text.splitlines()}
    return pairs | {("result", a.name) for column in Book(visit).columns for a in column.attempts}


class _ReadOnly(Storage):
    def __init__(self, storage):
        super().__init__()
        self.get, self.stored_keys = storage.get, storage.stored_keys

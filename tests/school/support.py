"""What the tests of the desk share."""

import csv
import io
from dataclasses import replace
from itertools import count

from tapis.decks.link import read_linked
from tapis.lessons.assignment import Assignment, Step, read_assignment
from tapis.lessons.codes import write_code
from tapis.lessons.session import LessonSession
from tapis.player import Player
from tapis.players.bringing_back import bring_back
from tapis.players.joining import joined
from tapis.players.who import player_called, renamed
from tapis.school.book import Book
from tapis.school.filing import Filing
from tapis.school.giving import address_of, give
from tapis.school.hand_in_files import read_file
from tapis.school.python.checking import Checking
from tapis.school.python.drafts import Drafts
from tapis.school.session import DeskSession
from tapis.school.wording import mark_of
from tapis.workshop.keeping.files import write_file
from tapis.workshop.keeping.fragments import assignment_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.running.remote import SamePython
from tapis.workshop.steps import STEPS
from tests.lessons.support import asked, numbered
from tests.visits import Browser, done
from tests.workshop.support import fetch, tab, write

VALUE = STEPS["blackjack-value"]
SECRET = "def moitie(n):\n    return {'part': n / 2}  # secret"
EXERCISE = {
    "title": "Moitié {0}",
    "statement": "Écrivez `moitie(n)`. <b>",
    "starter": "def moitie(n):  # a | b\n    pass",
    "solution": SECRET,
    "calls": ">>> moitie(4)\n\nmoitie(0.6)",
}
DECK = numbered(4)
NOON = 1_800_014_400
_devices = count()


def device(storage=None):
    """Its seeds are no other's."""
    browser, own, seeds = Browser(storage), next(_devices), count()
    browser.new_seed = lambda: f"{own:x}x{next(seeds):x}"
    return browser


def desk_of(browser=None):
    return DeskSession((browser or device()).visit()._replace(clock=lambda: NOON))


def assign(desk, title="Semaine 1", deck=DECK, **changes):
    lesson = Assignment(deck, (Step.WRITE,), id=desk.visit.new_seed(), title=title)
    return correct(desk, lesson, **changes)


def correct(desk, given, **changes):
    given = give(desk.book, given._replace(**changes), NOON)
    desk.catch_up()
    return given


def add_class(desk, group, *names):
    roster = [(name, "") if isinstance(name, str) else name for name in names]
    desk.add_class(group, roster)


class Pupil:
    """Someone on a device of their own, or on `browser`."""

    def __init__(self, name, browser=None):
        self.browser, self._time = browser or device(), count(NOON)
        self.player = player_called(self.browser.visit(), name) if name else Player()

    @property
    def visit(self):
        return self.browser.visit(player=self.player)

    def rename(self, name):
        self.player = renamed(self.visit, name)

    def writes(self, lesson, typed=()):
        """From its link. `typed` has what is first typed for some of the words that are asked."""
        lesson = read_linked(address_of(lesson).removeprefix("lesson.html"), read_assignment)
        self.lesson, typed = LessonSession(self.visit, lesson.deck, lesson), dict(typed)
        if not self.lesson.drill:
            self.lesson.start_again()
        while self.lesson.drill:
            question = asked(self.lesson)
            self.lesson.answer(typed.pop(question.asked.text, question.answer.text))
        return self.code()

    def misses(self, lesson, count):
        return self.writes(lesson, {one.text: "no idea" for one, _ in lesson.deck.pairs[:count]})

    def code(self):
        return write_code(self.lesson.result.signed(self.player, next(self._time)))

    def opens(self, assignment=None):
        fragment = assignment_fragment(assignment) if assignment else ""
        self.workshop = tab(self.browser, "", fragment, self.player)
        return self.workshop

    def hands_in(self, assignment, codes):
        session = self.opens(assignment)
        for id, code in codes.items():
            write(session, id, code)
        return replace(session.notebook.hand_in(), time=1000 * next(self._time))


def marks(desk, column=None):
    """Of the class on screen, for those who have handed in."""
    desk.catch_up()
    sheet = desk.sheet
    column = desk.book.column(column.id) if column else desk.shown
    rows = (row for row in sheet.rows if column.id in row.attempts)
    return [(row.pupil.name, mark_of(sheet.mark(row, column))) for row in rows]


def carry(source, target):
    """What a backup does to each key."""
    for key in source.storage.stored_keys():
        here, there = target.storage.get(key), source.storage.get(key)
        target.storage.put(key, joined(key, here, there, here) if here else there)


def doubts(desk):
    return [(doubt.row.pupil.name, doubt.other.pupil.name) for doubt in desk.school.doubts]


def undo(desk):
    bring_back(desk.visit, desk.undo())
    desk.catch_up()


def drop(desk, files):
    filing = Filing(desk.book)
    for name, content in files.items():
        content = write_file(content) if isinstance(content, Work) else content
        list(read_file(filing, name, content.encode() if isinstance(content, str) else content))
    desk.file(filing)
    return [reason().replace("\xa0", " ") for reason in filing.refused]


def check(desk, sandbox=None):
    checking = Checking(desk.book, sandbox or SamePython(), fetch)
    done(checking.check_all(desk.shown.id, desk.catch_up))


def table(text):
    return list(csv.reader(io.StringIO(text), delimiter=";"))


def given(drafts):
    return done(drafts.give_out(SamePython(), Book(drafts._visit)))


def drafted(teacher, **changes):
    drafts = Drafts(teacher.visit())
    drafts.open(None)
    drafts.write(None, "title", "Contrôle 1")
    drafts.add(["blackjack-total", VALUE.id])
    drafts.add_exercise()
    for name, value in (EXERCISE | changes).items():
        drafts.write(2, name, value)
    drafts.move(1, -1)
    drafts.write(0, "statement", "Mes mots")
    return drafts

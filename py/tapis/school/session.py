"""The teacher's flow at the desk: what is shown, what is decided, and the way back."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tapis.lessons.writing import questions_of
from tapis.links import query
from tapis.names import name_key
from tapis.removed import Removed
from tapis.school import doubts
from tapis.school.attempts import Attempt
from tapis.school.book import Book
from tapis.school.classes import with_class
from tapis.school.columns import PREFIX, Column, Lesson
from tapis.school.filing import Filing
from tapis.school.giving import give
from tapis.school.pupils import ATTEMPT, GIVEN_TO, Register
from tapis.school.python.drafts import DRAFT
from tapis.school.rows import Row
from tapis.school.rulings import accepting
from tapis.school.sheet import School, Sheet
from tapis.school.wording import name_of, title_of
from tapis.sessions import BaseSession
from tapis.texts import Text
from tapis.visit import Visit

VIEWS = ("home", "classes", "decks", "assignments", "marks")

REMOVED = Text("Retiré du carnet : {name}.", "Removed from the book: {name}.")
FOR_ALL = Text("Retiré pour toutes les classes : {name}.", "Removed for every class: {name}.")
RESULT_REMOVED = Text("Un résultat de {name} a été retiré.", "A result of {name} was removed.")
JOINED = Text("« {name} » compte pour {pupil}.", "“{name}” counts as {pupil}.")
PARTED = Text("« {name} » n'est pas {pupil}.", "“{name}” is not {pupil}.")
TWO = Text("Deux élèves s'appellent {name}.", "Two pupils are called {name}.")


class Undo(NamedTuple):
    label: Text
    removal: str = ""  # For `tapis.players.bringing_back`.
    before: Register = Register()
    after: Register = Register()


class DeskSession(BaseSession):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit, self.book = visit, Book(visit)
        self.view, self.wanted = VIEWS[0], ""
        self.undos: list[Undo] = []
        self.filing: Filing | None = None  # The last batch of hand-ins.
        self.checking: Attempt | None = None  # Its code is being checked.
        self.unreadable = 0  # Among the codes that an earlier release stored.
        self._group: str | None = None

    @cached_property
    def school(self) -> School:
        return School(self.book.columns, self.book.register)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.school, self._group)

    @property
    def shown(self) -> Column | None:
        """The assignment whose details are on screen."""
        columns = self.sheet.columns
        return next((c for c in columns if c.id == self.wanted), columns[0] if columns else None)

    @property
    def address(self) -> str | None:  # type: ignore[override]
        """A reload comes back to this view, and files or opens nothing again."""
        column = self.wanted if self.view == "marks" else ""
        return query({"view": self.view, "column": column or None}) if self.view in VIEWS else None

    def catch_up(self) -> None:
        for derived in ("school", "sheet"):
            vars(self).pop(derived, None)

    def go(self, view: str) -> None:
        self.view = view
        self.refresh()

    def show(self, column: str, attempts: Iterable[str] = ()) -> None:
        """In the class that has most of these attempts, or else in one that has the column."""
        self.wanted, wanted, school = column, {*attempts}, self.school

        def rank(group: str) -> tuple[int, bool, bool]:
            sheet = Sheet(school, group)
            here = (each.id for row in sheet.rows for each in row.attempts.get(column, ()))
            has_it = any(each.id == column for each in sheet.columns)
            return len(wanted & {*here}), has_it, group == self.sheet.group

        self.show_group(max(self.sheet.choices, key=rank))

    def show_group(self, group: str) -> None:
        self._group = group
        vars(self).pop("sheet", None)
        self.refresh()

    def file(self, filing: Filing) -> None:
        """Keep a batch, and turn to the column that most of it is for."""
        self.filing = None
        filing.finish()
        self.filing, filed = filing, filing.filed
        self.catch_up()
        most = max(filed, key=lambda id: len(filed[id]), default=[self.wanted, *filing.updated][-1])
        self.show(most, filed.get(most, ()))

    def paste(self, text: str) -> None:
        (filing := Filing(self.book)).read_text(text)
        self.file(filing)

    def decide(self, doubt: doubts.Doubt, is_same: bool) -> None:
        if is_same:
            return self.settle(*doubt)
        names = {"name": name_of(doubt.row.pupil), "pupil": doubt.other.pupil.name}
        register = doubts.as_two(self.school.roll, doubt, self.visit.new_seed)
        return self.change(register, (TWO if doubt.is_twin else PARTED).filled(**names))

    def settle(self, row: Row, other: Row) -> None:
        label = JOINED.filled(name=name_of(row.pupil), pupil=other.pupil.name)
        self.change(doubts.as_one(self.school.roll, row, other, self.visit.new_seed), label)

    def give(self, column: Column, attempt: Attempt, other: Row) -> None:
        """This one result, to a listed pupil."""
        decision = {f"{ATTEMPT}{column.id}/{attempt.id}": other.pupil.id}
        label = JOINED.filled(name=attempt.name, pupil=other.pupil.name)
        self.change(self.book.register.deciding(decision), label)

    def add_class(self, group: str, roster: list[tuple[str, str]]) -> None:
        """A pupil keeps their results when a namesake joins another class."""
        roll, names = self.school.roll, {name_key(name) for name, _ in roster}
        rows = (
            r
            for r in roll.rows
            if r.pupil.group not in ("", group) and name_key(r.pupil.name) in names
        )
        register = roll.register.deciding(
            {key: row.pupil.id for row in rows for key in row.handles}
        )
        self.change(with_class(register, group, roster, self.visit.new_seed))

    def assign(self, column: str, group: str, is_given: bool) -> None:
        self.change(self.book.register.deciding({f"{GIVEN_TO}{column}/{group}": "1" * is_given}))

    def change(self, register: Register, label: Text | None = None) -> None:
        """With a `label`, it can be undone."""
        before = self.book.register
        self.book.put_register(register)
        self.undos += [Undo(label, "", before, register)] if label else []
        self.follow_other_tabs()

    def count(self, column: Column, row: Row, attempt: Attempt) -> None:
        chosen = 1 + max(each.chosen for each in row.attempts[column.id])
        self.book.amend(column.id, [attempt._replace(chosen=chosen)])
        self.follow_other_tabs()

    def accept(self, column: Column, tag: int, typed: str, is_right: bool) -> None:
        """It is a correction of the assignment, so every mark follows."""
        lesson = self.book.column(column.id).given
        if isinstance(lesson, Lesson) and (question := questions_of(lesson).get(tag)):
            others = [each for each in question.readings[1:] if each != typed]
            corrected = accepting(lesson, tag, [*others, *[typed] * is_right])
            give(self.book, corrected, 0)  # Any correction of its words elsewhere outranks it.
        self.follow_other_tabs()

    def note_reviewed(self, column: Column) -> None:
        self.book.amend(column.id, (a._replace(reviewed=1) for a in column.attempts if a.typed))
        self.follow_other_tabs()

    def remove_attempt(self, column: Column, row: Row, attempt: Attempt) -> None:
        name = name_of(row.pupil)
        removal = self.book.remove(
            "result", f"{name} · {title_of(column)}", {column.id: {attempt.id}}
        )
        self._removed(RESULT_REMOVED.filled(name=name), removal)

    def remove_rows(self, kind: str, name: str, rows: list[Row]) -> None:
        """A pupil or a class, with their results."""
        attempts: dict[str, set[str]] = {}
        for id, own in (item for row in rows for item in row.attempts.items()):
            attempts.setdefault(id, set()).update(attempt.id for attempt in own)
        removal = self.book.remove(kind, name, attempts, (row.pupil for row in rows))
        self._removed(REMOVED.filled(name=name), removal)

    def remove_assignment(self, id: str, title: str) -> None:
        removal = Removed(self.visit).take("assignment", title, [PREFIX + id, DRAFT + id])
        self._removed(
            (FOR_ALL if len(self.school.groups) > 1 else REMOVED).filled(name=title), removal
        )

    def _removed(self, label: Text, removal: str) -> None:
        self.undos.append(Undo(label, removal))
        self.filing = None
        self.follow_other_tabs()

    def undo(self) -> str:
        """What has been decided since stays. For a removal, gives the id to bring back."""
        _, removal, before, after = self.undos.pop() if self.undos else Undo(REMOVED)
        now = self.book.register
        made = (key for key, each in after.decisions.items() if each != before.decisions.get(key))
        stands = [key for key in made if now.decided(key) == after.decided(key)]
        now = now.deciding({key: before.decided(key) for key in stands})
        added = {p.id for p in after.pupils} - {p.id for p in before.pupils}
        if stands or added:
            self.change(now._replace(pupils=tuple(p for p in now.pupils if p.id not in added)))
        return removal

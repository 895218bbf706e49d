"""The teacher's flow in the mark book: what is shown, what is decided, and the way back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from tapis.school.book import Book
from tapis.school.columns import Attempt, Column
from tapis.school.names import read_names
from tapis.school.pupils import Pupil, Pupils
from tapis.school.sheet import Proposal, Row, Sheet
from tapis.school.wording import name_of, title_of
from tapis.sessions import BaseSession
from tapis.texts import Text
from tapis.visit import Visit

REMOVED = Text("Retiré du carnet : {name}.", "Removed from the book: {name}.")
RESULT_REMOVED = Text("Un résultat de {name} a été retiré.", "A result of {name} was removed.")
JOINED = Text("« {name} » compte pour {pupil}.", "“{name}” counts as {pupil}.")
PARTED = Text("« {name} » n'est pas {pupil}.", "“{name}” is not {pupil}.")
LISTED = Text("{n:nom ajouté|noms ajoutés}.", "{n:name|names} added.")


class Undo(NamedTuple):
    label: Text
    columns: list[Column]  # As they were, with only the attempts that went.
    removed: Pupils
    added: Pupils


class MarkBookSession(BaseSession):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit, self.book = visit, Book(visit)
        self.undos: list[Undo] = []
        self._group = self.wanted = ""

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.book.columns.values(), self.book.pupils, self._group)

    @property
    def shown(self) -> Column | None:
        """The assignment whose details are on screen."""
        columns = self.sheet.columns
        return next((c for c in columns if c.id == self.wanted), columns[0] if columns else None)

    def catch_up(self) -> None:
        vars(self).pop("sheet", None)

    def show(self, column: str) -> None:
        self.wanted = column
        self.refresh()

    def show_group(self, group: str) -> None:
        self._group = group
        self.follow_other_tabs()

    def add_class(self, group: str, text: str) -> None:
        """A pupil who was listed with no class joins this one."""
        group, names = " ".join(group.split()), read_names(text)
        listed = [
            p._replace(group=group) if p.name in names and not p.group else p
            for p in self.book.pupils
        ]
        known = [pupil.name for pupil in listed if not group or pupil.group == group]
        for name in names:  # A class may have two pupils of one name.
            if name in known:
                known.remove(name)
            else:
                listed.append(Pupil(self._visit.new_seed(), name, group))
        with self._undoable(LISTED.filled(n=len(listed) - len(self.book.pupils))):
            self.book.put_pupils(tuple(listed))

    def decide(self, proposal: Proposal, is_same: bool) -> None:
        name, pupil = proposal
        with self._undoable((JOINED if is_same else PARTED).filled(name=name, pupil=pupil.name)):
            aliases, others = (
                pupil.aliases + (name,) * is_same,
                pupil.others + (name,) * (not is_same),
            )
            decided = pupil._replace(
                id=pupil.id or self._visit.new_seed(), aliases=aliases, others=others
            )
            self.book.put_pupils((*(p for p in self.book.pupils if p.id != pupil.id), decided))

    def count(self, column: Column, row: Row, chosen: Attempt) -> None:
        own = {attempt.id for attempt in row.attempts[column.id]}
        self._change(column, lambda a: a._replace(chosen=a.id == chosen.id) if a.id in own else a)
        self.follow_other_tabs()

    def give(self, column: Column, attempt: Attempt, pupil: str) -> None:
        """With no `pupil`, the attempt goes by the name that it bears."""
        given = attempt._replace(pupil=pupil, chosen=False)
        self._change(column, lambda other: given if other.id == attempt.id else other)
        self.follow_other_tabs()

    def remove_attempt(self, column: Column, row: Row, attempt: Attempt) -> None:
        with self._undoable(RESULT_REMOVED.filled(name=name_of(row.pupil))):
            self._change(column, lambda other: None if other.id == attempt.id else other)

    def remove_row(self, row: Row) -> None:
        gone = {(id, attempt.id) for id, attempts in row.attempts.items() for attempt in attempts}
        with self._undoable(REMOVED.filled(name=name_of(row.pupil))):
            for column in filter(None, map(self.book.column, row.attempts)):
                kept = (a for a in column.attempts if (column.id, a.id) not in gone)
                self.book.put(column._replace(attempts=tuple(kept)))
            self.book.put_pupils(tuple(p for p in self.book.pupils if p.id != row.pupil.id))

    def remove_column(self, column: Column) -> None:
        with self._undoable(REMOVED.filled(name=title_of(column))):
            self.book.erase(column.id)

    def undo(self) -> None:
        """What has come in since stays."""
        if self.undos:
            _, columns, removed, added = self.undos[-1]
            changed = {pupil.id for pupil in (*removed, *added)}
            self.book.put_pupils((*(p for p in self.book.pupils if p.id not in changed), *removed))
            for column in columns:
                now = self.book.column(column.id)
                self.book.put(now.receiving(column.attempts) if now else column)
                self.wanted = column.id
            self.undos.pop()
            self.follow_other_tabs()

    def _change(self, column: Column, change: Callable[[Attempt], Attempt | None]) -> None:
        if now := self.book.column(column.id):
            self.book.put(now._replace(attempts=tuple(filter(None, map(change, now.attempts)))))

    @contextmanager
    def _undoable(self, label: Text) -> Iterator[None]:
        before, listed = self.book.columns, self.book.pupils
        yield
        after, now = self.book.columns, self.book.pupils
        columns = [column for id, column in before.items() if id not in after]
        for id, column in after.items():
            if (old := before.get(id, column)) is not column:
                columns.append(
                    old._replace(
                        attempts=tuple(a for a in old.attempts if a not in column.attempts)
                    )
                )
        removed, added = tuple(p for p in listed if p not in now), tuple(set(now) - set(listed))
        self.undos.append(Undo(label, columns, removed, added))
        self.follow_other_tabs()

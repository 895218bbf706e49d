"""The mark book as it is stored: one key for each column, and one for the pupils."""

from collections.abc import Iterable

from tapis import saves
from tapis.refusal import Refusal
from tapis.removed import Removed
from tapis.school import columns, pupils
from tapis.school.attempts import Attempt
from tapis.school.columns import PREFIX, Column
from tapis.school.earlier import read_any_column
from tapis.school.pupils import Pupil, Register
from tapis.school.rulings import ruled
from tapis.slots import Slot, Slots
from tapis.texts import Text
from tapis.visit import Visit

MOST_COLUMNS = 100
MOST_ATTEMPTS = 1000  # In one column.
MOST_PUPILS = 300

TOO_MANY_COLUMNS = Text(
    "Le carnet de notes est plein : {n} devoirs. Enregistrez son CSV, puis effacez-en d'anciens.",
    "The mark book is full, with {n} assignments. Save its CSV, then erase some old ones.",
).filled(n=MOST_COLUMNS)
TOO_MANY_ATTEMPTS = Text(
    "Un devoir reçoit au plus {n} résultats : ceux-ci n'ont pas été ajoutés. Retirez-en d'abord.",
    "An assignment takes at most {n} results, so these were not added. Remove some first.",
).filled(n=MOST_ATTEMPTS)
TOO_MANY_PUPILS = Text(
    "Le carnet de notes compte au plus {n} élèves : ces noms n'ont pas été ajoutés.",
    "The mark book holds at most {n} pupils, so these names were not added.",
).filled(n=MOST_PUPILS)


def _read(data: saves.Data) -> Column:
    return ruled(read_any_column(data))


class Book:
    def __init__(self, visit: Visit) -> None:
        self._visit, device = visit, visit.device
        self.slots = Slots(PREFIX, columns.VERSION, _read, columns.write_column, device)
        self._register = Slot(
            pupils.KEY, pupils.VERSION, pupils.read_register, pupils.write_register, device
        )

    @property
    def columns(self) -> list[Column]:
        """The latest first."""
        shown = (each for each in self.slots.load().values() if each.attempts or not each.is_hidden)
        return sorted(shown, key=lambda column: (-column.date, column.id))

    @property
    def register(self) -> Register:
        return self._register.load() or Register()

    def column(self, id: str) -> Column:
        """An empty one, if there is none yet."""
        return self.slots[id].load() or Column(id, int(self._visit.clock()))

    def put(self, *changed: Column) -> None:
        """All of them or, past a limit, none."""
        new = {column.id for column in changed} - {*self.slots.ids}
        if new and len(self.columns) + len(new) > MOST_COLUMNS:
            raise Refusal(TOO_MANY_COLUMNS)
        for column in changed:
            if len(column.attempts) > max(MOST_ATTEMPTS, len(self.column(column.id).attempts)):
                raise Refusal(TOO_MANY_ATTEMPTS)
        for column in changed:
            self.slots[column.id].save(column)

    def amend(self, id: str, attempts: Iterable[Attempt]) -> None:
        """Add to attempts what was checked or decided, unless they have been removed meanwhile."""
        column = self.column(id)
        there = {attempt.id for attempt in column.attempts}
        if amended := [attempt for attempt in attempts if attempt.id in there]:
            self.put(column.receiving(amended))

    def put_register(self, register: Register) -> None:
        now, before = (sum(p.is_listed for p in each.pupils) for each in (register, self.register))
        if now > max(MOST_PUPILS, before):
            raise Refusal(TOO_MANY_PUPILS)
        self._register.save(register)

    def remove(
        self, kind: str, label: str, attempts: dict[str, set[str]], listed: Iterable[Pupil] = ()
    ) -> str:
        """Attempts by their column, and pupils. Gives the id by which they can be brought back."""
        taken: dict[str, str] = {}
        for column in (self.column(id) for id in attempts if id in self.slots.ids):
            gone = tuple(each for each in column.attempts if each.id in attempts[column.id])
            part = columns.write_column(column._replace(attempts=gone, damaged=()))
            taken[PREFIX + column.id] = saves.dump(columns.VERSION, part)
            left = tuple(each for each in column.attempts if each.id not in attempts[column.id])
            self.put(column._replace(attempts=left))
        register, leaving = self.register, {pupil.id for pupil in listed}
        ids = {id for id, pupil in register.by_id().items() if pupil.id in leaving}
        if ids:
            part = pupils.write_register(Register(tuple(p for p in register.pupils if p.id in ids)))
            taken[pupils.KEY] = saves.dump(pupils.VERSION, part)
            staying = tuple(pupil for pupil in register.pupils if pupil.id not in ids)
            self.put_register(register._replace(pupils=staying))
        return Removed(self._visit).keep(kind, label, taken)

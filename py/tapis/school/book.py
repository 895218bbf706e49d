"""The mark book as it is stored: one key for each column, and one for the pupils."""

from collections.abc import Iterable

from tapis.refusal import Refusal
from tapis.school import columns, pupils
from tapis.school.columns import PREFIX, Attempt, Column
from tapis.school.pupils import Pupils
from tapis.slots import Slot
from tapis.texts import Text
from tapis.visit import Visit

MOST_COLUMNS = 100
MOST_ATTEMPTS = 400  # In one column.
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


class Book:
    def __init__(self, visit: Visit) -> None:
        self._storage = visit.device
        self._pupils = Slot(
            pupils.KEY, pupils.VERSION, pupils.read_pupils, pupils.write_pupils, self._storage
        )
        self._slots: dict[str, Slot[Column]] = {}
        self._unkept: set[str] = set()

    @property
    def is_kept(self) -> bool:
        """False while storage refuses a change, which then lasts only as long as the page."""
        return not self._unkept

    @property
    def ids(self) -> set[str]:
        keys = (key.partition("~")[0] for key in self._storage.stored_keys())
        return {key[len(PREFIX) :] for key in keys if key.startswith(PREFIX)} | self._unkept - {""}

    @property
    def columns(self) -> dict[str, Column]:
        """The latest first."""
        found = filter(None, map(self.column, self.ids))
        return {each.id: each for each in sorted(found, key=lambda c: (-c.date, c.id))}

    @property
    def pupils(self) -> Pupils:
        return self._pupils.load() or ()

    def column(self, id: str) -> Column | None:
        return self._slot(id).load()

    def add_column(self, column: Column) -> bool:
        """Or describe anew one that is there, which keeps its attempts."""
        if old := self.column(column.id):
            return self.put(column._replace(attempts=old.attempts, damaged=old.damaged))
        self.require_room(1)
        return self.put(column)

    def require_room(self, more: int) -> None:
        if more and len(self.ids) + more > MOST_COLUMNS:  # Only then is it worth reading them.
            shown = [each for each in self.columns.values() if each.attempts or not each.withdrawn]
            if len(shown) + more > MOST_COLUMNS:
                raise Refusal(TOO_MANY_COLUMNS)

    def file(self, id: str, attempts: Iterable[Attempt]) -> bool:
        column = self.column(id)
        assert column, "add the column first"
        return self.put(checked(column.receiving(attempts)))

    def put(self, column: Column) -> bool:
        return self._note(column.id, self._slot(column.id).save(column))

    def erase(self, id: str) -> None:
        self._slot(id).erase()
        self._unkept.discard(id)

    def put_pupils(self, listed: Pupils) -> bool:
        if len(listed) > max(MOST_PUPILS, len(self.pupils)):
            raise Refusal(TOO_MANY_PUPILS)
        return self._note("", self._pupils.save(listed))

    def _note(self, id: str, kept: bool) -> bool:
        self._unkept = self._unkept - {id} if kept else self._unkept | {id}
        return kept

    def _slot(self, id: str) -> Slot[Column]:
        if id not in self._slots:
            read, write = columns.read_column, columns.write_column
            self._slots[id] = Slot(PREFIX + id, columns.VERSION, read, write, self._storage)
        return self._slots[id]


def checked(column: Column) -> Column:
    if len(column.attempts) > MOST_ATTEMPTS:
        raise Refusal(TOO_MANY_ATTEMPTS)
    return column

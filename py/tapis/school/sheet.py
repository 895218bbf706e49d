"""The mark book as it is read: pupils by assignments, who is missing, and what is missed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tapis.names import alphabetical, words_of
from tapis.school.columns import Attempt, Column
from tapis.school.pupils import Pupil, Pupils


class Row(NamedTuple):
    pupil: Pupil
    attempts: dict[str, list[Attempt]]  # By column, in the order that they came.

    def counting(self, column: Column) -> Attempt | None:
        """The attempt that the teacher chose, or else the best."""
        attempts = self.attempts.get(column.id)
        if not attempts or len(attempts) == 1:
            return attempts[0] if attempts else None
        return max(attempts, key=lambda attempt: (attempt.chosen, attempt.share or 0))


class Proposal(NamedTuple):
    """Two names that may be one pupil's."""

    name: str
    pupil: Pupil


class Sheet:
    def __init__(self, columns: Iterable[Column], pupils: Pupils, group: str = "") -> None:
        """With a `group`: that class, whoever is in none, and what they may have been given."""
        shown = [column for column in columns if column.attempts or not column.withdrawn]
        self.groups = sorted({pupil.group for pupil in pupils} - {""}, key=alphabetical)
        self.group = group if group in self.groups else ""
        self._all = sorted(_rows(shown, pupils), key=lambda row: alphabetical(row.pupil.name))
        self.rows = [row for row in self._all if not self.group or row.pupil.group in ("", group)]
        done = {id for row in self.rows for id in row.attempts}
        self.columns = [column for column in shown if column.id in done or not column.attempts]

    def missing(self, column: Column) -> list[Pupil]:
        """Who has not handed in. A class in which nobody has is taken not to have been asked."""
        asked = {row.pupil.group for row in self.rows if row.pupil.id and column.id in row.attempts}
        waiting = [row.pupil for row in self.rows if row.pupil.id and column.id not in row.attempts]
        return [pupil for pupil in waiting if pupil.group in asked or not asked - {""}]

    def missed(self, column: Column) -> list[tuple[int, int]]:
        """Each item that was missed, and by how many pupils, the most missed first."""
        counted = filter(None, (row.counting(column) for row in self.rows))
        counts = Counter(item for attempt in counted for item in set(attempt.missed))
        return sorted(((n, counts[n]) for n in column.items if counts[n]), key=lambda c: -c[1])

    def proposals(self) -> list[Proposal]:
        """A name that is not listed may be that of anyone whose name holds it, or is held by it."""
        names = [(row.pupil, {*words_of(row.pupil.name)}) for row in self._all]
        names.sort(key=lambda each: _fitness(each[0]))
        found = []
        for place, (stranger, words) in enumerate(names):
            if words and not stranger.id:
                alike = [p for p, its in names[:place] if its and (words <= its or its <= words)]
                alike = [p for p in alike if p.id] or alike[:1]
                if any(pupil.id and pupil.name == stranger.name for pupil in alike):
                    continue  # Two pupils have this very name: each attempt must be given to one.
                found += [
                    Proposal(stranger.name, p) for p in alike if stranger.name not in p.others
                ]
        return found


def _fitness(pupil: Pupil) -> tuple[bool, int, bool, bool]:
    """Of several spellings, the one to keep comes first."""
    name = pupil.name
    return not pupil.id, len(words_of(name)), not name.istitle(), name.isascii()


def _rows(columns: list[Column], pupils: Pupils) -> list[Row]:
    rows = {pupil.id: Row(pupil, {}) for pupil in pupils}
    bearers = defaultdict(set)
    for pupil in pupils:
        for name in (pupil.name, *pupil.aliases):
            bearers[name].add(pupil.id)
    named = {name: rows[min(ids)] for name, ids in bearers.items() if len(ids) == 1}
    for column in columns:
        for attempt in column.attempts:
            row = rows.get(attempt.pupil) or named.get(attempt.name)
            if row is None:
                row = rows[f"{column.id}/{attempt.id}"] = Row(Pupil("", attempt.name), {})
                if attempt.name and attempt.name not in bearers:
                    named[attempt.name] = row
            row.attempts.setdefault(column.id, []).append(attempt)
    return list(rows.values())

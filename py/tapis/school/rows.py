"""Whose each hand-in is. Two people are never one row, and one person is seldom two."""

from collections import defaultdict
from dataclasses import dataclass, field

from tapis.names import alphabetical, name_key, same_name, words_of
from tapis.school.attempts import Attempt
from tapis.school.columns import Column
from tapis.school.pupils import ATTEMPT, MAKER, NAME, Pupil, Register

Hand = list[tuple[str, Attempt]]  # What one person is known to have sent, each with its column.


@dataclass(eq=False)
class Row:
    pupil: Pupil
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)  # By column.
    handles: list[str] = field(default_factory=list)  # The keys under which it can be settled.
    twin_of: "Row | None" = None  # Another identity, with this name and the same assignment.

    @property
    def key(self) -> str:
        return self.pupil.id or self.handles[0]

    def add(self, handle: str, hand: Hand) -> None:
        self.handles.append(handle)
        for column, attempt in hand:
            self.attempts.setdefault(column, []).append(attempt)

    def meets(self, hand: Hand) -> bool:
        """Whether another identity here has handed in one of the same assignments."""
        return any(other.maker for id, _ in hand for other in self.attempts.get(id, ()))


class Roll:
    """`rows` has the classes in their rosters' order, then everyone else by name."""

    def __init__(self, columns: list[Column], register: Register) -> None:
        self.register, self._given = register, register.given()
        self._columns = {column.id: column for column in columns}
        self._handers: dict[str, list[Row]] = {}  # By column: those whose name leaves no doubt.
        pupils = register.by_id()
        rows = {pupil: Row(pupil) for pupil in pupils.values()}
        self._by_id = {id: rows[pupil] for id, pupil in pupils.items()}
        self._bearers: dict[object, list[Row]] = defaultdict(list)  # By name, and by its key.
        self._unclear: set[object] = set()  # Settled names that now fit another pupil too.
        listed = [row for row in rows.values() if row.pupil.is_listed]
        names = [(row.pupil.name, row) for row in rows.values()]
        for key in register.decisions:
            if key.startswith(NAME) and (row := self._settled(key)):
                names.append((name := key.removeprefix(NAME), row))
                words = {*words_of(name)}
                if any(r is not row and words <= {*words_of(r.pupil.name)} for r in listed):
                    self._unclear.add(name_key(name))
        for name, row in dict.fromkeys(names):
            for spelling in (name, name_key(name)):
                self._bearers[spelling] += [row] * (row not in self._bearers[spelling])
        self._strangers: dict[object, Row] = {}
        self.rows = [*rows.values()]

        hands = self._hands(columns).items()
        for handle, hand in sorted(hands, key=lambda item: self._priority(*item)):
            self._place(handle, hand)
        self._follow_classes(listed)
        for row in self.rows:
            makers = [handle for handle in row.handles if handle.startswith(MAKER)]
            if row.pupil.id and not row.pupil.is_listed and len(makers) == len(row.handles) == 1:
                latest = max((a for each in row.attempts.values() for a in each), key=_time)
                row.pupil = row.pupil._replace(name=latest.name)
        self.rows = sorted((r for r in self.rows if r.attempts or r.pupil.is_listed), key=_order)

    def bearers(self, name: str) -> list[Row]:
        """The pupils who go by this name, whatever its accents, capitals and order."""
        rows = self._bearers.get(name_key(name), [])
        if name_key(name) in self._unclear:
            rows = [row for row in rows if same_name(row.pupil.name, name)]
        exact = [row for row in rows if row.pupil.name == name]
        return exact if len({row.pupil.group for row in rows}) == 1 and exact else rows

    def _has(self, row: Row, column: str) -> bool:
        """Whether their class was given it: the teacher has said so, or a classmate has done it."""
        group = row.pupil.group
        if group in self._given.get(column, ()):
            return True
        if column not in self._handers:
            found = (self.bearers(attempt.name) for attempt in self._columns[column].attempts)
            self._handers[column] = [rows[0] for rows in found if len(rows) == 1]
        return any(each is not row and each.pupil.group == group for each in self._handers[column])

    def _among(self, name: str, rows: list[Row], hand: Hand) -> list[Row]:
        """Of those who bear a name, the ones who may have had the work, and one for one person."""
        ticked = {group for id, _ in hand for group in self._given.get(id, ())}
        if len(rows) == 1:
            if not ticked or rows[0].pupil.group in (*ticked, ""):
                return rows
            words = {*words_of(name)}
            asked = (row.pupil for row in self.rows if row.pupil.group in ticked)
            has_rival = any(words <= {*words_of(pupil.name)} for pupil in asked)
            return rows if not has_rival or any(self._has(rows[0], id) for id, _ in hand) else []
        if any(row.pupil.group in ticked for row in rows):
            rows = [row for row in rows if any(self._has(row, id) for id, _ in hand)]
        identifiers = {row.pupil.identifier for row in rows}
        return rows[:1] if len(identifiers) == 1 and all(identifiers) else rows

    def _follow_classes(self, listed: list[Row]) -> None:
        """A pupil who is in two classes has each mark in the class that was given the work."""
        namesakes: dict[object, list[Row]] = defaultdict(list)
        for row in listed:
            namesakes[name_key(row.pupil.name)].append(row)
        alone = [rows[0] for rows in namesakes.values() if len(rows) == 1]
        for rows in (rows for rows in namesakes.values() if len(rows) > 1):
            for row, id in [(each, id) for each in rows for id in each.attempts]:
                own = row.pupil.identifier
                same = [r for r in rows if not own or r.pupil.identifier in ("", own)]
                asked = [r for r in same if self.register.is_given(id, r.pupil.group)]
                if own and not asked:
                    handed = {other.pupil.group for other in alone if id in other.attempts}
                    asked = [r for r in same if r.pupil.identifier and r.pupil.group in handed]
                is_said = any(handle.startswith(f"{ATTEMPT}{id}/") for handle in row.handles)
                if len(asked) != 1 or asked[0] is row or is_said:
                    continue
                if (own and own == asked[0].pupil.identifier) or not self._has(row, id):
                    asked[0].attempts.setdefault(id, []).extend(row.attempts.pop(id))

    def _settled(self, key: str) -> Row | None:
        return self._by_id.get(self.register.decided(key))

    def _hands(self, columns: list[Column]) -> dict[str, Hand]:
        hands: dict[str, Hand] = defaultdict(list)
        decided = self.register.decisions
        for column in columns:
            for attempt in column.attempts:
                own, name = f"{ATTEMPT}{column.id}/{attempt.id}", attempt.name
                if own in decided or attempt.pupil:
                    given = self._settled(own) if own in decided else self._by_id.get(attempt.pupil)
                    if given:
                        given.add(own, [(column.id, attempt)])
                        continue
                if attempt.maker:
                    handle = MAKER + attempt.maker
                else:  # An older hand-in has only its name to go by.
                    handle = NAME + name if name and len(self._bearers.get(name, ())) < 2 else own
                hands[handle].append((column.id, attempt))
        return hands

    def _priority(self, handle: str, hand: Hand) -> tuple[bool, int, str]:
        """Of two with one name, the one who was settled, or else came first, keeps the row."""
        return not self._settled(handle), min(attempt.time for _, attempt in hand), handle

    def _place(self, handle: str, hand: Hand) -> None:
        if row := self._settled(handle):
            return row.add(handle, hand)
        has_maker = handle.startswith(MAKER)
        names = [*{each.name: 0 for _, each in sorted(hand, key=lambda h: -h[1].time)}]
        found = {n: self.bearers(n) if has_maker else self._bearers.get(n, []) for n in names}
        found = {n: self._among(n, rows, hand) for n, rows in found.items()}
        owners = {name: rows[0] for name, rows in found.items() if len(rows) == 1}
        if len({*owners.values()}) > 1:  # One player has served two pupils of the class.
            for column, attempt in hand:
                owner = owners.get(attempt.name) or next(iter(owners.values()))
                owner.add(f"{ATTEMPT}{column}/{attempt.id}", [(column, attempt)])
            return None
        name = names[0]
        is_clear = name and not found[name]  # Or nobody can tell whose name it is.
        spelling = name_key(name) if has_maker else name
        row = next(iter(owners.values()), self._strangers.get(spelling) if is_clear else None)
        if row is None or (has_maker and row.meets(hand)):
            row = Row(Pupil("", name), twin_of=row)
            self.rows.append(row)
            for spelling in (name, name_key(name)) if is_clear else ():
                self._strangers.setdefault(spelling, row)
        return row.add(handle, hand)


def _time(attempt: Attempt) -> int:
    return attempt.time


def _order(row: Row) -> tuple[object, ...]:
    pupil = row.pupil
    place = pupil.place if pupil.group else 0
    first = min((each[0].time for each in row.attempts.values()), default=0)
    return alphabetical(pupil.group), place, alphabetical(pupil.name), bool(row.twin_of), first

"""The names that a teacher is asked about, and what each answer settles for good."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tapis.names import words_of
from tapis.school.pupils import APART, MERGED, NAME, Pupil, Register
from tapis.school.rows import Roll, Row

SHORTEST_MISSPELT = 3


class Doubt(NamedTuple):
    """Two rows that may be one pupil's."""

    row: Row
    other: Row

    @property
    def is_twin(self) -> bool:
        return self.row.twin_of is self.other


def doubts_in(roll: Roll) -> list[Doubt]:
    by_word: dict[str, list[Row]] = defaultdict(list)
    for row in roll.rows:
        for word in {near for each in words_of(row.pupil.name) for near in _near(each)}:
            by_word[word].append(row)
    found = []
    for row in (row for row in roll.rows if not row.pupil.is_listed):
        others = [row.twin_of] if row.twin_of else _candidates(roll, row, by_word)
        for other in others:
            if not any(roll.register.decided(key) for key in _apart(row, other.pupil)):
                found.append(Doubt(row, other))
    return found


def _candidates(roll: Roll, row: Row, by_word: dict[str, list[Row]]) -> list[Row]:
    """The listed pupils whose name is like this one, or else the best spelling of it."""
    name, words = row.pupil.name, words_of(row.pupil.name)
    if not row.pupil.id and len(bearers := roll.bearers(name)) > 1:
        return bearers
    sets = [
        {other for near in _near(word) for other in by_word[near]}
        for word in words
        if len(word) > 1
    ]
    fewest = min(sets, key=len, default=set())
    # One whose name is shorter has only some of these words.
    shorter = {o for each in sets for o in each if len(words_of(o.pupil.name)) < len(words)}
    near = sorted((fewest | shorter) - {row}, key=_fitness)
    slips = {o: _slips(words, words_of(o.pupil.name)) for o in near if o.pupil.is_listed}
    listed = [other for other in slips if slips[other] == min(1, *slips.values())]
    if listed or row.pupil.id:
        return listed
    better = (o for o in near if _fitness(o) < _fitness(row) and not o.twin_of)
    return [other for other in better if not _slips(words, words_of(other.pupil.name))][:1]


def _near(word: str) -> Iterator[str]:
    """Two words that differ by a letter, or by two that are swapped, share one of these."""
    yield word
    if len(word) >= SHORTEST_MISSPELT and word.isalpha():
        yield from (word[:n] + word[n + 1 :] for n in range(len(word)))


def _slips(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    """How many words of the shorter name are misspelt in the longer. One that it lacks counts 2.

    >>> _slips(("lea",), ("lea", "5b")), _slips(("dupond", "lea"), ("lea", "dupont"))
    (0, 1)
    >>> _slips(("eleve", "2"), ("eleve", "19")), _slips(("lea", "d"), ("lea", "dupont"))
    (2, 1)
    """
    shorter, longer = sorted((one, other), key=len)
    spare = [word for word in longer if word not in shorter]
    near = {each for word in spare for each in (*_near(word), word[0] * word.isalpha())}
    return sum(1 if near & {*_near(word)} else 2 for word in shorter if word not in longer)


def _fitness(row: Row) -> tuple[object, ...]:
    """Of several spellings, the one to keep comes first."""
    name = row.pupil.name
    return not row.pupil.id, len(words_of(name)), not name.istitle(), name.isascii(), row.key


def _apart(row: Row, pupil: Pupil) -> list[str]:
    return [f"{APART}{handle}/{pupil.id}" for handle in row.handles] if pupil.id else []


def as_one(roll: Roll, row: Row, other: Row, new_id: Callable[[], str]) -> Register:
    """All of `row` is the other's, and so is what comes later from it or under its name."""
    register, pupil = _fixed(roll.register, other, new_id)
    keys, name = [*row.handles], row.pupil.name
    could_be = {doubt.other for doubt in doubts_in(roll) if doubt.row is row} | {other}
    if (
        name
        and not (roll.bearers(name) or roll.register.decided(NAME + name))
        and len(could_be) == 1
    ):
        keys.append(NAME + name)
    keys += [MERGED + row.pupil.id] * bool(row.pupil.id)
    return register.deciding(dict.fromkeys(keys, pupil.id))


def as_two(roll: Roll, doubt: Doubt, new_id: Callable[[], str]) -> Register:
    register, pupil = _fixed(roll.register, doubt.other, new_id)
    if doubt.is_twin:
        register, _ = _fixed(register, doubt.row, new_id)
    return register.deciding(dict.fromkeys(_apart(doubt.row, pupil), "1"))


def _fixed(register: Register, row: Row, new_id: Callable[[], str]) -> tuple[Register, Pupil]:
    """The row gets a pupil if it has none, and keeps what it has whoever else takes its name."""
    pupil = row.pupil
    if not pupil.id:
        register = register.having([pupil := pupil._replace(id=new_id())])
    return register.deciding(dict.fromkeys(row.handles, pupil.id)), pupil

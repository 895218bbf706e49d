"""Every kind of stored value, and how two copies of it join. A test fails for one that is not here.

Copies meet when a backup is opened, a removal is undone, or two tabs have both written.
A join only ever adds: nothing learned, written, marked or won becomes less.
"""

from collections.abc import Callable
from typing import NamedTuple

from tapis import backups, duels, removed, saves
from tapis.blackjack import joins as blackjack
from tapis.blackjack.training import joins as training
from tapis.copies import best_of_each, spelled
from tapis.decks import joins as decks
from tapis.decks import library
from tapis.lessons import joins as lessons
from tapis.lessons.signed import joined_signed
from tapis.memory import joins as memory
from tapis.player import name_of
from tapis.roster import Roster, read_roster, write_roster
from tapis.saves import Data
from tapis.school import columns, pupils
from tapis.school.earlier import joined_class_rows, joined_columns
from tapis.school.python.drafts import joined_drafts
from tapis.workshop.keeping.work import VERSION as WORK
from tapis.workshop.keeping.work import joined_saves

Join = Callable[[Data, Data], Data]
"""Takes two copies, of any version, and gives one of the current version, or raises `Damaged`.

The order of three copies must not matter, nor taking one twice. The one that was changed last
comes second, which only a preference inside it may rely on.
"""


class Kind(NamedTuple):
    version: int
    join: Join | None  # None for a preference: it follows the copy that was changed last.
    removable: tuple[str, ...] = ()  # Its lists that a person can take items out of.
    is_work: Callable[[Data], bool] = lambda _: True  # False for what a mere look leaves.
    takes_id: bool = False  # The copies come with an `id`: what follows the start of their key.


def preference(version: int) -> Kind:
    return Kind(version, None, is_work=lambda _: False)


def _rosters(older: Data, newer: Data) -> Data:
    """Of one device. Two tabs may each have given its first player an id."""
    old, new = read_roster(older), read_roster(newer)
    players = [*{p.id: p for p in (*new.players, *old.players, *new.players)}.values()]
    first = sorted(player for player in players if player.is_first)[-1:]
    others = (player for player in players if not player.is_first)
    return write_roster(Roster((*first, *others), new.current))


def _notes(older: Data, newer: Data) -> Data:
    notes = [
        saves.record(note) for data in (older, newer) for note in saves.items(data.get("notes"))
    ]

    def rank(note: Data) -> tuple[int, int]:
        """Words are due as soon as either copy says so."""
        return -saves.integer(note.get("since")), notes.index(note)

    return {"notes": best_of_each(notes, lambda note: str(note.get("kind")), rank)}


def _codes(one: Data, other: Data) -> Data:
    """The results of a device whose mark book has not been opened yet."""
    return {
        "codes": sorted({str(c) for data in (one, other) for c in saves.items(data.get("codes"))})
    }


def _either(one: Data, other: Data) -> Data:
    """For what never changes once it is stored."""
    return max(one, other, key=spelled)


KINDS: dict[str, Kind] = {
    "language": preference(1),
    "players": Kind(1, _rosters, ("players",)),
    "under-way": Kind(1, _notes, ("notes",), lambda _: False),
    backups.KEY: preference(1),
    removed.PREFIX: Kind(1, _either),
    "seats": preference(1),
    "duels.sender": Kind(1, duels.joined_marks),
    # Memory
    "memory.collection": Kind(1, memory.collections),
    "memory.deck": preference(3),
    "memory.games": Kind(4, memory.games, ("games",), memory.has_played),
    "memory.library": Kind(library.VERSION, decks.libraries, ("decks",)),
    "memory.options": preference(2),
    "memory.options.": preference(2),
    "memory.players": preference(1),
    "memory.records": Kind(1, memory.records),
    "memory.results": Kind(1, memory.results),
    "memory.settings": preference(1),
    "memory.settings.": preference(1),
    "memory.shown": Kind(1, memory.shown, is_work=lambda _: False),
    # Blackjack
    "blackjack.journal.": Kind(1, blackjack.journals),
    "blackjack.matches": Kind(1, blackjack.matches, is_work=blackjack.has_matches),
    "blackjack.options": preference(3),
    "blackjack.practice.": preference(2),  # A round that counts for nothing.
    "blackjack.shoe.": Kind(1, blackjack.attempts),
    "blackjack.table.": Kind(3, blackjack.tables, is_work=blackjack.has_played, takes_id=True),
    # Training
    "blackjack.counted.": Kind(1, training.shoes),
    "blackjack.habits": preference(1),
    "blackjack.misplayed.": Kind(1, training.misplayed),
    "blackjack.training": Kind(1, training.results),
    "blackjack.training.": Kind(1, training.masteries),
    # Lessons
    "device.lesson.": Kind(1, lessons.words, is_work=lambda _: False),
    "memory.lesson.": Kind(3, lessons.progresses, is_work=lessons.has_begun),
    "memory.lesson-recalls.": Kind(2, lessons.recalls),
    "memory.lesson-words.": Kind(1, lessons.own_words, is_work=lambda _: False),
    "memory.lessons.": Kind(1, lessons.entries, is_work=lambda _: False),
    "memory.lessons-signed": Kind(1, joined_signed),
    # School
    "device.marks.": Kind(columns.VERSION, joined_columns),
    "device.pupils": Kind(pupils.VERSION, pupils.joined_registers, ("pupils",)),
    "device.sharing.": preference(1),
    "device.workshop.draft.": Kind(1, joined_drafts),
    "device.workshop.given.": preference(1),  # Only a copy of a draft.
    "device.workshop.pupil.": Kind(1, joined_class_rows),
    "memory.lesson.results": Kind(1, _codes),
    # The workshop
    "guest-work": Kind(WORK, joined_saves),
    "workshop": Kind(WORK, joined_saves),
    "workshop.assignment.": Kind(WORK, joined_saves),
}
"""By a slot's name or, ending with a full stop, by the start of the names of several."""


def kind_of(key: str) -> tuple[Kind | None, str]:
    """And what follows the kind's start in the key. There is none for another program's key."""
    name = name_of(key)
    starts = [name, *(name[: n + 1] for n in reversed(range(len(name))) if name[n] == ".")]
    start = next((start for start in starts if start in KINDS), "")
    return KINDS.get(start), name[len(start) :]

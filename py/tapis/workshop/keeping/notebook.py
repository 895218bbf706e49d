"""The work on screen: the pupil's own, saved at every change, or someone's that came by a link."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tapis.names import same_name, tidy_name
from tapis.players.erasing import Erasing
from tapis.refusal import Refusal
from tapis.slots import Slot
from tapis.texts import LANGUAGES, Text
from tapis.under_way import Note, UnderWay
from tapis.visit import Visit
from tapis.workshop.assignments import Assignment
from tapis.workshop.keeping.files import fitted
from tapis.workshop.keeping.fragments import assignment_fragment
from tapis.workshop.keeping.work import (
    VERSION,
    Version,
    Work,
    read_save,
    write_save,
)
from tapis.workshop.program import Game
from tapis.workshop.steps import Step

KEY, OF_ASSIGNMENT = "workshop", "workshop.assignment."
NOTHING_TO_OPEN = Text(
    "Il n'y a là aucun code d'élève pour ces étapes.", "It has no pupil's code for these steps."
)


class Notebook:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._slots: dict[str, Slot[Work]] = {}
        self._assignment: Assignment | None = None
        self.guest: Work | None = None  # Never stored while it is open, so it overwrites nothing.
        self._guest_arrived_with: dict[str, str] = {}
        self.left_guest = self._slot("guest-work")  # One that was changed, then left.
        self._erasing, self._hides_erasing = Erasing(visit), False
        self._under_way = UnderWay(visit.storage)
        self.is_saved = True  # False while storage refuses the last change.

    def _slot(self, key: str) -> Slot[Work]:
        if key not in self._slots:
            self._slots[key] = Slot(key, VERSION, read_save, write_save, self._visit.storage)
        return self._slots[key]

    def _slot_of(self, assignment: Assignment | None) -> Slot[Work]:
        return self._slot(OF_ASSIGNMENT + assignment.id if assignment else KEY)

    def own(self, assignment: Assignment | None) -> Work:
        stored = self._slot_of(assignment).load()
        return stored or Work(self._visit.player.name, assignment=assignment)

    @property
    def work(self) -> Work:
        return self.guest or self.own(self._assignment)

    @property
    def assignments(self) -> list[Assignment]:
        """All those that this pupil has opened."""
        keys = {key.partition("~")[0] for key in self._visit.storage.stored_keys()}
        works = (self._slot(key).load() for key in sorted(keys) if key.startswith(OF_ASSIGNMENT))
        return [work.assignment for work in works if work and work.assignment]

    @contextmanager
    def change(self) -> Iterator[Work]:
        """Load, change and save in one go: another tab may be on another step."""
        yield (work := self.work)
        if not self.guest:
            work.id = work.id or self._visit.new_seed()
            self.is_saved = self._slot_of(self._assignment).save(work)
            self._tell_the_menu(work)

    def _tell_the_menu(self, work: Work) -> None:
        set_work, marked = work.assignment, {id for id, s in work.steps.items() if not s.is_free}
        if marked and marked <= work.passed:
            self._under_way.drop("workshop")
        elif set_work:
            address = f"workshop.html{assignment_fragment(set_work)}"
            self._under_way.note(Note("workshop", address, set_work.title))
        elif work.code:
            self._under_way.note(Note("workshop", "workshop.html"))

    def turn_to(self, assignment: Assignment | None) -> None:
        """Each assignment has its own work. A teacher may have changed it since it was opened."""
        self.leave_guest()
        self._assignment = assignment
        if assignment:
            with self.change() as work:
                before, work.assignment = work.steps, assignment
                changed = (
                    s for s in assignment.steps if before.get(s.id, s).examples != s.examples
                )
                work.passed -= {step.id for step in changed}

    def code(self, step: Step) -> str:
        work = self.work
        return work.code[step.id] if step.id in work.code else self.starter(step)

    def starter(self, step: Step) -> str:
        if step.is_free:
            return Game(step.course, self.work.code).text()
        return step.starter(Text.language)

    def type(self, step: Step, code: str) -> None:
        if (code := fitted(step.id, code)) != self.code(step):
            with self.change() as work:
                self._put(work, step, code)

    def replace(self, codes: dict[str, str]) -> None:
        """Put other code in some steps, each of which keeps what it had."""
        with self.change() as work:
            change = 1 + max((v.change for vs in work.earlier.values() for v in vs), default=0)
            old = {id: self.code(step) for id, step in work.steps.items() if id in codes}
            old = {id: code for id, code in old.items() if code != codes[id]}
            is_a_loss = any(id in work.code for id in old)  # Starter code is none.
            for id, code in old.items():
                if is_a_loss:
                    work.keep(id, Version(code, id in work.passed, change))
                    work.replaced.add(id)
                self._put(work, work.steps[id], codes[id])

    def _put(self, work: Work, step: Step, code: str) -> None:
        work.passed.discard(step.id)
        work.code[step.id], work.changed[step.id] = code, int(self._visit.clock())
        if code in (self.starter(step), *map(step.starter, LANGUAGES * (not step.is_free))):
            del work.code[step.id]

    def reset(self, step: Step) -> None:
        self.replace({step.id: self.starter(step)})

    def erase(self) -> None:
        """For the next pupil at a shared computer: all that is this player's. It can be undone."""
        self._erasing.erase(self._visit.player)
        self._hides_erasing = False

    @property
    def was_erased(self) -> bool:
        latest = [] if self._hides_erasing or self.guest else self._erasing.latest[-1:]
        return any(erased.player.id == self._visit.player.id for erased in latest)

    def replaced_with(self, step: Step) -> list[str]:
        """The steps that undoing this one brings back: all that the same change replaced."""
        work = self.work
        last = {id: work.earlier[id][-1].change for id in work.replaced}
        return [id for id in work.steps if id in last and last[id] == last.get(step.id)]

    def undo(self, step: Step) -> None:
        """What was typed since becomes an earlier version in its turn, so it is not lost either."""
        if self.replaced_with(step) or not self.was_erased:
            self.bring_back({id: self.work.earlier[id][-1] for id in self.replaced_with(step)})
            return
        since, self._hides_erasing = self.work, True
        self._erasing.undo()
        with self.change() as work:
            for id, code in since.code.items():
                work.keep(id, Version(code, id in since.passed, 0))
                work.replaced.discard(id)

    def bring_back(self, versions: dict[str, Version]) -> None:
        with self.change() as work:
            work.replaced -= versions.keys()
        self.replace({id: version.code for id, version in versions.items()})
        with self.change() as work:
            work.passed |= {id for id, version in versions.items() if version.passed}

    def dismiss(self, step: Step) -> None:
        """Stop offering to undo."""
        ids = self.replaced_with(step)
        self._hides_erasing |= not ids
        with self.change() as work:
            work.replaced -= {*ids}

    def sign(self, name: str) -> None:
        with self.change() as work:
            work.name = tidy_name(name)

    def hand_in(self) -> Work:
        return replace(self.work, time=int(self._visit.clock()))

    def owner_for(self, other: Work) -> str:
        """The name of the pupil whose work this would join."""
        return self.own(other.assignment or self._assignment).name or self._visit.player.name

    def is_anothers(self, other: Work) -> bool:
        mine = self.owner_for(other)
        return bool(mine and other.name) and not same_name(mine, other.name)

    def take(self, other: Work) -> None:
        """Work that names its assignment joins that one. Any other joins what is open."""
        if other.assignment and not self.guest:
            self.turn_to(other.assignment)
        if not (other.assignment or other.code.keys() & self.work.steps.keys()):
            raise Refusal(NOTHING_TO_OPEN)
        self.replace(other.code)
        with self.change() as work:
            if not self.is_anothers(other):
                work.id = other.id or work.id
            work.name = work.name or other.name
            work.add_help(other)

    def receive(self, other: Work, apart: bool = False) -> None:
        """Work from a link stays apart, unless this pupil has none of their own."""
        self.leave_guest()
        mine = self.own(other.assignment)
        if apart or self.is_anothers(other) or mine.code not in ({}, other.code):
            self.guest, self._guest_arrived_with = other, dict(other.code)
        else:
            self.turn_to(other.assignment)
            if other.code:
                self.take(other)

    def leave_guest(self) -> None:
        guest, self.guest = self.guest, None
        if guest and (self._visit.reloaded or guest.code != self._guest_arrived_with):
            self.left_guest.save(guest)

    def reopen_guest(self) -> None:
        if guest := self.left_guest.load():
            self.left_guest.erase()
            self.guest, self._guest_arrived_with = guest, {}

    def keep(self, other: Work) -> None:
        """Make a guest's work, or a file's, one's own."""
        self.guest = None
        self.turn_to(other.assignment)
        self.take(other)

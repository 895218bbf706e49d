"""The work on screen: the pupil's own, saved at every change, or someone's that came by a link."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tapis.names import same_name
from tapis.player import LONGEST_NAME
from tapis.refusal import Refusal
from tapis.slots import Slot, Storage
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


def has_started(storage: Storage, assignment: Assignment | None) -> bool:
    return _work_slot(storage, _key_of(assignment)).load() is not None


def _work_slot(storage: Storage, key: str) -> Slot[Work]:
    return Slot(key, VERSION, read_save, write_save, storage)


def _key_of(assignment: Assignment | None) -> str:
    return OF_ASSIGNMENT + assignment.id if assignment else KEY


class Notebook:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._assignment: Assignment | None = None
        self.guest: Work | None = None  # Never stored while it is open, so it overwrites nothing.
        self._guest_arrived_with: dict[str, str] = {}
        self.follow_player()

    def follow_player(self) -> None:
        """Forget what was read for whoever had the tab before."""
        self._slots: dict[str, Slot[Work]] = {}
        self._handed_in, self._under_way = Work(), UnderWay(self._visit.storage)

    @property
    def left_guest(self) -> Slot[Work]:
        """Someone's work that was changed, then left."""
        return self._slot("guest-work")

    @property
    def is_saved(self) -> bool:
        own = self._visit.player.prefix + KEY
        return not any(key.startswith(own) for key in self._visit.device.unsaved)

    def _slot(self, key: str) -> Slot[Work]:
        if key not in self._slots:
            self._slots[key] = _work_slot(self._visit.storage, key)
        return self._slots[key]

    def _slot_of(self, assignment: Assignment | None) -> Slot[Work]:
        return self._slot(_key_of(assignment))

    def own(self, assignment: Assignment | None) -> Work:
        return self._slot_of(assignment).load() or Work(assignment=assignment)

    @property
    def signer(self) -> str:
        """Whose work is on screen."""
        return self.guest.name if self.guest else self._visit.player.name or self.work.name

    @property
    def work(self) -> Work:
        return self.guest or self.own(self._assignment)

    @property
    def assignments(self) -> list[Assignment]:
        """All those that this pupil has opened."""
        ids = self._visit.storage.names(OF_ASSIGNMENT)
        works = (self._slot(OF_ASSIGNMENT + id).load() for id in ids)
        return [work.assignment for work in works if work and work.assignment]

    @contextmanager
    def change(self) -> Iterator[Work]:
        """Load, change and save in one go: another tab may be on another step."""
        yield (work := self.work)
        if not self.guest:
            self._slot_of(self._assignment).save(work)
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
                work.follow(assignment)

    def open_at(self, step: Step) -> None:
        """Only looking makes no save."""
        if self.guest or self._slot_of(self._assignment).load():
            with self.change() as work:
                work.step = step.id

    def offers_hints(self, step: Step) -> bool:
        return bool(step.solution) and getattr(self.work.assignment, "hints", True)

    def offers_solution(self, step: Step) -> bool:
        return bool(step.solution) and getattr(self.work.assignment, "solutions", True)

    def show_hint(self, step: Step) -> None:
        with self.change() as work:
            work.hints[step.id] = min(work.hints.get(step.id, 0) + 1, 9)

    def show_solution(self, step: Step) -> None:
        with self.change() as work:
            work.solutions.add(step.id)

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
                work.step = step.id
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
        if work is self.guest:  # It is no longer what its author handed in.
            work.id, work.player = self._visit.new_seed(), ""
        work.passed.discard(step.id)
        work.code[step.id], work.changed[step.id] = code, int(self._visit.clock())
        if code in (self.starter(step), *map(step.starter, LANGUAGES * (not step.is_free))):
            del work.code[step.id]

    def reset(self, step: Step) -> None:
        self.replace({step.id: self.starter(step)})

    def replaced_with(self, step: Step) -> list[str]:
        """The steps that undoing this one brings back: all that the same change replaced."""
        work = self.work
        last = {id: work.earlier[id][-1].change for id in work.replaced}
        return [id for id in work.steps if id in last and last[id] == last.get(step.id)]

    def undo(self, step: Step) -> None:
        """What was typed since becomes an earlier version in its turn, so it is not lost either."""
        self.bring_back({id: self.work.earlier[id][-1] for id in self.replaced_with(step)})

    def bring_back(self, versions: dict[str, Version]) -> None:
        with self.change() as work:
            work.replaced -= versions.keys()
        self.replace({id: version.code for id, version in versions.items()})
        with self.change() as work:
            work.passed |= {id for id, version in versions.items() if version.passed}

    def dismiss(self, step: Step) -> None:
        """Stop offering to undo."""
        ids = self.replaced_with(step)
        with self.change() as work:
            work.replaced -= {*ids}

    def hand_in(self) -> Work:
        """Signed by the player. The same code as a file, then as a link, is one hand-in."""
        if self.guest:
            return self.guest
        last, player, now = self._handed_in, self._visit.player, int(1000 * self._visit.clock())
        with self.change() as work:  # It is later than the last one, whatever the clock says.
            work.name, work.time = self.signer, max(now, work.time + 1)
        is_same = (last.code, last.assignment) == (work.code, work.assignment)
        id = last.id if is_same and last.player in ("", player.id) else self._visit.new_seed()
        signer = player.id if work.name else ""
        self._handed_in = replace(work, code=dict(work.code), id=id, player=signer)
        return self._handed_in

    def is_anothers(self, other: Work) -> bool:
        """Signed work is taken in only by the player of that name, or once that has been asked."""
        player = self._visit.player
        is_own = bool(other.player) and other.player == player.id
        return bool(other.name) and not (
            is_own or same_name(other.name[:LONGEST_NAME], player.name)
        )

    def take(self, other: Work) -> None:
        """Work that names its assignment joins that one. Any other joins what is open."""
        if other is self.guest or other.assignment:
            self.guest = None if other is self.guest else self.guest
            self.turn_to(other.assignment)
        if not (other.assignment or other.code.keys() & self.work.steps.keys()):
            raise Refusal(NOTHING_TO_OPEN)
        self.replace(other.code)
        with self.change() as work:
            work.add_help(other)

    def look_at(self, other: Work) -> None:
        """Someone's work opens apart, and is stored nowhere."""
        self.leave_guest()
        self.guest, self._guest_arrived_with = other, dict(other.code)

    def leave_guest(self) -> None:
        guest, self.guest = self.guest, None
        if guest and (self._visit.reloaded or guest.code != self._guest_arrived_with):
            self.left_guest.save(guest)

    def reopen_guest(self) -> None:
        if guest := self.left_guest.load():
            self.left_guest.erase()
            self.guest, self._guest_arrived_with = guest, {}

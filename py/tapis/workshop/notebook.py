"""The work on screen: the pupil's own, saved at every change, or someone's that came by a link."""

from collections.abc import Iterator
from contextlib import contextmanager

from tapis.slots import Slot, Storage
from tapis.texts import Text
from tapis.workshop.steps import LONGEST_CODE, STEPS, Step
from tapis.workshop.work import TOO_LONG, VERSION, Refused, Work, read_save, tidy_name, write_save


class Notebook:
    def __init__(self, storage: Storage) -> None:
        self._slot = Slot("workshop", VERSION, read_save, write_save, storage)
        self.guest: Work | None = None  # Never stored, so it overwrites nothing.

    @property
    def work(self) -> Work:
        return self.guest or self._slot.load() or Work()

    @contextmanager
    def change(self) -> Iterator[Work]:
        """Load, change and save in one go: another tab may be on another step."""
        yield (work := self.work)
        if not self.guest:
            self._slot.save(work)

    def code(self, step: Step) -> str:
        return self.work.code.get(step.id, step.starter(Text.language))

    def type(self, step: Step, code: str) -> None:
        if len(code) > LONGEST_CODE:
            raise Refused(TOO_LONG)
        if code != self.code(step):
            with self.change() as work:
                _put(work, step.id, code.encode(errors="replace").decode())

    def replace(self, codes: dict[str, str]) -> None:
        """Put other code in some steps. `undo` brings back what was there."""
        old = {id: self.code(STEPS[id]) for id in codes if codes[id] != self.code(STEPS[id])}
        if old:
            with self.change() as work:
                if any(id in work.code for id in old):  # Starter code is no loss.
                    work.replaced = old
                for id in old:
                    _put(work, id, codes[id])

    def reset(self, step: Step) -> None:
        self.replace({step.id: step.starter(Text.language)})

    def erase(self) -> None:
        """For the next pupil at a shared computer. The code can still be brought back."""
        self.replace({id: step.starter(Text.language) for id, step in STEPS.items()})
        with self.change() as work:
            work.name, work.tried, work.hints = "", set(), {}

    def undo(self) -> None:
        """Swap the replaced code and today's, so that what was typed since is not lost either."""
        codes = self.work.replaced
        self.forget_replaced()
        self.replace(codes)

    def forget_replaced(self) -> None:
        with self.change() as work:
            work.replaced = {}

    def sign(self, name: str) -> None:
        with self.change() as work:
            work.name = tidy_name(name)

    def take(self, other: Work) -> None:
        self.replace(other.code)
        if not self.work.name:
            self.sign(other.name)

    def receive(self, other: Work, apart: bool = False) -> None:
        """Work from a link stays apart, unless this browser has none of its own."""
        self.guest = None
        if not (self.work.code or apart):
            self.take(other)
        elif apart or other.code != self.work.code:
            self.guest = other

    def leave_guest(self) -> None:
        self.guest = None

    def keep_guest(self) -> None:
        guest, self.guest = self.guest, None
        if guest:
            self.take(guest)


def _put(work: Work, id: str, code: str) -> None:
    work.passed.discard(id)
    work.code[id] = code
    if code in (STEPS[id].starter("fr"), STEPS[id].starter("en")):
        del work.code[id]

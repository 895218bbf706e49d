"""A class's files and links, and who passes which step. Every check runs again."""

import zlib
from collections.abc import Callable
from dataclasses import replace

from tapis import spreadsheets
from tapis.names import alphabetical, name_key, tidy_name
from tapis.refusal import Refusal
from tapis.school.python.drafts import given_slot
from tapis.school.python.marks import file_marks
from tapis.school.python.pupils import Mark, Pupil, read_pupil, write_pupil
from tapis.sessions import Watched
from tapis.slots import Slot
from tapis.texts import Text
from tapis.visit import Visit
from tapis.workshop.assignments import Assignment
from tapis.workshop.checking.checks import Fetch, check
from tapis.workshop.keeping import files, fragments
from tapis.workshop.keeping.work import Work
from tapis.workshop.running.remote import Remote, Sandbox, Stopped
from tapis.workshop.steps import STEPS, Step

KEY = "device.workshop.pupil."
MOST_PUPILS = 200

LINK = Text("Lien {n}", "Link {n}")
NO_LINK = Text(
    "Aucun lien de l'atelier dans ce texte : ils contiennent « #work= ».",
    "There is no workshop link in this text: they contain “#work=”.",
)
NO_STEP = Text(
    "Aucune fonction de l'atelier n'est écrite ici.",
    "None of the workshop's functions is written here.",
)
FULL = Text(
    "Le tableau est limité à {n} élèves : videz celui d'une autre classe.",
    "The table is limited to {n} pupils: empty another class's.",
)
HEADINGS = [
    Text("Élève", "Pupil"),
    Text("Fichier", "File"),
    Text("Étapes réussies", "Steps passed"),
]
REMARK = Text("Remarque", "Remark")


class ClassTable(Watched):
    """It shows one assignment's pupils at a time, or those who had none."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._slots: dict[str, Slot[Pupil]] = {}
        self.everyone: list[Pupil] = []
        self.cleared: list[Pupil] = []
        self.checking: Pupil | None = None
        self.is_saved = True
        self.catch_up()
        latest = max(self.everyone, key=lambda pupil: pupil.work.time, default=None)
        self.shown = latest.group if latest else ""

    def _slot(self, key: str) -> Slot[Pupil]:
        if key not in self._slots:
            self._slots[key] = Slot(KEY + key, 1, read_pupil, write_pupil, self._visit.device)
        return self._slots[key]

    def catch_up(self) -> None:
        stored = (key for key in self._visit.device.stored_keys() if key.startswith(KEY))
        keys = {key.removeprefix(KEY).partition("~")[0] for key in stored} | self._slots.keys()
        pupils = filter(None, (self._slot(key).load() for key in keys))
        self.everyone = sorted(pupils, key=lambda pupil: (alphabetical(pupil.name), pupil.key))

    def _save(self, pupil: Pupil) -> None:
        self.is_saved &= self._slot(pupil.key).save(pupil)

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.everyone if pupil.group == self.shown]

    @property
    def groups(self) -> dict[str, Assignment | None]:
        return {pupil.group: pupil.work.assignment for pupil in self.everyone}

    @property
    def steps(self) -> list[Step]:
        """The assignment's. With none, every step of each course that someone has started."""
        if assignment := self.groups.get(self.shown):
            return [*assignment.steps]
        written = {id for pupil in self.pupils for id in pupil.work.code}
        courses = {STEPS[id].course for id in written}
        return [
            s for id, s in STEPS.items() if s.course in courses and (id in written or not s.is_free)
        ]

    def add_file(self, file_name: str, content: bytes) -> None:
        """A pupil's Python file, a text with links in it, or the assignment itself."""
        stem, source = file_name.rpartition(".")[0] or file_name, tidy_name(file_name, 200)
        if not file_name.lower().endswith(".py"):
            text = content.decode(errors="replace")
            if any(fragments.fragments_in(text)):
                return self.add_links(text, source)
        return self._read(lambda: files.read_file(files.file_text(content)), stem, source)

    def add_links(self, text: str, source: str = "") -> None:
        """A link without a name takes the words that come before it on its line."""
        if not (found := [*fragments.fragments_in(text)]):
            raise Refusal(NO_LINK)
        for words, fragment in found:
            label = words or LINK(n=len(self.everyone) + 1)
            self._read(lambda: fragments.read_fragment(fragment), label, source)  # noqa: B023

    def _read(self, read: Callable[[], Work], name: str, source: str) -> None:
        try:
            work, problem = read(), ""
        except Refusal as refusal:
            work, problem = Work(assignment=self.groups.get(self.shown)), refusal.reason()
        if work.assignment and not (work.id or work.code or problem):
            return self._learn(work.assignment)
        known = work.assignment and given_slot(self._visit.device, work.assignment.id).load()
        work.assignment = known or work.assignment
        work.code = {id: code.rstrip() + "\n" for id, code in work.written().items()}
        # Work from before the ids can only be told by what it holds.
        name, held = (
            work.name or tidy_name(name),
            "" if work.id else repr([source * bool(problem), work.code]),
        )
        key = f"{work.id[:24]}{zlib.crc32((' '.join(name_key(name)) + held).encode()):08x}"
        problem = problem or ("" if work.code else NO_STEP())
        return self._add(Pupil(key, name, source, work, problem, bool(known)))

    def _learn(self, assignment: Assignment) -> None:
        given_slot(self._visit.device, assignment.id).save(assignment)
        self.follow_assignments()

    def follow_assignments(self) -> None:
        """Where the teacher's assignment differs from the one that was checked, it wins."""
        for id in filter(None, self.groups):
            if given := given_slot(self._visit.device, id).load():
                for pupil in self.everyone:
                    if pupil.group == id and pupil.follow(given):
                        self._save(pupil)
        self.refresh()

    def _add(self, pupil: Pupil) -> None:
        if same := next((each for each in self.everyone if _is_one_work(each, pupil)), None):
            if same.work.time > pupil.work.time:
                pupil = same
            name = pupil.work.name or same.name
            marks = same.marks if same.work.code == pupil.work.code else {}
            pupil = replace(pupil, key=same.key, name=name, source=pupil.source or same.source)
            pupil.marks = marks
        elif len(self.everyone) >= MOST_PUPILS:
            raise Refusal(FULL.filled(n=MOST_PUPILS))
        self._save(pupil)
        self.everyone = [each for each in self.everyone if each is not same] + [pupil]
        self.everyone.sort(key=lambda each: (alphabetical(each.name), each.key))
        if pupil.work.code or not self.pupils:
            self.shown = pupil.group
        self.refresh()

    async def check_all(self, sandbox: Sandbox, fetch: Fetch) -> None:
        """Each pupil gets a new Python, so that nobody's code can touch another's result."""
        user: Pupil | None = None
        try:
            while pupil := next((each for each in self.pupils if each.unchecked), None):
                self.checking, step, work = pupil, pupil.unchecked[0], pupil.work
                self.refresh()
                if pupil is not user:
                    await sandbox.renew(lambda _: None)
                remote, steps = Remote(sandbox), work.steps.values()
                verdict = await check(
                    step, work.code, remote, fetch, passed=pupil.passed, steps=steps
                )
                if self.checking is None:
                    break
                pupil.marks[step.id] = Mark(verdict.result, verdict.score, verdict.message()[:500])
                user = None if verdict.result in ("stopped", "error") else pupil
                if pupil in self.everyone:  # Unless a later hand-in has come meanwhile.
                    self._save(pupil)
        except Stopped:
            pass
        finally:
            self.checking = None
            self.refresh()
        if assignment := self.groups.get(self.shown):
            checked = [pupil for pupil in self.pupils if pupil.marks and not pupil.unchecked]
            self.is_saved &= file_marks(self._visit, assignment, checked)
            self.refresh()

    def stop(self, sandbox: Sandbox) -> None:
        if self.checking:
            self.checking = None
            sandbox.stop()

    def clear_or_restore(self) -> None:
        if pupils := self.pupils:
            for pupil in pupils:
                self._slot(pupil.key).erase()
            self.cleared = pupils
        else:
            for pupil in self.cleared:
                self._save(pupil)
                self.shown = pupil.group
            self.cleared = []
        self.catch_up()
        self.refresh()

    def as_csv(self) -> str:
        steps = self.steps
        titles = [step.title() for step in steps]
        rows: list[list[str | float]] = [[*(h() for h in HEADINGS), *titles, REMARK()]]
        for pupil in self.pupils:
            # Not a 0, or half a count, for an average to take in.
            passes = len(pupil.passed) if pupil.marks and not pupil.unchecked else ""
            rows.append([pupil.name, pupil.source, passes, *map(pupil.result, steps), pupil.remark])
        return spreadsheets.as_csv(rows)


def _is_one_work(one: Pupil, other: Pupil) -> bool:
    """A copy that someone else has signed is theirs."""
    a, b = one.work, other.work
    is_signed_alike = name_key(a.name) == name_key(b.name) or not (a.name and b.name)
    return one.key == other.key or (bool(a.id) and a.id == b.id and is_signed_alike)

"""A class's files and links, and who passes which step. Every check runs again."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from tapis import spreadsheets
from tapis.texts import Text
from tapis.workshop import work
from tapis.workshop.checks import Fetch, check
from tapis.workshop.remote import Remote, Sandbox, Stopped
from tapis.workshop.steps import STEPS
from tapis.workshop.verdicts import Verdict
from tapis.workshop.work import Refused, Work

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
FULL = Text("Le tableau est limité à {n} élèves.", "The table is limited to {n} pupils.")
RESULTS = {
    "pass": Text("réussi", "passed"),
    "fail": Text("faux", "wrong"),
    "error": Text("erreur", "error"),
    "stopped": Text("interrompu", "stopped"),
}
HEADINGS = [
    Text("Élève", "Pupil"),
    Text("Fichier", "File"),
    Text("Étapes réussies", "Steps passed"),
]
REMARK = Text("Remarque", "Remark")


@dataclass
class Pupil:
    name: str
    source: str
    work: Work
    problem: Text | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    @property
    def passes(self) -> int:
        return sum(verdict.result == "pass" for verdict in self.verdicts.values())

    @property
    def unchecked(self) -> list[str]:
        return [id for id in self.work.code if id not in self.verdicts]


class Gradebook:
    def __init__(self) -> None:
        self.pupils: list[Pupil] = []
        self.cleared: list[Pupil] = []
        self.checking: Pupil | None = None

    @property
    def steps(self) -> list[str]:
        """Every step of each course that someone has started."""
        courses = {STEPS[id].course for pupil in self.pupils for id in pupil.work.code}
        return [id for id, step in STEPS.items() if step.course in courses]

    def add_file(self, file_name: str, content: bytes) -> None:
        """A pupil's Python file, or a text with links in it."""
        stem = file_name.rpartition(".")[0] or file_name
        try:
            text = work.file_text(content)
        except Refused as refusal:
            return self._add(Pupil(work.tidy_name(stem), file_name, Work(), refusal.reason))
        if work.FRAGMENT in text and not file_name.lower().endswith(".py"):
            return self.add_links(text, file_name)
        return self._read(lambda: work.read_file(text), stem, file_name)

    def add_links(self, text: str, source: str = "") -> None:
        """A link without a name takes the words that come before it on its line."""
        if work.FRAGMENT not in text:
            raise Refused(NO_LINK)
        for line in text.splitlines():
            *pieces, _ = re.split(rf"({work.FRAGMENT}[\w-]*)", line)
            for before, fragment in zip(pieces[::2], pieces[1::2], strict=True):
                words = before[-500:].rpartition("http")[0].strip(' \t:;,<("-')
                label = LINK(n=len(self.pupils) + 1)
                self._read(lambda: work.read_fragment(fragment), words or label, source)  # noqa: B023

    async def check_all(self, sandbox: Sandbox, fetch: Fetch, changed: Callable[[], None]) -> None:
        """Each pupil gets a new Python, so that nobody's code can touch another's result."""
        user: Pupil | None = None
        try:
            while pupil := next((each for each in self.pupils if each.unchecked), None):
                self.checking, id = pupil, pupil.unchecked[0]
                changed()
                if pupil is not user:
                    await sandbox.renew(lambda _: None)
                verdict = await check(STEPS[id], pupil.work.code[id], Remote(sandbox), fetch)
                if self.checking is None:
                    break
                pupil.verdicts[id] = verdict
                user = None if verdict.result in ("stopped", "error") else pupil
        except Stopped:
            pass
        finally:
            self.checking = None
            changed()

    def clear_or_restore(self) -> None:
        self.pupils, self.cleared = ([], self.pupils) if self.pupils else (self.cleared, [])

    def stop(self, sandbox: Sandbox) -> None:
        if self.checking:
            self.checking = None
            sandbox.stop()

    def as_csv(self) -> str:
        rows: list[list[str | float]] = [[*(h() for h in HEADINGS), *self.steps, REMARK()]]
        for pupil in self.pupils:
            cells = [_cell(pupil.verdicts.get(id)) for id in self.steps]
            remark = pupil.problem() if pupil.problem else ""
            passes = pupil.passes if pupil.verdicts else ""  # Not a 0 for an average to count.
            rows.append([pupil.name, pupil.source, passes, *cells, remark])
        return spreadsheets.as_csv(rows)

    def _read(self, read: Callable[[], Work], name: str, source: str) -> None:
        try:
            found = read()
            found.code = found.written()
            problem = None if found.code else NO_STEP
        except Refused as refusal:
            found, problem = Work(), refusal.reason
        found.name = found.name or work.tidy_name(name)
        self._add(Pupil(found.name, source, found, problem))

    def _add(self, pupil: Pupil) -> None:
        if any((p.name, p.work) == (pupil.name, pupil.work) for p in self.pupils):
            return
        if len(self.pupils) == MOST_PUPILS:
            raise Refused(FULL.filled(n=MOST_PUPILS))
        self.pupils.append(pupil)
        self.pupils.sort(key=lambda each: unicodedata.normalize("NFD", each.name.casefold()))


def _cell(verdict: Verdict | None) -> str | float:
    if verdict is None:
        return ""
    return RESULTS[verdict.result]() if verdict.score is None else verdict.score

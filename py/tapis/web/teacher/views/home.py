"""« À faire »: what needs the teacher or, at an empty desk, the first step."""

from collections.abc import Iterator

from tapis.school.needs import Need, needs_of
from tapis.school.session import DeskSession
from tapis.school.wording import title_of
from tapis.texts import Text, listed
from tapis.web.dom import find
from tapis.web.teacher.views.lines import Lines
from tapis.web.view import view

MOST_NAMES = 8

WAITING, NOTHING = (
    Text("Vos devoirs", "Your assignments"),
    Text("Rien ne vous attend", "Nothing is waiting for you"),
)
UNCHECKED = Text("{n:travail|travaux} à vérifier.", "{n:hand-in|hand-ins} to check.")
ANSWERS = Text(
    "{n:réponse comptée fausse|réponses comptées fausses} à relire.",
    "{n:answer|answers} marked wrong to look over.",
)
NOBODY = Text("Personne n'a encore rendu.", "Nobody has handed in yet.")
MISSING = Text("Pas rendu : {names}.", "Not handed in: {names}.")
MANY_MISSING = Text("{n} élèves n'ont pas rendu.", "{n:pupil has|pupils have} not handed in.")


class Home:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._lines = session, Lines("#to-do ul", "need", self._see)

    def draw(self) -> None:
        school = self._session.school
        needs = needs_of(school)
        view("#first-step").mark("hidden", bool(school.columns))
        view("#to-do").mark("hidden", not school.columns)
        view("#to-do h2").write((WAITING if needs else NOTHING)())
        view("#to-do h2").mark("hidden", bool(school.doubts) and not needs)
        self._lines.draw([(n, title_of(n.column), " ".join(_said(n))) for n in needs])

    def _see(self, need: Need, _: str) -> None:
        self._session.view = "marks"
        self._session.show(need.column.id)
        if need.missing:
            self._session.show_group(need.missing[0].group)
        find("#list-choice select").focus()


def _said(need: Need) -> Iterator[str]:
    if need.unchecked:
        yield UNCHECKED(n=need.unchecked)
    if need.answers:
        yield ANSWERS(n=need.answers)
    if need.is_unanswered:
        yield NOBODY()
    if len(need.missing) > MOST_NAMES:
        yield MANY_MISSING(n=len(need.missing))
    elif need.missing:
        yield MISSING(names=listed((pupil.name for pupil in need.missing), is_closed=False))

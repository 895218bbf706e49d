"""The list of assignments, of words and of Python alike."""

from typing import NamedTuple

from tapis.school import wording
from tapis.school.columns import Exercises, Given, Lesson
from tapis.school.python.drafts import Drafts
from tapis.school.session import DeskSession
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.features import load_feature
from tapis.web.teacher.views.lines import Lines

WORDS = Text(
    "{n:paire|paires} · {date} · {results:résultat|résultats}",
    "{n:pair|pairs} · {date} · {results:result|results}",
)
PYTHON = Text(
    "Python, {n:étape|étapes} · {date} · {results:résultat|résultats}",
    "Python, {n:step|steps} · {date} · {results:result|results}",
)
DRAFT = Text("Brouillon : pas encore donné.", "A draft: not given out yet.")
CHANGED = Text(
    "Vos dernières modifications ne sont pas encore enregistrées comme correction.",
    "Your last changes have not been saved as a correction yet.",
)
CORRECT, GO_ON = Text("Corriger", "Correct"), Text("Continuer", "Go on")


class Item(NamedTuple):
    id: str
    title: str
    given: Given | None


class Assignments:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._drafts = session, Drafts(session.visit).slots
        self._lines = Lines("#assignments", "assignment-line", self._press)

    def draw(self) -> None:
        drafts, lines = self._drafts.load(), []
        for column in self._session.school.columns:
            if given := column.given:
                is_words, draft = isinstance(given, Lesson), drafts.pop(column.id, None)
                count = len(given.deck.pairs if isinstance(given, Lesson) else given.steps)
                figures = {
                    "n": count,
                    "date": wording.date_of(column),
                    "results": len(column.attempts),
                }
                said = (WORDS if is_words else PYTHON)(**figures)
                if draft and isinstance(given, Exercises) and draft.is_ahead_of(given):
                    said = f"{said}. {CHANGED()}"
                lines.append((Item(column.id, wording.title_of(column), given), said))
        titles = {id: draft.title or wording.UNTITLED() for id, draft in drafts.items()}
        lines[:0] = [(Item(id, title, None), DRAFT()) for id, title in titles.items()]
        views = self._lines.draw([(item, item.title, said) for item, said in lines])
        for line, (item, _) in zip(views, lines, strict=True):
            line.part("[name=correct]").write((CORRECT if item.given else GO_ON)())
            for name in ("give", "marks", "copy"):
                line.part(f"[name={name}]").mark("hidden", not item.given)

    async def _press(self, item: Item, button: str) -> None:
        session, given = self._session, item.given
        if button == "remove":
            session.remove_assignment(item.id, item.title)
        elif button == "marks":
            session.view = "marks"
            session.show(item.id)
            find("#list-choice select").focus()
        elif button == "give":
            giving = await load_feature("tapis.web.teacher.features.giving", session)
            await giving.give_out(session, given)
        elif isinstance(given, Lesson):
            words = await load_feature("tapis.web.teacher.features.words", session)
            words.form(session).open(given, is_copy=button == "copy")
        else:
            python = await load_feature("tapis.web.teacher.features.python", session)
            python.form(session).open(item.id, given, is_copy=button == "copy")

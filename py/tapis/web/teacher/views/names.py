"""The questions about who is who, and the dialog that gives a result to a pupil."""

from time import localtime

from tapis.school.attempts import Attempt
from tapis.school.columns import Column
from tapis.school.doubts import Doubt
from tapis.school.rows import Row
from tapis.school.session import DeskSession
from tapis.school.wording import NO_NAME, mark_of, name_of, title_of, with_class
from tapis.texts import Text, listed, written_date
from tapis.web import shell
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.view import view

MOST_AT_A_TIME = 5

SAME = Text("« {name} » et {pupil} : le même élève ?", "“{name}” and {pupil}: the same pupil?")
TWINS = Text(
    "Deux joueurs ont rendu « {title} » sous le nom de {pupil} : le même élève ?",
    "Two players have handed in “{title}” as {pupil}: the same pupil?",
)
HANDED = Text("{name} a rendu : {what}.", "{name} handed in: {what}.")
ONE_RESULT = Text("Seul ce résultat de {name} change d'élève.", "Only this result of {name} moves.")
ALL_RESULTS = Text(
    "Tous les résultats de « {name} » iront à cet élève, les prochains aussi.",
    "All the results of “{name}” will go to this pupil, and so will later ones.",
)
NOBODY_ELSE = Text(
    "Il n'y a personne d'autre : ajoutez d'abord la liste de la classe.",
    "There is nobody else: add the class's list first.",
)


class Doubts:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._shown = session, list[Doubt]()
        listen(find("#proposals"), "click", self._decide)

    def draw(self) -> None:
        school = self._session.school
        self._shown = school.doubts[:MOST_AT_A_TIME]
        items = view("#proposals").fill("proposal", len(self._shown))
        for item, doubt in zip(items, self._shown, strict=True):
            row, other = doubt
            both = [c for c in school.columns if c.id in row.attempts and c.id in other.attempts]
            names = {"name": row.pupil.name, "pupil": with_class(other.pupil)}
            is_twin = doubt.is_twin and both
            shared = both[0].id if both else ""
            told = [self._latest(row, shared), self._latest(other, shared) if both else ""]
            item.part("small").write(" ".join(told))
            item.part("span").write(
                TWINS(title=title_of(both[0]), **names) if is_twin else SAME(**names)
            )

    def _latest(self, row: Row, column: str) -> str:
        """What tells two of one name apart."""
        school = self._session.school
        id = column or next((each.id for each in school.columns if each.id in row.attempts), "")
        if id not in row.attempts:
            return ""
        marking = school.markings[id]
        attempt = marking.counting(row.attempts[id])
        said = [title_of(marking.column), mark_of(marking.of(attempt)), attempt.source]
        if attempt.time:
            year, month, day, hour, minute, *_ = localtime(min(attempt.time // 1000, 2**35))
            said.append(f"{written_date(year, month, day)} {hour}:{minute:02}")
        return HANDED(
            name=attempt.name or NO_NAME, what=listed(filter(None, said), is_closed=False)
        )

    def _decide(self, event: Event) -> None:
        if (button := event.target.closest("button")) and not is_second_tap(event):
            place = list(find("#proposals").children).index(button.parentElement)
            self._session.decide(self._shown[place], button.name == "same")
            if not button.isConnected:
                find("[data-action=undo-erase]").focus()


class Whose:
    def __init__(self, session: DeskSession) -> None:
        self._session = session
        self._asked: tuple[Column, str, Attempt] | None = None
        on_action("give-result", self._give, destroys=True)

    def ask(self, column: Column, row: Row, attempt: Attempt) -> None:
        self._asked, rows = (column, row.key, attempt), self._session.school.roll.rows
        is_whole = not row.pupil.is_listed
        others = [r for r in rows if r is not row and (r.pupil.id or (is_whole and r.pupil.name))]
        options = view("#whose select").fill("option", len(others))
        for option, other in zip(options, others, strict=True):
            option.mark("value", other.key)
            option.write(with_class(other.pupil))
        said = (ALL_RESULTS if is_whole else ONE_RESULT) if others else NOBODY_ELSE
        view("#whose > p").write(said(name=name_of(row.pupil)))
        for control in ("#whose select", "#whose .buttons"):
            view(control).mark("hidden", not others)
        shell.open_dialog("#whose")

    def _give(self) -> None:
        find("#whose").close()
        rows = {row.key: row for row in self._session.school.roll.rows}
        other = rows.get(find("#whose select").value)
        if self._asked and other and (row := rows.get(self._asked[1])):
            column, _, attempt = self._asked
            if row.pupil.is_listed:
                self._session.give(column, attempt, other)
            else:
                self._session.settle(row, other)

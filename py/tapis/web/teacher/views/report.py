"""One assignment of the mark book: each attempt, who has not handed in, and what was missed."""

from pyscript import window

from tapis.decks.lettering import with_soft_hyphens
from tapis.names import same_name
from tapis.school import wording
from tapis.school.attempts import Attempt
from tapis.school.columns import FREE_WORKSHOP, Column
from tapis.school.marking import Marking, PythonMarking
from tapis.school.python.checking import address_of_work
from tapis.school.rows import Row
from tapis.school.session import DeskSession
from tapis.texts import Text, listed
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.features import keep_offline
from tapis.web.teacher.views.answers import Answers
from tapis.web.teacher.views.names import Whose
from tapis.web.view import View, view

MOST_WORDS = 20

CHOICE = Text("{name} · {date} · {n:résultat|résultats}", "{name} · {date} · {n:result|results}")
HANDED_IN = Text("Ont rendu ({n})", "Handed in ({n})")
MISSING = Text("N'ont pas rendu ({n})", "Not handed in ({n})")
SHARE = Text("{n} sur {total}", "{n} of {total}")
COUNTS = Text("Essai {n} : il compte", "Attempt {n}: it counts")
MAY_COUNT = Text("Essai {n} : le faire compter", "Attempt {n}: make it count")
WHOSE = Text("Attribuer à un autre élève", "Give it to another pupil")
REMOVE = Text("Retirer ce résultat de {name}", "Remove this result of {name}")
CELL = Text("{step} : {result}", "{step}: {result}")
NOT_WRITTEN = Text("pas écrit", "not written")
CHECKING = Text("Vérification : {name}…", "Checking: {name}…")
TO_CHECK = Text(
    "{n:travail attend|travaux attendent} une vérification. Rien n'est exécuté avant que vous le "
    "demandiez.",
    "{n:hand-in is|hand-ins are} waiting for a check. Nothing runs until you ask.",
)
DONE = Text(
    "Tout est vérifié. Une case ouvre le code de l'élève, dans un autre onglet.",
    "Everything is checked. A cell opens the pupil's code, in another tab.",
)

Line = tuple[Row, Attempt]


class Report:
    def __init__(self, session: DeskSession) -> None:
        self._session, self._lines = session, list[Line]()
        self._table = SlowList("#pupils tbody", "pupil", 10)
        self._whose, self._answers = Whose(session), Answers(session)
        self._has_python = False
        listen(find("#list-choice select"), "change", lambda e: session.show(e.target.value))
        listen(find("#pupils tbody"), "click", self._press)
        on_action("erase-results", self._erase, destroys=True)

    def open(self, column: Column, row: Row | None) -> None:
        """A cell leads to the pupil's code, if it has some, and otherwise to the details."""
        if row and (attempt := self._session.sheet.counting(row, column)) and attempt.code:
            window.open(address_of_work(column, attempt), "_blank", "noopener")
            return
        self._session.show(column.id)
        find("#list-choice select").focus(preventScroll=True)
        find("#list-choice").scrollIntoView()

    def draw(self) -> None:
        sheet, column, choice = (
            self._session.sheet,
            self._session.shown,
            view("#list-choice select"),
        )
        view("#report").mark("hidden", not column)
        if not column:
            return
        options = choice.fill("option", len(sheet.columns))
        for option, each in zip(options, sheet.columns, strict=True):
            count = sum(len(row.attempts.get(each.id, ())) for row in sheet.rows)
            option.mark("value", each.id)
            option.write(CHOICE(name=wording.title_of(each), date=wording.date_of(each), n=count))
        choice.element.value, marking = column.id, sheet.marking(column)
        rows = [row for row in sheet.rows if column.id in row.attempts]
        self._lines = [(row, attempt) for row in rows for attempt in row.attempts[column.id]]
        view("#pupils caption").write(HANDED_IN(n=len(rows)))
        view("#pupils [data-mark]").write(wording.MARK())
        view("#pupils").mark("data-parts", column.is_python)
        self._table.draw(self._lines, lambda item, _, line: _draw_line(item, marking, *line))
        missing = sheet.missing(column)
        view("#not-handed-in").mark("hidden", not missing)
        view("#not-handed-in h2").write(MISSING(n=len(missing)))
        view("#not-handed-in p").write(listed((p.name for p in missing), is_closed=False)())
        marks = [mark for row in rows if (mark := sheet.mark(row, column)) and not mark.waits]
        _draw_missed(marking.items, sheet.missed(column)[:MOST_WORDS], len(marks))
        is_flawless = marks and all(mark.total and mark.right == mark.total for mark in marks)
        view("#nothing-missed").mark("hidden", not is_flawless or len(marks) < len(rows))
        is_known = column.given or column.words or column.id == FREE_WORKSHOP
        view("#list-unknown").mark("hidden", bool(is_known))
        view("#list-borrowed").mark("hidden", not column.is_borrowed)
        self._draw_checking(marking)
        self._answers.draw(column)

    def _draw_checking(self, marking: Marking) -> None:
        attempts, now = marking.column.attempts, self._session.checking
        view("#checking").mark("hidden", not (now or (marking.column.is_python and attempts)))
        if isinstance(marking, PythonMarking):
            waiting = sum(bool(marking.unchecked(attempt)) for attempt in attempts)
            rest = wording.AHEAD if any(map(marking.is_ahead, attempts)) else DONE
            status = TO_CHECK(n=waiting) if waiting else rest()
            view("#class-status").write(
                CHECKING(name=now.name or wording.NO_NAME) if now else status
            )
            view("[data-action=class-check]").mark(
                "aria-disabled", None if waiting and not now else "true"
            )
            if not self._has_python:
                self._has_python = True
                keep_offline("workshop")
        view("[data-action=class-stop]").mark("hidden", not now)

    def _press(self, event: Event) -> None:
        button, column = event.target.closest("button"), self._session.shown
        if not (button and column) or is_second_tap(event, destroys=button.name == "remove"):
            return
        row, attempt = self._lines[button.closest("tr").sectionRowIndex]
        if button.name == "count":
            self._session.count(column, row, attempt)
        elif button.name == "step":
            window.open(address_of_work(column, attempt, button.value), "_blank", "noopener")
        elif button.name == "remove":
            self._session.remove_attempt(column, row, attempt)
            find("[data-action=undo-erase]").focus(preventScroll=True)
        else:
            self._whose.ask(column, row, attempt)

    def _erase(self) -> None:
        if column := self._session.shown:
            self._session.remove_assignment(column.id, wording.title_of(column))
            find("[data-action=undo-erase]").focus()


def _draw_line(item: View, marking: Marking, row: Row, attempt: Attempt) -> None:
    attempts, name = row.attempts[marking.column.id], wording.name_of(row.pupil)
    counts, mark = attempt is marking.counting(attempts), marking.of(attempt)
    item.mark("data-counts", counts)
    item.part("[name=whose]").write(name)
    item.part("[name=whose]").mark("title", WHOSE())
    item.part("[name=remove]").mark("title", REMOVE(name=name))
    item.part("[data-mark]").write(wording.mark_of(mark))
    item.part("[data-mistakes] span").write("" if attempt.mistakes is None else attempt.mistakes)
    item.part("[name=count]").mark("hidden", len(attempts) == 1)
    label = (COUNTS if counts else MAY_COUNT)(n=attempts.index(attempt) + 1)
    item.part("[name=count]").write(label * (len(attempts) > 1))
    is_other = attempt.name and not same_name(attempt.name, name)
    notes = [wording.SIGNED_AS(name=attempt.name) if is_other else "", attempt.source]
    item.part("small").write(" · ".join(filter(None, [*notes, wording.note_of(marking, attempt)])))
    steps = marking.steps if isinstance(marking, PythonMarking) else []
    cells = item.part("[data-mistakes] p").fill("step-result", len(steps))
    for cell, step in zip(cells, steps, strict=True):
        check = marking.check(attempt, step) if isinstance(marking, PythonMarking) else None
        is_written = step.id in attempt.code
        sign = wording.sign_of(step, check) if is_written else "—"
        result = wording.result_of(step, check) if is_written else NOT_WRITTEN()
        said = CELL(step=step.title, result=f"{result}. {check.message if check else ''}".strip())
        cell.write(sign)
        cell.mark("value", step.id)
        cell.mark("data-result", check and check.result)
        cell.mark("data-helped", step.id in attempt.solutions)
        cell.mark("title", said)
        cell.mark("aria-label", f"{sign} {said}")


def _draw_missed(items: dict[int, str], missed: list[tuple[int, int]], total: int) -> None:
    rows = view("#missed tbody").fill("missed-word", len(missed))
    for row, (item, count) in zip(rows, missed, strict=True):
        row.part("th").write(with_soft_hyphens(items[item]))
        row.part("td").write(SHARE(n=count, total=total))
        row.mark("style", f"--share: {count / total:.3f}")
    view("#missed").mark("hidden", not missed)

"""One assignment of the mark book: each attempt, who has not handed in, and what was missed."""

from pyscript import window

from tapis.decks.deck_file import file_name
from tapis.decks.lettering import with_soft_hyphens
from tapis.school import wording
from tapis.school.columns import Attempt, Column
from tapis.school.giving import assignment_of, fragment_of
from tapis.school.session import MarkBookSession
from tapis.school.sheet import Row
from tapis.texts import Text, listed
from tapis.web import files, shell
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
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
AS_SIGNED = Text("Le nom qu'il porte : {name}", "The name that it bears: {name}")

Line = tuple[Row, Attempt]


class Report:
    def __init__(self, session: MarkBookSession) -> None:
        self._session, self._lines = session, list[Line]()
        self._table = SlowList("#pupils tbody", "pupil", 30)
        self._given: tuple[Column, Attempt] | None = None
        listen(find("#list-choice select"), "change", lambda e: session.show(e.target.value))
        listen(find("#pupils tbody"), "click", self._press)
        on_action("save-results", self._save)
        on_action("erase-results", self._erase, destroys=True)
        on_action("give-result", self._give)

    def open(self, column: Column, row: Row | None) -> None:
        """A cell leads to the pupil's work, if it can be seen, and otherwise to the details."""
        if row and (attempt := row.counting(column)) and attempt.address:
            window.open(attempt.address, "_blank")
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
        for option, each in zip(
            choice.fill("option", len(sheet.columns)), sheet.columns, strict=True
        ):
            option.mark("value", each.id)
            option.write(
                CHOICE(
                    name=wording.title_of(each), date=wording.date_of(each), n=len(each.attempts)
                )
            )
        choice.element.value = column.id
        view("#report-link").mark("href", address := _address_of(column) or None)
        view("#report-link").mark("hidden", not address)
        rows = [row for row in sheet.rows if column.id in row.attempts]
        self._lines = [(row, attempt) for row in rows for attempt in row.attempts[column.id]]
        view("#pupils caption").write(HANDED_IN(n=len(rows)))
        view("#pupils [data-mark]").write(wording.MARK())
        view("#pupils").mark("data-parts", any(attempt.parts for _, attempt in self._lines))
        self._table.draw(self._lines, lambda item, _, line: _draw_line(item, column, *line))
        missing = sheet.missing(column)
        view("#not-handed-in").mark("hidden", not missing)
        view("#not-handed-in h2").write(MISSING(n=len(missing)))
        view("#not-handed-in p").write(listed((p.name for p in missing), is_closed=False)())
        _draw_missed(column, sheet.missed(column)[:MOST_WORDS], len(rows))

    def _press(self, event: Event) -> None:
        button, column = event.target.closest("button"), self._session.shown
        if not (button and column) or is_second_tap(event, destroys=button.name == "remove"):
            return
        row, attempt = self._lines[button.closest("tr").sectionRowIndex]
        if button.name == "count":
            self._session.count(column, row, attempt)
        elif button.name == "remove":
            self._session.remove_attempt(column, row, attempt)
            find("[data-action=undo-erase]").focus(preventScroll=True)
        else:
            self._ask_whose(column, attempt)

    def _ask_whose(self, column: Column, attempt: Attempt) -> None:
        self._given, menu = (column, attempt), view("#whose select")
        listed = [row.pupil for row in self._session.sheet.rows if row.pupil.id]
        choices = {"": AS_SIGNED(name=attempt.name or wording.NO_NAME)}
        choices |= {pupil.id: wording.with_class(pupil) for pupil in listed}
        for option, id in zip(menu.fill("option", len(choices)), choices, strict=True):
            option.mark("value", id)
            option.write(choices[id])
        menu.element.value = attempt.pupil if attempt.pupil in choices else ""
        shell.open_dialog("#whose")

    def _give(self) -> None:
        if self._given:
            self._session.give(*self._given, find("#whose select").value)
        find("#whose").close()

    def _erase(self) -> None:
        if column := self._session.shown:
            find("#codes").value = ""
            self._session.remove_column(column)
            find("[data-action=undo-erase]").focus()

    def _save(self) -> None:
        if column := self._session.shown:
            name = file_name(wording.title_of(column), ".csv")
            files.download_csv(name, wording.column_as_csv(self._session.sheet, column))


def _address_of(column: Column) -> str:
    if (lesson := assignment_of(column)) and (fragment := fragment_of(lesson)):
        return "lesson.html" + fragment
    return column.address


def _draw_line(item: View, column: Column, row: Row, attempt: Attempt) -> None:
    attempts, name = row.attempts[column.id], wording.name_of(row.pupil)
    counts = attempt is row.counting(column)
    item.mark("data-counts", counts)
    item.part("[name=whose]").write(name)
    item.part("[name=whose]").mark("title", WHOSE())
    item.part("[name=remove]").mark("title", REMOVE(name=name))
    item.part("[data-mark] a").write(wording.mark_of(attempt))
    item.part("[data-mistakes] span").write("" if attempt.mistakes is None else attempt.mistakes)
    has_more = bool(len(attempts) > 1 or attempt.note or attempt.address or attempt.parts)
    if has_more or "data-more" in item.marks:  # Most lines never have, and each call costs.
        item.mark("data-more", has_more)
        _draw_more(item, column, attempts, attempt)


def _draw_more(item: View, column: Column, attempts: list[Attempt], attempt: Attempt) -> None:
    label = COUNTS if item.marks["data-counts"] is not None else MAY_COUNT
    item.part("[name=count]").mark("hidden", len(attempts) == 1)
    item.part("[name=count]").write(label(n=attempts.index(attempt) + 1) * (len(attempts) > 1))
    item.part("small").write(wording.note_of(attempt))
    item.part("[data-mark] a").mark("href", attempt.address or None)
    links = item.part("[data-mistakes] p").fill("mark-part", len(attempt.parts))
    for link, part in zip(links, attempt.parts, strict=True):
        link.write(part.text)
        link.mark("href", part.address or None)
        link.mark("title", part.label or column.items.get(part.item))
        link.mark("data-missed", part.item in attempt.missed)


def _draw_missed(column: Column, missed: list[tuple[int, int]], total: int) -> None:
    rows = view("#missed tbody").fill("missed-word", len(missed))
    for row, (item, count) in zip(rows, missed, strict=True):
        row.part("th").write(with_soft_hyphens(column.items[item]))
        row.part("td").write(SHARE(n=count, total=total))
        row.mark("style", f"--share: {count / total:.3f}")
    view("#missed").mark("hidden", not missed)
    view("#nothing-missed").mark("hidden", bool(missed or not total or not column.items))
    view("#list-unknown").mark("hidden", bool(column.title))

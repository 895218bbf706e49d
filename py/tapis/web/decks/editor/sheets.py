"""A workbook in the editor, and the menu of its sheets."""

from typing import NamedTuple

from tapis.decks.deck import LONGEST_NAME, tidy
from tapis.decks.drafts import Draft
from tapis.decks.editing import Editing
from tapis.decks.problems import Problem, Refused
from tapis.decks.workbook_limits import LARGEST_WORKBOOK
from tapis.decks.workbooks import Sheet, likeliest_sheet
from tapis.texts import Text
from tapis.web.decks import open_deck, workbook_file
from tapis.web.decks.editor.fields import name_of
from tapis.web.dom import Element, find
from tapis.web.events import listen
from tapis.web.features import fetch_part
from tapis.web.files import content_of
from tapis.web.view import view

MOST_NAMED = 12
UNREAD = Text(
    "Le format de ces cellules n'a pas pu être lu : {cells}. Vérifiez leurs cartes, ou copiez les "
    "cellules et collez-les ici.",
    "The format of these cells could not be read: {cells}. Check their cards, or copy the cells "
    "and paste them here.",
)


class _Shown(NamedTuple):
    name: str
    sheets: list[Sheet]
    number: int
    draft: Draft | None  # What the sheet made, if that was a new deck.


_shown: dict[str, _Shown] = {}  # By the key of the deck that came from a workbook.


async def mount(editing: Editing) -> None:
    await fetch_part("decks-workbook")
    find("#deck-clash").after(find("#deck-unread"))
    editing.watchers.append(lambda: _draw(editing))
    listen(find("#deck-sheet-choice"), "change", lambda e: _choose(editing, int(e.target.value)))


async def open_workbook(file: Element, editing: Editing) -> None:
    if file.size > LARGEST_WORKBOOK:
        raise Refused(Problem.WORKBOOK_TOO_LARGE)
    sheets = await workbook_file.sheets_of(await content_of(file, file.size))
    await open_deck.load_reader(*(str(sheet.rows) for sheet in sheets))
    _show(editing, _Shown(name_of(file), sheets, likeliest_sheet(sheets), None))


def _choose(editing: Editing, number: int) -> None:
    try:
        _show(editing, _shown[editing.key]._replace(number=number))
    finally:
        _draw(editing)


def _show(editing: Editing, shown: _Shown) -> None:
    """A sheet takes the place of the one before, unless its author has changed that one."""
    sheet = shown.sheets[shown.number]
    name = f"{shown.name} – {sheet.name}" if len(shown.sheets) > 1 else shown.name
    draft, known = sheet.draft(tidy(name)[:LONGEST_NAME].strip()), editing.library
    if shown.draft == editing.draft:
        editing.change(draft)
        is_new = True
    else:
        editing.add(draft)
        is_new = editing.key not in known
    _shown[editing.key] = shown._replace(draft=editing.draft if is_new else None)
    _draw(editing)


def _draw(editing: Editing) -> None:
    shown, menu = _shown.get(editing.key), view("#deck-sheet-choice")
    view("#deck-workbook").mark("hidden", not shown or len(shown.sheets) < 2)
    unread = shown.sheets[shown.number].unread if shown else ()
    cells = ", ".join(place.name for place in unread[:MOST_NAMED]) + "…" * (
        len(unread) > MOST_NAMED
    )
    view("#deck-unread").write(UNREAD(cells=cells) if unread else "")
    if shown:
        for number, option in enumerate(menu.fill("deck-option", len(shown.sheets))):
            option.mark("value", number)
            option.write(shown.sheets[number].name)
        menu.element.value = str(shown.number)

"""The buttons that take marks to a spreadsheet, to Moodle or to Pronote."""

from pyodide.ffi import JsException
from pyscript import window

from tapis.decks.deck_file import file_name
from tapis.school import exports, wording
from tapis.school.columns import Column
from tapis.school.session import DeskSession
from tapis.school.sheet import Sheet
from tapis.texts import Text, listed
from tapis.web import files
from tapis.web.events import on_action
from tapis.web.view import view

BOOK = Text("Carnet de notes", "Mark book")
FOR_MOODLE = Text(
    "Dans Moodle : Notes, Importer, Fichier CSV, séparateur virgule. Les notes sont sur 20.",
    "In Moodle: Grades, Import, CSV file, separated by commas. Marks are out of 100.",
)
LEFT_OUT = Text(
    "Sans courriel ni identifiant, donc absents du fichier : {names}.",
    "With no e-mail or identifier, and so left out of the file: {names}.",
)
HOW = Text(
    "Pour les y mettre, ajoutez de nouveau la classe, avec la liste des participants de Moodle.",
    "To put them in, add the class again, from Moodle's list of participants.",
)
WAITING = Text(
    "{n:note attend|notes attendent} une vérification : case vide.",
    "{n:mark is|marks are} waiting for a check: left blank.",
)
COPIED = Text(
    "Copié : {n:ligne|lignes}, dans l'ordre de la liste. Collez dans la case du premier élève.",
    "Copied: {n:line|lines}, in the list's order. Paste into the first pupil's cell.",
)
BY_HAND = Text(
    "La colonne est sélectionnée ci-dessous : copiez-la.", "The column is selected below: copy it."
)
NOT_LISTED = Text("Hors liste, donc pas copiés : {names}.", "Not listed, so not copied: {names}.")


def mount(session: DeskSession) -> None:
    def save_book() -> None:
        name = file_name(f"{BOOK()} {session.sheet.group}", ".csv")
        files.download_csv(name, exports.book_as_csv(session.sheet))

    def save_column() -> None:
        if column := session.shown:
            name = file_name(wording.title_of(column), ".csv")
            files.download_csv(name, exports.column_as_csv(session.sheet, column))

    def save_for_moodle() -> None:
        sheet = session.sheet
        left = [wording.name_of(row.pupil) for row in sheet.rows if not row.pupil.identifier]
        said = [LEFT_OUT(names=listed(left, is_closed=False)), HOW()] if left else []
        if len(left) < len(sheet.rows):
            said = [FOR_MOODLE(), *_waiting(sheet, sheet.columns), *said]
            name = file_name(f"Moodle {sheet.group}", ".csv")
            files.download(name, exports.for_moodle(sheet).encode(), "text/csv")
        view("#export-status").write(" ".join(said))

    async def copy() -> None:
        if column := session.shown:
            sheet, field = session.sheet, view("#copied")
            field.element.value = text = exports.to_paste(sheet, column)
            said = [COPIED(n=text.count("\n")), *_waiting(sheet, [column])]
            try:
                await window.navigator.clipboard.writeText(text)
            except (JsException, AttributeError):  # A page on plain http has no clipboard.
                said[0] = BY_HAND()
                field.mark("hidden", False)
                field.element.select()
            left = [
                r.pupil
                for r in sheet.rows
                if r.pupil.group != sheet.group and column.id in r.attempts
            ]
            said += [NOT_LISTED(names=listed(map(wording.name_of, left), is_closed=False))] * bool(
                left
            )
            view("#copy-status").write(" ".join(said))

    def forget() -> None:
        for status in ("#export-status", "#copy-status"):
            view(status).write("")
        view("#copied").mark("hidden", True)

    on_action("save-book", save_book)
    on_action("save-results", save_column)
    on_action("marks-moodle", save_for_moodle)
    on_action("marks-copy", copy)
    session.watchers.append(forget)


def _waiting(sheet: Sheet, columns: list[Column]) -> list[str]:
    marks = (sheet.mark(row, column) for row in sheet.rows for column in columns)
    count = sum(mark.waits for mark in marks if mark)
    return [WAITING(n=count)] if count else []

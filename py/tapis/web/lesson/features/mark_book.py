"""The teacher's screen: codes and names go in, and the mark book comes out."""

import asyncio
from contextlib import suppress

from pyscript import document, window

from tapis.decks.deck_file import file_name
from tapis.decks.link import PREFIX, read_linked
from tapis.lessons.assignment import Assignment, read_assignment
from tapis.refusal import Refusal
from tapis.school import wording
from tapis.school.filing import Results
from tapis.texts import Text
from tapis.web import addresses, files, messages, shell
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.features import fetch_part, load_feature
from tapis.web.lesson.features.mark_grid import Grid
from tapis.web.lesson.features.mark_report import Report
from tapis.web.view import view

LONGEST_PASTE = 2_000_000
COLUMNS_AT_A_TIME = 20
MOST_PROPOSALS = 5  # At a time.

TITLE = Text("Carnet de notes", "Mark book")
READ = Text("{n:résultat lu|résultats lus}.", "{n:result|results} read.")
ELSEWHERE = Text("Dont {n} pour un autre devoir.", "{n} of them for another assignment.")
NO_CODE = Text(
    "Aucun code dans ce texte. Un code commence par « TV2- » ou « TV1- ».",
    "There is no code in this text. A code starts with “TV2-” or “TV1-”.",
)
DAMAGED = Text(
    "{n:code coupé ou abîmé|codes coupés ou abîmés} : à redemander.",
    "{n:code is|codes are} cut off or damaged: ask again.",
)
NEWER = Text(
    "{n:code vient|codes viennent} d'une version plus récente : rechargez la page en ligne.",
    "{n:code comes|codes come} from a newer version: reload the page while online.",
)
TOO_LONG = Text(
    "Ce texte dépasse 2 millions de caractères : collez-le en plusieurs fois.",
    "This text is over 2 million characters: paste it in several parts.",
)
NOT_SAVED = Text(
    "Non enregistré : le stockage de ce navigateur est plein ou bloqué. Avant de fermer la page, "
    "gardez le fichier CSV.",
    "Not saved: this browser's storage is full or blocked. Before you close the page, keep the "
    "CSV file.",
)
SET_ASIDE = Text(
    "{n:résultat abîmé a été mis|résultats abîmés ont été mis} de côté.",
    "{n:damaged result was|damaged results were} set aside.",
)
SAME = Text("« {name} » et {pupil} : le même élève ?", "“{name}” and {pupil}: the same pupil?")
ALL_CLASSES = Text("Toutes les classes", "All classes")


async def open_book(lesson: Assignment | None, column: str | None) -> None:
    await fetch_part("mark-book")
    find(".stage").append(find("#results"))
    view("main").mark("data-screen", "results")
    session = Results(shell.visit())
    for count, id in enumerate(session.book.ids, start=1):
        session.book.column(id)  # The book keeps what it has read.
        if count % COLUMNS_AT_A_TIME == 0:
            await asyncio.sleep(0)
    try:
        session.take_in_stored()
        if lesson:
            session.open_for(lesson)
    except Refusal as refusal:
        messages.notify(refusal.reason)
    session.show(column or session.wanted)
    shell.attach(session)
    page = _Page(session)
    is_result = window.location.hash.startswith("#result")
    await page.read(window.location.hash if is_result else "")
    if is_result and session.filed and session.book.is_kept:
        addresses.show_address("?results=1")  # Or a reload would bring back an erased result.


class _Page:
    def __init__(self, session: Results) -> None:
        self._session, self._refusal = session, list[Text]()
        self._report = Report(session)
        self._grid = Grid(session, self._report.open)
        field = find("#codes")
        listen(field, "input", lambda _: self.read(field.value))
        listen(find("#class-choice"), "change", lambda e: session.show_group(e.target.value))
        listen(find("#proposals"), "click", self._decide)
        on_action("add-class", lambda: shell.open_dialog("#class-names"))
        on_action("keep-class", self._keep_class)
        on_action("save-book", self._save)
        on_action("print-book", self._print)
        on_action("undo-erase", self._undo, destroys=True)
        session.watchers.append(self._draw)

    async def read(self, text: str) -> None:
        """A text may hold results, and the link of an assignment that was made elsewhere."""
        session, self._refusal = self._session, []
        try:
            if len(text) > LONGEST_PASTE:
                raise Refusal(TOO_LONG)
            if PREFIX in text:
                with suppress(Refusal):
                    session.open_for(read_linked(text[text.index(PREFIX) :], read_assignment))
            session.add(text)
        except Refusal as refusal:
            self._refusal = [refusal.reason]
            session.refresh()
        if session.lacks_lists:
            library = await load_feature("tapis.web.decks.open_deck", None)
            session.learn(await library.all_decks())

    def _draw(self) -> None:
        session, sheet = self._session, self._session.sheet
        view(".rail h1").write(TITLE())
        document.title = f"{TITLE()} · Tapis Vert"
        view("#codes-status").write(" ".join(self._status()))
        view("#codes-status").mark("data-alarm", bool(self._refusal) or not session.book.is_kept)
        view("#book-undo").mark("hidden", not session.undos)
        view("#book-undo span").write(session.undos[-1].label() if session.undos else "")
        view("#results").mark("data-empty", not (sheet.rows or sheet.columns))
        choice, groups = view("#class-choice"), ["", *sheet.groups]
        choice.mark("hidden", len(sheet.groups) < 2)
        for option, group in zip(choice.fill("option", len(groups)), groups, strict=True):
            option.mark("value", group)
            option.write(group or ALL_CLASSES())
        choice.element.value = sheet.group
        proposals = sheet.proposals()[:MOST_PROPOSALS]
        for item, (name, pupil) in zip(
            view("#proposals").fill("proposal", len(proposals)), proposals, strict=True
        ):
            item.part("span").write(SAME(name=name, pupil=wording.with_class(pupil)))
        self._grid.draw()
        self._report.draw()

    def _status(self) -> list[str]:
        session, lines = self._session, [line() for line in self._refusal]
        if session.found and not lines and not (session.undos and not find("#codes").value):
            read, shown = sum(session.filed.values()), session.shown
            elsewhere = read - session.filed.get(shown.id if shown else "", 0)
            counts = {
                READ: read,
                ELSEWHERE: elsewhere,
                DAMAGED: session.found.damaged,
                NEWER: session.found.newer,
            }
            lines = [line(n=n) for line, n in counts.items() if n]
            lines = lines or ([] if PREFIX in find("#codes").value else [NO_CODE()])
        if damaged := session.unreadable + sum(len(c.damaged) for c in session.sheet.columns):
            lines.append(SET_ASIDE(n=damaged))
        return lines if session.book.is_kept else [NOT_SAVED(), *lines]

    def _decide(self, event: Event) -> None:
        if (button := event.target.closest("button")) and not is_second_tap(event):
            place = list(find("#proposals").children).index(button.parentElement)
            self._session.decide(self._session.sheet.proposals()[place], button.name == "same")
            if not button.isConnected:
                find("[data-action=undo-erase]").focus()

    def _keep_class(self) -> None:
        group, names = find("#class-name"), find("#class-list")
        self._session.add_class(
            *(f.value.encode(errors="replace").decode() for f in (group, names))
        )
        group.value = names.value = ""
        find("#class-names").close()

    def _undo(self) -> None:
        self._session.undo()
        if not self._session.undos:
            find("#codes").focus()

    def _save(self) -> None:
        sheet = self._session.sheet
        files.download_csv(
            file_name(f"{TITLE()} {sheet.group}", ".csv"), wording.book_as_csv(sheet)
        )

    def _print(self) -> None:
        self._grid.finish()
        window.print()

"""The deck editor. A change goes one way: field or file, draft, library, draw."""

from pyscript import document, window

from tapis.memory.deck import FEWEST_PAIRS, LONGEST_NAME, Deck
from tapis.memory.decks.decoding import MOST_LINES, as_list
from tapis.memory.decks.lists import Choices
from tapis.memory.decks.problems import Problem, Refused
from tapis.memory.session import Session
from tapis.web import shell
from tapis.web.dom import Element, find
from tapis.web.events import Event, Timer, listen, on_action, run
from tapis.web.features import fetch_part
from tapis.web.memory.features.decks import deck_export, file_import, picture_store
from tapis.web.memory.features.decks.chooser import Chooser
from tapis.web.memory.features.decks.fields import chosen_files, show, typed, whole
from tapis.web.memory.features.decks.gallery import Gallery
from tapis.web.memory.features.decks.open_deck import OpenDeck
from tapis.web.memory.features.decks.preview import Preview
from tapis.web.memory.features.decks.printer import Printer
from tapis.web.memory.features.decks.refusals import explained
from tapis.web.memory.features.decks.status import Status
from tapis.web.view import view

LONG_LIST = 3000  # Characters. The preview of a longer list waits for a pause in the typing.
TYPING_PAUSE_MS = 250
LONG_PASTE = 100_000


async def mount(session: Session) -> None:
    await fetch_part("decks")
    on_action("decks", Editor(session).open)


class Editor:
    def __init__(self, session: Session) -> None:
        self._session, self._dialog, self._list = session, find("#decks"), find("#deck-text")
        self._open = open_deck = OpenDeck(self._changed)
        self._status = Status(open_deck)
        self._chooser = Chooser(open_deck, self._status, session.deck_is)
        self._gallery = Gallery(open_deck, self._status)
        self._preview = Preview(open_deck)
        self._printer = Printer(self._status)
        self._pause = Timer()
        self._played: Deck | None = None

        on_action("deck-play", self._play)
        on_action("deck-link", lambda: deck_export.share_link(self._deck(), session.next_settings))
        on_action("deck-save", lambda: deck_export.save_file(self._deck(fewest=1)))
        on_action("deck-export", lambda: deck_export.save_list(self._deck(fewest=1)))
        on_action("deck-print", lambda: self._printer.print(self._deck(fewest=1)))
        listen(find("#deck-name"), "input", self._rename)
        listen(self._list, "input", lambda _: self._type())
        listen(find("#deck-file"), "change", lambda event: self._open_files(chosen_files(event)))
        listen(document, "dragover", self._welcome_files)
        listen(document, "drop", self._drop)
        listen(document, "paste", self._paste)
        listen(document, "tapis:language", lambda _: self._draw())
        listen(window, "storage", self._follow_other_tabs)
        listen(self._dialog, "close", lambda _: self._printer.clear())
        run(picture_store.sweep)

    def open(self) -> None:
        self._chooser.offer(
            None if self._session.deck is self._played else self._session.deck,
            self._session.entry.source,
        )
        self._draw()
        shell.open_dialog("#decks")
        # On a touch screen, the keyboard would hide half of the dialog.
        if self._open.draft.is_blank and window.matchMedia("(pointer: fine)").matches:
            self._list.focus()

    def _changed(self) -> None:
        self._printer.clear()
        if self._pause.running:
            self._draw_fields()
        else:
            self._draw()

    def _draw(self) -> None:
        self._pause.cancel()
        self._draw_fields()
        view("#decks").mark("data-blank", self._open.draft.is_blank)
        self._preview.draw(self._session.next_settings.pairs)
        self._status.draw()

    def _draw_fields(self) -> None:
        draft = self._open.draft
        show(find("#deck-name"), draft.name, LONGEST_NAME)
        if whole(self._list.value) != draft.text:
            self._list.value = draft.text
        self._chooser.draw()
        run(self._gallery.draw)

    def _deck(self, fewest: int = FEWEST_PAIRS) -> Deck:
        with explained():
            deck = self._open.draft.deck()
            if len(deck.pairs) < fewest:
                raise Refused(Problem.TOO_FEW_PAIRS)
        return deck._replace(name=self._open.name)

    async def _play(self) -> None:
        self._played = self._deck()
        await self._session.play_deck(self._played, self._open.key)
        self._dialog.close()

    def _rename(self, event: Event) -> None:
        self._open.change(self._open.draft._replace(name=typed(event.target, LONGEST_NAME)))

    def _type(self) -> None:
        draft, text = self._open.draft, whole(self._list.value)
        if min(len(text), len(draft.text)) > LONG_LIST:
            self._pause.start(TYPING_PAUSE_MS, self._draw)
        if not text.strip():  # The answers were about a list that is gone.
            draft = draft._replace(choices=Choices())
        self._open.change(draft._replace(text=text))

    async def _open_files(self, files: list[Element]) -> None:
        for file in files:
            try:
                draft, remark = await file_import.read_draft(file, self._status.say)
            finally:
                self._status.say(None)
            self._open.add(draft)
            self._status.say(remark)

    def _welcome_files(self, event: Event) -> None:
        if self._dialog.open and "Files" in list(event.dataTransfer.types):
            event.preventDefault()

    def _drop(self, event: Event) -> None:
        if self._dialog.open and event.dataTransfer.files.length:
            event.preventDefault()
            self._receive(list(event.dataTransfer.files))

    def _paste(self, event: Event) -> None:
        if not self._dialog.open or find("#share").open:
            return
        clipboard = event.clipboardData
        text = clipboard.getData("text/plain")
        # Cells copied from a spreadsheet come with a picture of themselves.
        if clipboard.files.length and not (text and clipboard.getData("text/html")):
            event.preventDefault()
            self._receive(list(clipboard.files))
        elif text and not event.target.closest("input[type=text]"):
            self._paste_list(event, text)

    def _paste_list(self, event: Event, text: str) -> None:
        field, in_field = self._list, event.target == self._list
        if in_field and len(text) < LONG_PASTE and text.count("\n") < MOST_LINES:
            return  # The browser's own paste, which it can undo.
        event.preventDefault()
        with explained():
            text = as_list(text)
        if in_field:
            field.setRangeText(text, field.selectionStart, field.selectionEnd, "end")
        else:
            field.value = "\n".join(filter(None, [self._open.draft.text.rstrip(), text]))
        self._type()

    def _receive(self, files: list[Element]) -> None:
        async def take() -> None:
            pictures = [file for file in files if file.type.startswith("image/")]
            try:
                await self._open_files([file for file in files if file not in pictures])
            finally:
                await self._gallery.add(pictures)

        run(take)

    def _follow_other_tabs(self, event: Event) -> None:
        if not event.key or "memory.library" in event.key:
            self._open.follow_other_tabs()

"""The deck editor. A change goes one way: field or file, draft, library, draw."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from pyscript import window

from tapis.decks.deck import FEWEST_PAIRS, LONGEST_NAME, MOST_PAIRS, Deck
from tapis.decks.editing import LONG_LIST
from tapis.decks.problems import Problem, Refused
from tapis.memory.session import MemorySession
from tapis.refusal import Refusal
from tapis.school import handout
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.decks import links, open_deck, picture_store
from tapis.web.decks.editor import deck_export, file_import, media_import
from tapis.web.decks.editor.chooser import Chooser
from tapis.web.decks.editor.clipboard import Clipboard
from tapis.web.decks.editor.fields import show, typed, whole
from tapis.web.decks.editor.gallery import Gallery
from tapis.web.decks.editor.languages import Languages
from tapis.web.decks.editor.preview import Preview
from tapis.web.decks.editor.printer import Printer
from tapis.web.decks.editor.recorder import Recorder
from tapis.web.decks.editor.sharing import Sharing
from tapis.web.decks.editor.status import Status
from tapis.web.dom import Element, find, find_all
from tapis.web.events import Event, Timer, listen, on_action, run
from tapis.web.features import offer_feature
from tapis.web.files import chosen_files
from tapis.web.view import view

TYPING_PAUSE_MS = 250

Assign = Callable[[Deck], Awaitable[None]]

ABOUT_FILE = Text("« {name} » : {why}", "“{name}”: {why}")


class Editor:
    def __init__(self, session: MemorySession | None, assign: Assign | None = None) -> None:
        """Over a table, which its deck is dealt to, or at the desk, which has `assign`."""
        self._assign = assign
        self._session, self._dialog, self._list = session, find("#decks"), find("#deck-text")
        self._editing = editing = open_deck.editing()
        self._status = Status(editing)
        self._chooser = Chooser(editing, session)
        self._gallery = Gallery(editing, self._status)
        self._preview = Preview(editing)
        self._languages = Languages(editing)
        self._printer = Printer(self._status)
        self._pause = Timer()
        self._refusals: list[Text] = []
        Recorder(self._gallery.add)
        Clipboard(self._type, self._receive)
        sharing = Sharing(self._make_assignment)
        view("#decks").mark("data-desk", session is None)
        editing.follow_other_tabs()
        editing.watchers.append(self._changed)
        shell.attach(editing)

        on_action("deck-play", self._play, destroys=True)
        on_action("deck-assign", self._make_assignment, destroys=True)
        on_action("deck-link", lambda: sharing.open(self._deck(), editing.key))
        offer_feature("tapis.web.decks.editor.illustrator", editing, "deck-illustrate")
        on_action("deck-lesson", lambda: self._go_to(handout.lesson_page))
        on_action("deck-results", lambda: self._go_to(handout.results_page))
        on_action("deck-save", lambda: deck_export.save_file(self._deck(fewest=1)))
        on_action("deck-export", lambda: deck_export.save_list(self._deck(fewest=1)))
        on_action("deck-print", lambda: self._printer.print(self._deck(fewest=1)))
        listen(find("#deck-name"), "input", self._rename)
        listen(self._list, "input", lambda _: self._type())
        listen(find("#deck-file"), "change", lambda event: self._open_files(chosen_files(event)))
        listen(window, "beforeprint", lambda _: self._before_print())
        listen(self._dialog, "keydown", self._print_key)
        listen(self._dialog, "close", lambda _: self._printer.clear())
        run(picture_store.sweep)

    def open(self) -> None:
        self._chooser.look_for_deck_in_play()
        self._draw()
        shell.open_dialog("#decks")
        # On a touch screen, the keyboard would hide half of the dialog.
        if self._editing.draft.is_blank and window.matchMedia("(pointer: fine)").matches:
            self._list.focus()

    def _changed(self) -> None:
        self._printer.clear()
        self._status.say(None)
        if self._pause.running:
            self._draw_fields()
        elif self._dialog.open:
            self._draw()

    def _draw(self) -> None:
        self._pause.cancel()
        self._draw_fields()
        run(self._languages.draw)
        run(self._draw_once_loaded)

    def _draw_fields(self) -> None:
        draft = self._editing.draft
        view("#decks").mark("data-blank", draft.is_blank)
        show(find("#deck-name"), draft.name, LONGEST_NAME)
        if whole(self._list.value) != draft.text:
            self._list.value = draft.text
        self._chooser.draw()

    def _draw_cards(self) -> None:
        self._gallery.draw()
        self._preview.draw(self._session.next_settings.pairs if self._session else MOST_PAIRS)
        self._status.draw()

    async def _draw_once_loaded(self) -> None:
        try:
            await open_deck.load_reader(self._editing.draft.text)
            if self._editing.draft.seen is None:  # Reading, saving and drawing: a task for each.
                self._editing.draft.settled()
                await asyncio.sleep(0)
                self._editing.settle()
                await asyncio.sleep(0)
        finally:
            self._draw_cards()
        if unseen := [key for key in self._editing.draft.media if not picture_store.seen(key)]:
            await picture_store.find_pictures(unseen)
            self._draw_cards()

    def _deck(self, fewest: int = FEWEST_PAIRS) -> Deck:
        deck = self._editing.draft.deck()
        if len(deck.pairs) < fewest:
            raise Refused(Problem.TOO_FEW_PAIRS)
        return deck._replace(name=self._editing.name)

    def _kept_key(self) -> str | None:
        editing = self._editing
        return editing.key if editing.is_kept and editing.key in editing.library else None

    def _go_to(self, page: Callable[[str, str | None], str]) -> None:
        deck, key = self._deck(), self._kept_key()
        window.location.assign(page("" if key else links.fragment_of(deck), key))

    async def _make_assignment(self) -> None:
        if self._assign:
            await self._assign(self._deck())
        else:
            self._go_to(handout.assigning_page)

    async def _play(self) -> None:
        assert self._session
        await self._session.play_deck(self._deck(), self._editing.key)
        self._dialog.close()
        find('#tapis [tabindex="0"]').focus()

    def _rename(self, event: Event) -> None:
        self._editing.change(self._editing.draft._replace(name=typed(event.target, LONGEST_NAME)))

    def _type(self) -> None:
        draft, text = self._editing.draft, whole(self._list.value)
        if len(text) > LONG_LIST:
            self._pause.start(TYPING_PAUSE_MS if len(draft.text) > LONG_LIST else 0, self._draw)
        self._editing.change(draft.with_text(text))

    async def _open_files(self, files: list[Element]) -> None:
        """A refused file stops no other, and its notice goes when the next files come."""
        while self._refusals:
            messages.withdraw(self._refusals.pop())
        for file in files:
            try:
                await file_import.open_file(file, self._editing, self._status)
            except Refusal as refusal:
                named = ABOUT_FILE.filled(name=file.name[:60], why=refusal.reason)
                self._refusals.append(named if len(files) > 1 else refusal.reason)
                messages.notify(self._refusals[-1])

    async def _receive(self, files: list[Element]) -> None:
        media = [f for f in files if f.type.startswith("image/") or media_import.is_sound(f)]
        try:
            await self._open_files([file for file in files if file not in media])
        finally:
            await self._gallery.add(media)

    async def _print_key(self, event: Event) -> None:
        if (event.ctrlKey or event.metaKey) and event.key == "p":
            event.preventDefault()
            await self._printer.print(self._deck(fewest=1))

    def _before_print(self) -> None:
        if find_all("#share[open] [data-qr]"):  # The code is on screen, so it is what is printed.
            self._printer.clear()
        elif self._dialog.open and not self._printer.is_ready:
            with suppress(Refusal):
                self._printer.prepare_at_once(self._deck(fewest=1))

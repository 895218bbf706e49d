"""What is pasted or dropped anywhere in the editor: a list, or files."""

from collections.abc import Callable, Coroutine

from pyscript import document

from tapis.decks.lists.decoding import LONGEST_LINE, MOST_LINES, as_list
from tapis.web.decks.editor.fields import whole
from tapis.web.dom import Element, find, find_all
from tapis.web.events import Event, listen

LONG_PASTE = 100_000


class Clipboard:
    def __init__(
        self,
        on_text: Callable[[], None],
        on_files: Callable[[list[Element]], Coroutine[None, None, None]],
    ) -> None:
        self._on_text, self._on_files = on_text, on_files
        self._list = find("#deck-text")
        listen(document, "dragover", self._welcome_files)
        listen(document, "drop", self._drop)
        listen(document, "paste", self._paste)

    def _welcome_files(self, event: Event) -> None:
        if find("#decks").open and "Files" in list(event.dataTransfer.types):
            event.preventDefault()

    async def _drop(self, event: Event) -> None:
        if find("#decks").open and event.dataTransfer.files.length:
            event.preventDefault()
            await self._on_files(list(event.dataTransfer.files))
        elif event.target == self._list:
            self._put_text(event, event.dataTransfer.getData("text/plain"))

    async def _paste(self, event: Event) -> None:
        if [dialog.id for dialog in find_all("dialog[open]")][-1:] != ["decks"]:
            return
        clipboard = event.clipboardData
        text = clipboard.getData("text/plain")
        # Cells copied from a spreadsheet come with a picture of themselves.
        if clipboard.files.length and not (text and clipboard.getData("text/html")):
            event.preventDefault()
            await self._on_files(list(clipboard.files))
        elif text and not event.target.closest("input[type=text]"):
            self._put_text(event, text)

    def _put_text(self, event: Event, text: str) -> None:
        field, in_field = self._list, event.target == self._list
        longest = max(map(len, [*text.splitlines(), ""]))
        is_light = len(text) < LONG_PASTE and text.count("\n") < MOST_LINES
        if in_field and is_light and longest <= LONGEST_LINE:
            return  # The browser's own paste, which it can undo.
        event.preventDefault()
        text = as_list(whole(text))
        if in_field:
            field.setRangeText(text, field.selectionStart, field.selectionEnd, "end")
        else:
            field.value = "\n".join(filter(None, [field.value.rstrip(), text]))
        self._on_text()

"""A deck on paper: sheets of cards to cut out."""

import asyncio
from collections.abc import Iterator

from pyscript import document, window

from tapis.decks.deck import Deck, Face, Pair
from tapis.decks.lettering import letter
from tapis.texts import Text
from tapis.web.decks import drawing, picture_store
from tapis.web.decks.editor.status import Status
from tapis.web.dom import find_all
from tapis.web.events import next_event
from tapis.web.view import View, view

PAIRS_A_SHEET = 10
WHOLE_DOWN_TO = 12  # Paper is sharper than a phone, so a word stays whole in smaller letters.
SHEET = Text("Page {n} sur {total}", "Page {n} of {total}")


class Printer:
    def __init__(self, status: Status) -> None:
        self._status = status
        self._job = 0  # A job stops if it is replaced.
        self.is_ready = False

    def clear(self) -> None:
        """Not done straight after printing: a phone may still be reading the sheets by then."""
        self._job += 1
        self._set_ready(False)
        view("#deck-sheets").fill("deck-sheet", 0)

    async def print(self, deck: Deck) -> None:
        self.clear()
        job = self._job
        try:
            await picture_store.find_pictures(deck.pictures)
            for label in _draw_sheets(deck):
                self._status.say(label)
                await asyncio.sleep(0)  # A hundred sheets must not freeze the page.
                if job != self._job:
                    return
            for card in find_all("#deck-sheets img[src]"):
                if not card.complete:
                    await next_event(card, "load", "error")
        finally:
            self._status.say(None)
        if job == self._job:
            self._set_ready(True)
            window.print()

    def prepare_at_once(self, deck: Deck) -> None:
        """For the browser's own Print, which waits for nothing."""
        self.clear()
        list(_draw_sheets(deck))
        self._set_ready(True)

    def _set_ready(self, ready: bool) -> None:
        self.is_ready = ready
        document.body.classList.toggle("printing", ready)


def _draw_sheets(deck: Deck) -> Iterator[Text]:
    """One at a time, each followed by its label."""
    starts = range(0, len(deck.pairs), PAIRS_A_SHEET)
    for number, start in enumerate(starts, start=1):
        label = SHEET.filled(n=number, total=len(starts))
        sheet = view("#deck-sheets").fill("deck-sheet", number)[-1]
        sheet.part("b").write(deck.name)
        sheet.part("span").write(label())
        _draw_cards(sheet.part("div"), deck.pairs[start : start + PAIRS_A_SHEET])
        yield label


def _text_of(face: Face) -> str:
    return face.caption or "♪" * bool(face.sound) or "?"


def _draw_cards(grid: View, pairs: tuple[Pair, ...]) -> None:
    faces = [face for pair in pairs for face in pair]
    pictures = [picture_store.thumbnail(face.picture) for face in faces]
    texts = ["" if shown else _text_of(face) for face, shown in zip(faces, pictures, strict=True)]
    letterings = letter(texts, drawing.width_of, 1, WHOLE_DOWN_TO)
    for index, card in enumerate(grid.fill("deck-sheet-card", len(faces))):
        if pictures[index]:
            card.part("img").mark("src", pictures[index])
            card.mark("data-caption", faces[index].text if faces[index].is_written else None)
        elif faces[index].emoji:
            card.write(faces[index].emoji)
            card.mark("style", "--size: 0.5")
            card.mark("data-caption", faces[index].text if faces[index].is_written else None)
        else:
            card.write("\n".join(letterings[index].lines))
            card.mark("style", f"--size: {letterings[index].size:.4f}")
            card.mark("data-second", index % 2 == 1 and faces[index] != faces[index - 1])

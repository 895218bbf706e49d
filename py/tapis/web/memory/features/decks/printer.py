"""A deck on paper: sheets of cards to cut out."""

import asyncio

from pyscript import document, window

from tapis.memory.deck import Deck, Pair
from tapis.texts import Text
from tapis.web.dom import Element, clone, find, find_all
from tapis.web.events import next_event
from tapis.web.memory.features.decks import drawing, picture_store
from tapis.web.memory.features.decks.status import Status
from tapis.web.view import View

PAIRS_A_SHEET = 10
SHEET = Text("Page {n} sur {total}", "Page {n} of {total}")


class Printer:
    def __init__(self, status: Status) -> None:
        self._status = status
        self._sheets: list[Element] = []  # Each job has its own, and stops if it is replaced.

    def clear(self) -> None:
        """Not done straight after printing: a phone may still be reading the sheets by then."""
        self._sheets = []
        self._status.say(None)
        document.body.classList.remove("printing")
        find("#deck-sheets").replaceChildren()

    async def print(self, deck: Deck) -> None:
        sheets = self._sheets = []
        pictures = await picture_store.find_pictures(deck.pictures)
        starts = range(0, len(deck.pairs), PAIRS_A_SHEET)
        for number, start in enumerate(starts, start=1):
            label = SHEET.filled(n=number, total=len(starts))
            self._status.say(label)
            sheet = _sheet(deck.pairs[start : start + PAIRS_A_SHEET], pictures)
            View(find("b", sheet)).write(deck.name)
            View(find("span", sheet)).write(label())
            sheets.append(sheet)
            for card in find_all("img", sheet):
                if not card.complete:
                    await next_event(card, "load", "error")
            await asyncio.sleep(0)  # A hundred sheets must not freeze the page.
            if sheets is not self._sheets:
                return
        self._status.say(None)
        find("#deck-sheets").replaceChildren(*sheets)
        document.body.classList.add("printing")
        window.print()


def _sheet(pairs: tuple[Pair, ...], pictures: dict[str, str]) -> Element:
    sheet = clone("deck-sheet")
    for face in (face for pair in pairs for face in pair):
        if face.picture in pictures:
            card = clone("deck-sheet-card")
            card.src, card.alt = pictures[face.picture], face.text
        else:  # In the page itself: two thousand SVG pictures would be as many documents.
            card = drawing.text_card(face.text, background="none")
        sheet.lastElementChild.append(card)
    return sheet

"""The `#tapis` table. It knows no rules: it shows cards, and reports the one that is pressed."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from pyscript import document, window

from tapis.memory.grid import columns_for, neighbour
from tapis.memory.rules import FACE_DOWN, FACE_UP, REMOVED
from tapis.texts import Text
from tapis.web.cards.faces import show
from tapis.web.dom import find_all
from tapis.web.events import Event, is_second_tap, listen
from tapis.web.view import View, view

UPRIGHT = "(max-aspect-ratio: 5 / 6)"  # As in memory.css, which lays the table out before Python.
BACK = "images/fondcarte.png"

PLACE = Text("Ligne {row}, colonne {column}", "Row {row}, column {column}")
NAMES = {
    FACE_DOWN: Text("{place} : face cachée", "{place}: face down"),
    FACE_UP: Text("{place} : {name}", "{place}: {name}"),
    REMOVED: Text("{place} : {name}, paire trouvée", "{place}: {name}, pair found"),
}


class Card(NamedTuple):
    """What a card shows. One that is face down has no picture or name to give away."""

    state: int = FACE_DOWN
    picture: str = BACK
    name: str = ""


class Board:
    def __init__(self, on_press: Callable[[int], None]) -> None:
        self._on_press = on_press
        self._table = view("#tapis")
        self._images: list[View] = []
        self._cards: list[Card] = []
        self._shape = 1.0
        self._columns = 1
        self._tab_stop = 0
        self._last_clicked = -1
        for kind, handler in (
            ("click", self._click),
            ("keydown", self._key),
            ("focusin", self._move_tab_stop),
        ):
            listen(self._table.element, kind, partial(self._on_card, handler))
        listen(window, "resize", lambda _: self._arrange())

    def take_early_press(self) -> int | None:
        """The card that was pressed while Python was starting."""
        for image in find_all("#tapis [data-pressed]"):
            image.removeAttribute("data-pressed")
            self._tab_stop = find_all("#tapis img").index(image)
            return self._tab_stop
        return None

    def draw(self, cards: list[Card], shape: float = 1.0) -> None:
        """`shape` is a card's width over its height."""
        same_layout = (len(cards), shape) == (len(self._cards), self._shape)
        self._cards, self._shape = cards, shape
        if not same_layout:
            self._arrange()
            return
        tab_stop = self._tab_stop if any(card.state != REMOVED for card in cards) else None
        for number, (image, card) in enumerate(zip(self._images, cards, strict=True)):
            show(image, card.picture)
            image.mark("data-etat", card.state)
            image.mark("alt", self.describe(number))
            image.mark("aria-disabled", "true" if card.state == REMOVED else None)
            image.mark("tabindex", 0 if number == tab_stop else -1)

    def describe(self, number: int) -> str:
        card = self._cards[number]
        return _describe(card.state, card.name, *divmod(number, self._columns), Text.language)

    def focus(self) -> None:
        self._images[self._tab_stop].element.focus()

    def _arrange(self) -> None:
        room, count = self._table.element.parentElement, len(self._cards)
        if not count:
            return
        had_focus = self._table.element.contains(document.activeElement)
        width, upright = room.clientWidth / self._shape, window.matchMedia(UPRIGHT).matches
        columns = columns_for(count // 2, width, room.clientHeight, upright, self._shape > 1)
        rows = self._table.part("tbody").fill("row", ceil(count / columns))
        self._images = [
            cell.part("img")
            for number, row in enumerate(rows)
            for cell in row.fill("cell", min(columns, count - number * columns))
        ]
        self._table.mark(
            "style", f"--columns: {columns}; --rows: {len(rows)}; --shape: {self._shape}"
        )
        self._table.mark("data-playing-cards", self._shape < 1)
        self._columns, self._tab_stop = columns, min(self._tab_stop, count - 1)
        self.draw(self._cards, self._shape)
        if had_focus:
            self.focus()

    def _on_card(self, handler: Callable[[int, Event], None], event: Event) -> None:
        if self._images and event.target.localName == "img":
            cell = event.target.parentElement
            handler(cell.parentElement.rowIndex * self._columns + cell.cellIndex, event)

    def _move_tab_stop(self, number: int, _: Event) -> None:
        self._images[self._tab_stop].mark("tabindex", -1)
        self._images[number].mark("tabindex", 0)
        self._tab_stop = number

    def _click(self, number: int, event: Event) -> None:
        if is_second_tap(event, destroys=False):  # Of a button that was over this card.
            return
        # The second half of a double click must not end the pause that the first half began.
        doubled = event.detail > 1 and number == self._last_clicked
        self._last_clicked = number
        if not (doubled and self._cards[number].state == FACE_UP):
            self._on_press(number)

    def _key(self, number: int, event: Event) -> None:
        if event.altKey or event.metaKey:
            return
        if event.key in ("Enter", " "):
            event.preventDefault()
            if not event.repeat:
                self._on_press(number)
        elif event.key.startswith("Arrow") or event.key in ("Home", "End"):
            event.preventDefault()
            target = neighbour(number, event.key, len(self._cards), self._columns, event.ctrlKey)
            self._images[target].element.focus()


@lru_cache(maxsize=512)
def _describe(state: int, name: str, row: int, column: int, _language: str) -> str:
    return NAMES[state](place=PLACE(row=row + 1, column=column + 1), name=name)

"""The `#tapis` table. It knows no rules: it shows cards, and reports the one that is pressed."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from pyscript import document, window

from tapis.memory.grid import columns_for, neighbour
from tapis.memory.rules import FACE_DOWN, FACE_UP, REMOVED
from tapis.texts import Text
from tapis.web import pictures
from tapis.web.dom import Element, find_all
from tapis.web.events import Event, callback, is_second_tap, listen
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
        self._clicks: list[Element] = []  # One handler for each card number, kept between games.
        listen(self._table.element, "keydown", self._key)
        listen(self._table.element, "focusin", self._move_tab_stop)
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
            image.mark("src", card.picture)
            image.mark("srcset", pictures.in_language(card.picture))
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
        self._bind_cards()
        self._table.mark(
            "style", f"--columns: {columns}; --rows: {len(rows)}; --shape: {self._shape}"
        )
        self._table.mark("data-playing-cards", self._shape < 1)
        self._columns, self._tab_stop = columns, min(self._tab_stop, count - 1)
        self.draw(self._cards, self._shape)
        if had_focus:
            self.focus()

    def _bind_cards(self) -> None:
        """As in the original exercise, each <img> has a handler that knows its number."""
        for number, image in enumerate(self._images):
            if number == len(self._clicks):
                self._clicks.append(callback(partial(self._click, number)))
            image.element.onclick = self._clicks[number]

    def _number_of(self, image: Element) -> int:
        cell = image.parentElement
        return int(cell.parentElement.rowIndex * self._columns + cell.cellIndex)

    def _move_tab_stop(self, event: Event) -> None:
        if self._images and event.target.localName == "img":
            self._images[self._tab_stop].mark("tabindex", -1)
            self._tab_stop = self._number_of(event.target)
            self._images[self._tab_stop].mark("tabindex", 0)

    def _click(self, number: int, event: Event) -> None:
        if is_second_tap(event, destroys=False):  # Of a button that was over this card.
            return
        # The second half of a double click must not end the pause that the first half began.
        doubled = event.detail > 1 and number == self._last_clicked
        self._last_clicked = number
        if not (doubled and self._cards[number].state == FACE_UP):
            self._on_press(number)

    def _key(self, event: Event) -> None:
        if event.altKey or event.metaKey or not self._images or event.target.localName != "img":
            return
        number = self._number_of(event.target)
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

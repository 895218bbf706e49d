"""The `#tapis` table. It knows no rules: it shows cards, and reports the one that is pressed."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from pyscript import document, window

from tapis.memory.grid import columns_for, neighbour
from tapis.memory.rules import FACE_DOWN, FACE_UP, REMOVED
from tapis.texts import Text
from tapis.web.dom import Element, clone, find, find_all, mark
from tapis.web.events import Event, listen

BACK = "images/fondcarte.png"
PLAYING_CARD_SHAPE = 5 / 7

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
        self._table = find("#tapis")
        self._images: list[Element] = []  # Kept from game to game, with their handlers.
        for image in find_all("img", self._table):
            self._adopt(image)
        self._cards = [Card()] * len(self._images)
        self._drawn: dict[int, tuple[Card, str]] = {}
        self._columns = len(find_all("tr:first-child img", self._table))
        self._shape = 1.0
        self._tab_stop = 0
        self._last_clicked = -1
        listen(window, "resize", lambda _: self._arrange(self._cards))

    def lay(self, count: int, playing_cards: bool) -> None:
        """Make room for a new game."""
        self._shape = PLAYING_CARD_SHAPE if playing_cards else 1.0
        self._table.style.setProperty("--shape", self._shape)
        while len(self._images) < count:
            self._adopt(find("img", clone("cell")))
        self._arrange([Card()] * count)

    def draw(self, cards: list[Card]) -> None:
        self._cards = cards
        for number, card in enumerate(cards):
            if self._drawn.get(number) != (card, Text.language):
                self._drawn[number] = (card, Text.language)
                image = self._images[number]
                mark(image, "src", card.picture)
                mark(image, "data-etat", card.state)
                mark(image, "alt", self.describe(number))
                mark(image, "aria-disabled", "true" if card.state == REMOVED else None)

    def describe(self, number: int) -> str:
        row, column = divmod(number, self._columns)
        card = self._cards[number]
        return NAMES[card.state](place=PLACE(row=row + 1, column=column + 1), name=card.name)

    def focus(self) -> None:
        self._images[self._tab_stop].focus()

    def _adopt(self, image: Element) -> None:
        number = len(self._images)
        self._images.append(image)
        listen(image, "click", partial(self._click, number))
        listen(image, "keydown", partial(self._key, number))
        listen(image, "focus", lambda _: self._move_tab_stop(number))

    def _arrange(self, cards: list[Card]) -> None:
        room, count = self._table.parentElement, len(cards)
        columns = columns_for(count // 2, room.clientWidth / self._shape, room.clientHeight)
        if (columns, count) != (self._columns, len(self._cards)):
            had_focus = self._table.contains(document.activeElement)
            rows = [clone("row") for _ in range(ceil(count / columns))]
            for number, image in enumerate(self._images[:count]):
                rows[number // columns].append(image.parentElement)
            find("tbody", self._table).replaceChildren(*rows)
            self._table.style.setProperty("--columns", columns)
            self._table.style.setProperty("--rows", len(rows))
            self._columns = columns
            self._drawn.clear()
            self._move_tab_stop(min(self._tab_stop, count - 1))
            if had_focus:
                self.focus()
        self.draw(cards)

    def _move_tab_stop(self, number: int) -> None:
        self._images[self._tab_stop].tabIndex = -1
        self._images[number].tabIndex = 0
        self._tab_stop = number

    def _click(self, number: int, event: Event) -> None:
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
            self._images[target].focus()

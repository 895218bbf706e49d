"""The editor's pairs with a picture: each one's name, and the text or picture that goes with it."""

from functools import partial

from tapis.memory.deck import LONGEST_FACE, Face, Pair
from tapis.memory.decks.drafts import has_two_pictures, renamed
from tapis.texts import Text
from tapis.web.dom import Element, find, find_all
from tapis.web.events import Event, listen, on_action
from tapis.web.memory.features.decks import drawing, file_import
from tapis.web.memory.features.decks.fields import chosen_files, show, typed
from tapis.web.memory.features.decks.open_deck import OpenDeck
from tapis.web.memory.features.decks.refusals import explained
from tapis.web.memory.features.decks.status import Status
from tapis.web.view import View, view

GOES_WITH = Text("Va avec", "Goes with")
SECOND_NAME = Text("Nom de la seconde image", "Name of the second picture")
CHOOSE = Text("Associer une autre image à « {name} »", "Pair “{name}” with another picture")
UNPAIR = Text("Séparer les deux images de « {name} »", "Part the two pictures of “{name}”")
REMOVE = Text("Supprimer « {name} »", "Delete “{name}”")


class Gallery:
    def __init__(self, open_deck: OpenDeck, status: Status) -> None:
        self._open, self._status = open_deck, status
        self._waiting: Pair | None = None  # The pair for which a second picture is being chosen.
        listen(find("#deck-pictures"), "change", lambda event: self.add(chosen_files(event)))
        listen(find("#deck-second"), "change", lambda event: self._add_second(chosen_files(event)))
        listen(find("#deck-gallery ul"), "input", self._rename)
        listen(find("#deck-gallery ul"), "click", self._press)
        on_action("deck-names", self._pair_with_names)

    async def add(self, files: list[Element]) -> None:
        if files and (faces := await self._read(files)):
            self._put(len(self._open.draft.pictures), *((face, face) for face in faces))
            find("#deck-gallery li:last-child").scrollIntoView(block="nearest")

    async def draw(self) -> None:
        pairs = self._open.draft.pictures
        view("#deck-gallery").mark("hidden", not pairs)
        twins = any(one == other for one, other in pairs)
        view("[data-action=deck-names]").mark("aria-disabled", None if twins else "true")
        items = view("#deck-gallery ul").fill("deck-picture", len(pairs))
        for index, (item, pair) in enumerate(zip(items, pairs, strict=True)):
            _draw_fields(item, index, pair)
        shown = [(i, side) for i, pair in enumerate(pairs) for side in (0, 1) if pair[side].picture]
        urls = await drawing.picture_urls([pairs[index][side] for index, side in shown])
        if pairs == self._open.draft.pictures:  # Not changed again meanwhile.
            for (index, side), url in zip(shown, urls, strict=True):
                items[index].part("button img" if side else "img").mark("src", url)

    async def _read(self, files: list[Element]) -> list[Face]:
        try:
            return await file_import.read_pictures(files, self._open.draft, self._status.say)
        finally:
            self._status.say(None)

    async def _add_second(self, files: list[Element]) -> None:
        pair = self._waiting
        for face in await self._read(files):
            if pair and pair in self._open.draft.pictures:
                self._put(self._open.draft.pictures.index(pair), (pair[0], face))

    def _rename(self, event: Event) -> None:
        index, side = _index_of(event.target), int(event.target.name)
        pair, text = self._open.draft.pictures[index], typed(event.target, LONGEST_FACE)
        if not text and (side == 0 or has_two_pictures(pair)):
            text = f"image {2 * index + side + 1}"  # A screen reader needs some name.
        self._put(index, renamed(pair, side, text))

    async def _press(self, event: Event) -> None:
        if not (button := event.target.closest("button")):
            return
        index = _index_of(button)
        one, other = pair = self._open.draft.pictures[index]
        if button.name == "remove":
            restore = partial(self._restore, self._open.key, index, pair)
            self._put(index)
            await self._status.offer_undo(one.text, (pair,), restore)
        elif has_two_pictures(pair):
            self._put(index, (one, one), (other, other))
        else:
            self._waiting = pair
            find("#deck-second").click()

    def _put(self, index: int, *pairs: Pair, replacing: int = 1) -> None:
        with explained():
            self._open.change(self._open.draft.with_pictures(index, *pairs, replacing=replacing))

    def _restore(self, key: str, index: int, pair: Pair) -> None:
        self._open.open(key)
        self._put(index, pair, replacing=0)

    def _pair_with_names(self) -> None:
        draft = self._open.draft
        pairs = tuple((a, Face(a.text or "?") if a == b else b) for a, b in draft.pictures)
        self._open.change(draft._replace(pictures=pairs))


def _index_of(element: Element) -> int:
    return int(element.closest("li").dataset.index)


def _draw_fields(item: View, index: int, pair: Pair) -> None:
    one, other = pair
    two = has_two_pictures(pair)
    item.mark("data-index", index)
    item.mark("data-two", two)
    texts = (one.text, "" if other.picture == one.picture else other.text)
    for field, text in zip(find_all("input", item.element), texts, strict=True):
        show(field, text, LONGEST_FACE)
    item.part("label:last-child span").write((SECOND_NAME if two else GOES_WITH)())
    item.part("[name=second]").mark("title", (UNPAIR if two else CHOOSE)(name=one.text))
    item.part("[name=remove]").mark("title", REMOVE(name=one.text))

"""The editor's pairs with a picture: each one's name, and the text or picture that goes with it."""

from functools import partial

from tapis.memory.deck import LONGEST_FACE, Face, Pair
from tapis.memory.decks.drafts import has_two_pictures, renamed
from tapis.texts import Text
from tapis.web.dom import Element, fill, find, find_all, mark, write
from tapis.web.events import Event, listen, on_action
from tapis.web.memory.decks import drawing, intake
from tapis.web.memory.decks.desk import Desk
from tapis.web.memory.decks.fields import chosen_files, show, typed
from tapis.web.memory.decks.refusals import explained
from tapis.web.memory.decks.status import Status

GOES_WITH = Text("Va avec", "Goes with")
SECOND_NAME = Text("Nom de la seconde image", "Name of the second picture")
CHOOSE = Text("Associer une autre image à « {name} »", "Pair “{name}” with another picture")
UNPAIR = Text("Séparer les deux images de « {name} »", "Part the two pictures of “{name}”")
REMOVE = Text("Supprimer « {name} »", "Delete “{name}”")


class Gallery:
    def __init__(self, desk: Desk, status: Status) -> None:
        self._desk, self._status = desk, status
        self._drawn: list[tuple[Pair, str]] = []
        self._waiting: Pair | None = None  # The pair for which a second picture is being chosen.
        listen(find("#deck-pictures"), "change", lambda event: self.add(chosen_files(event)))
        listen(find("#deck-second"), "change", lambda event: self._add_second(chosen_files(event)))
        listen(find("#deck-gallery ul"), "input", self._rename)
        listen(find("#deck-gallery ul"), "click", self._press)
        on_action("deck-names", self._pair_with_names)

    async def add(self, files: list[Element]) -> None:
        if files and (faces := await self._read(files)):
            self._put(len(self._desk.draft.pictures), *((face, face) for face in faces))
            find("#deck-gallery li:last-child").scrollIntoView(block="nearest")

    async def draw(self) -> None:
        pairs = self._desk.draft.pictures
        mark(find("#deck-gallery"), "hidden", not pairs)
        twins = any(one == other for one, other in pairs)
        mark(find("[data-action=deck-names]"), "aria-disabled", None if twins else "true")
        items = fill(find("#deck-gallery ul"), "deck-picture", len(pairs))
        wanted = [(pair, Text.language) for pair in pairs]
        changed = [i for i in range(len(pairs)) if self._drawn[i : i + 1] != [wanted[i]]]
        self._drawn = wanted
        for index in changed:
            _draw_fields(items[index], index, pairs[index])
        shown = [(i, side) for i in changed for side in (0, 1) if pairs[i][side].picture]
        urls = await drawing.picture_urls([pairs[index][side] for index, side in shown])
        for (index, side), url in zip(shown, urls, strict=True):
            if self._drawn[index : index + 1] == [wanted[index]]:  # Not changed again meanwhile.
                mark(find_all("img", items[index])[side], "src", url)

    async def _read(self, files: list[Element]) -> list[Face]:
        try:
            return await intake.read_pictures(files, self._desk.draft, self._status.say)
        finally:
            self._status.say(None)

    async def _add_second(self, files: list[Element]) -> None:
        pair = self._waiting
        for face in await self._read(files):
            if pair and pair in self._desk.draft.pictures:
                self._put(self._desk.draft.pictures.index(pair), (pair[0], face))

    def _rename(self, event: Event) -> None:
        index, side = _index_of(event.target), int(event.target.name)
        pair, text = self._desk.draft.pictures[index], typed(event.target, LONGEST_FACE)
        if not text and (side == 0 or has_two_pictures(pair)):
            text = f"image {2 * index + side + 1}"  # A screen reader needs some name.
        self._put(index, renamed(pair, side, text))

    async def _press(self, event: Event) -> None:
        if not (button := event.target.closest("button")):
            return
        index = _index_of(button)
        one, other = pair = self._desk.draft.pictures[index]
        if button.name == "remove":
            restore = partial(self._restore, self._desk.key, index, pair)
            self._put(index)
            await self._status.offer_undo(one.text, (pair,), restore)
        elif has_two_pictures(pair):
            self._put(index, (one, one), (other, other))
        else:
            self._waiting = pair
            find("#deck-second").click()

    def _put(self, index: int, *pairs: Pair, replacing: int = 1) -> None:
        with explained():
            self._desk.change(self._desk.draft.with_pictures(index, *pairs, replacing=replacing))

    def _restore(self, key: str, index: int, pair: Pair) -> None:
        self._desk.open(key)
        self._put(index, pair, replacing=0)

    def _pair_with_names(self) -> None:
        draft = self._desk.draft
        pairs = tuple((a, Face(a.text or "?") if a == b else b) for a, b in draft.pictures)
        self._desk.change(draft._replace(pictures=pairs))


def _index_of(element: Element) -> int:
    return int(element.closest("li").dataset.index)


def _draw_fields(item: Element, index: int, pair: Pair) -> None:
    one, other = pair
    two = has_two_pictures(pair)
    mark(item, "data-index", index)
    mark(item, "data-two", two)
    texts = (one.text, "" if other.picture == one.picture else other.text)
    for field, text in zip(find_all("input", item), texts, strict=True):
        show(field, text, LONGEST_FACE)
    write(find_all("label span", item)[1], (SECOND_NAME if two else GOES_WITH)())
    find("[name=second]", item).title = (UNPAIR if two else CHOOSE)(name=one.text)
    find("[name=remove]", item).title = REMOVE(name=one.text)

"""The editor's pairs with a picture or a sound: each one's name, and what goes with it."""

from collections.abc import Callable

from tapis.decks.deck import LONGEST_FACE, Face, Pair
from tapis.decks.drafts import Draft, has_two_pictures, renamed
from tapis.decks.editing import Editing
from tapis.texts import Text
from tapis.web.decks import picture_store, speech
from tapis.web.decks.editor import media_import
from tapis.web.decks.editor.cropper import Cropper
from tapis.web.decks.editor.fields import show, typed
from tapis.web.decks.editor.status import Status
from tapis.web.decks.slow_list import SlowList
from tapis.web.dom import Element, find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.files import chosen_files
from tapis.web.view import View, view

PICTURE_NAME, SOUND_NAME = (
    Text("Nom de l'image", "Picture's name"),
    Text("Nom du son", "Sound's name"),
)
FILE_NAME = Text("Nom du fichier, caché en jeu", "File's name, hidden in play")
GOES_WITH = Text("Va avec", "Goes with")
CROP, LISTEN = (
    Text("Recadrer « {name} »", "Crop “{name}”"),
    Text("Écouter « {name} »", "Listen to “{name}”"),
)
CHOOSE = Text(
    "Associer une image ou un son à « {name} »", "Pair “{name}” with a picture or a sound"
)
UNPAIR = Text("Séparer la paire de « {name} »", "Part the pair of “{name}”")
REMOVE = Text("Supprimer « {name} »", "Delete “{name}”")


class Gallery:
    def __init__(self, editing: Editing, status: Status) -> None:
        self._editing, self._status = editing, status
        self._items = SlowList("#deck-gallery ul", "deck-picture", 15)
        self._cropper = Cropper(editing)
        self._waiting = Face("")  # The face for which a second picture or sound is being chosen.
        listen(find("#deck-pictures"), "change", lambda event: self.add(chosen_files(event)))
        listen(find("#deck-second"), "change", lambda event: self._add_second(chosen_files(event)))
        listen(find("#deck-gallery ul"), "input", self._rename)
        listen(find("#deck-gallery ul"), "click", self._press)
        on_action("deck-names", lambda: editing.change(editing.draft.paired_with_names()))

    async def add(self, files: list[Element]) -> None:
        def at_the_end(draft: Draft, face: Face) -> Draft:
            return draft.with_pictures(len(draft.pictures), (face, face))

        key, count = self._editing.key, len(self._editing.draft.pictures)
        await self._read(files, at_the_end)
        if key == self._editing.key and len(self._editing.draft.pictures) > count:
            find("[data-action=deck-names]").scrollIntoView(block="nearest")

    def draw(self) -> None:
        draft = self._editing.draft
        view("#deck-gallery").mark("hidden", not draft.pictures)
        can_pair = draft.paired_with_names() != draft
        view("[data-action=deck-names]").mark("aria-disabled", None if can_pair else "true")
        self._items.draw(draft.pictures, _draw_item)

    async def _add_second(self, files: list[Element]) -> None:
        first = self._waiting
        await self._read(files, lambda draft, face: draft.with_second(first, face))

    async def _read(self, files: list[Element], place: Callable[[Draft, Face], Draft]) -> None:
        """Each face goes into the deck that is on screen now, even if another is by then."""
        change = self._editing.hold()

        def take(face: Face) -> None:
            change(lambda draft: place(draft, face))

        try:
            await media_import.read_faces(files, self._editing.draft, take, self._status.say)
        finally:
            self._status.say(None)

    def _rename(self, event: Event) -> None:
        index, side = _index_of(event.target), int(event.target.name)
        pair, text = self._editing.draft.pictures[index], typed(event.target, LONGEST_FACE)
        if not text and (side == 0 or has_two_pictures(pair)):
            text = f"{'audio' if pair[side].sound else 'image'} {2 * index + side + 1}"
        self._put(index, renamed(pair, side, text))

    async def _press(self, event: Event) -> None:
        button = event.target.closest("button")
        if not button or is_second_tap(event, destroys=button.name in ("remove", "part")):
            return
        index = _index_of(button)
        pair = self._editing.draft.pictures[index]
        face = pair[button.name == "second"]
        if button.name == "remove":
            self._editing.delete_pair(index)
            find("[data-action=deck-undo]").focus()  # The button that was pressed may be gone.
        elif button.name == "part":
            button.previousElementSibling.control.focus()
            self._put(index, (pair[0], pair[0]), (pair[1], pair[1]))
        elif button.name == "second" and not has_two_pictures(pair):
            self._waiting = pair[0]
            find("#deck-second").click()
        elif face.sound:
            await speech.play(face.sound)
        else:
            await self._cropper.open(face)

    def _put(self, index: int, *pairs: Pair) -> None:
        self._editing.change(self._editing.draft.with_pictures(index, *pairs, replacing=1))


def _index_of(element: Element) -> int:
    return int(element.closest("li").dataset.index)


def _draw_item(item: View, index: int, pair: Pair) -> None:
    one = pair[0]
    two = has_two_pictures(pair)
    item.mark("data-index", index)
    item.mark("data-two", two)
    for side, (face, name) in enumerate(zip(pair, ("first", "second"), strict=True)):
        button, is_own = item.part(f"[name={name}]"), two or side == 0
        picture = picture_store.thumbnail(face.picture) if is_own else None
        button.part("img").mark("src", picture)
        icon = "plus" if not is_own else "sound" if face.sound else None if picture else "missing"
        button.mark("data-icon", icon)
        title = (
            (LISTEN if face.sound else CROP)(name=face.text) if is_own else CHOOSE(name=one.text)
        )
        button.mark("title", title)
        label = FILE_NAME if face.from_file else SOUND_NAME if face.sound else PICTURE_NAME
        item.part(f"[name={name}] + label span").write((label if is_own else GOES_WITH)())
        text = face.text if is_own or not face.media else ""
        show(item.part(f"[name='{side}']").element, text, LONGEST_FACE)
    item.part("[name=remove]").mark("title", REMOVE(name=one.text))
    item.part("[name=part]").mark("title", UNPAIR(name=one.text))

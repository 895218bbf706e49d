"""The dialog that crops a photo to its card: drag it, or use the three sliders."""

from tapis.decks.crop import Crop
from tapis.decks.deck import Face
from tapis.decks.editing import Editing
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import shell
from tapis.web.decks import picture_store
from tapis.web.decks.editor import photos
from tapis.web.dom import Element, find, read_form, write_form
from tapis.web.events import Event, listen, on_action
from tapis.web.view import view

GONE = Text(
    "Cette image n'est plus dans ce navigateur : ajoutez-la de nouveau.",
    "This picture is no longer in this browser: add it again.",
)


class Cropper:
    def __init__(self, editing: Editing) -> None:
        self._editing, self._dialog = editing, find("#deck-crop")
        self._canvas = find("canvas", self._dialog)
        self._face, self._crop = Face(""), Crop(1, 1)
        self._image: Element = None
        self._held: tuple[float, float] | None = None
        listen(self._dialog, "input", lambda _: self._slide())
        listen(self._canvas, "pointerdown", self._grab)
        listen(self._canvas, "pointermove", self._drag)
        on_action("deck-crop", self._apply)

    async def open(self, face: Face) -> None:
        """From the photo itself while this page still has it, and later from its card."""
        if file := photos.originals.get(face.picture):
            self._image = await photos.image_of_file(file)
        elif card := picture_store.seen(face.picture):
            self._image = await photos.image_of(card)
        else:
            raise Refusal(GONE)
        self._face = face
        self._show(Crop(self._image.naturalWidth, self._image.naturalHeight).filling())
        shell.open_dialog("#deck-crop")

    def _show(self, crop: Crop) -> None:
        self._crop = crop
        write_form(self._dialog, {"zoom": crop.zoom, "x": crop.x, "y": crop.y})
        for name, length in (("x", crop.box().width), ("y", crop.box().height)):
            view(f"#deck-crop [name={name}]").mark("disabled", length < 1.001)
        photos.paint(self._canvas, self._image, crop)

    def _slide(self) -> None:
        zoom, x, y = (float(read_form(self._dialog)[name]) for name in ("zoom", "x", "y"))
        self._show(self._crop._replace(zoom=zoom, x=x, y=y))

    def _grab(self, event: Event) -> None:
        self._canvas.setPointerCapture(event.pointerId)
        self._held = event.clientX, event.clientY

    def _drag(self, event: Event) -> None:
        if self._held and self._canvas.hasPointerCapture(event.pointerId):
            (x, y), side = self._held, self._canvas.clientWidth
            self._held = event.clientX, event.clientY
            self._show(self._crop.dragged((self._held[0] - x) / side, (self._held[1] - y) / side))

    async def _apply(self) -> None:
        face, card = self._face, photos.address_of(self._canvas)
        key = picture_store.key_of(card)
        self._dialog.close()
        await picture_store.keep({key: card})
        if face.picture in photos.originals:
            photos.originals[key] = photos.originals[face.picture]
        if key != face.picture and face.picture in self._editing.draft.media:
            self._editing.crop(face.text, face.picture, key)

"""Makes a card of a picture: upright, whole, square and small, with none of its metadata."""

from hashlib import sha256

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.memory.deck import LONGEST_FACE, tidy
from tapis.texts import Text
from tapis.web.dom import Element
from tapis.web.events import Refusal, next_event
from tapis.web.memory.features.decks.drawing import CREAM
from tapis.web.memory.features.decks.fields import whole

SIDE = 512
QUALITY = 0.86
LARGEST_PICTURE = 25 * 2**20
MOST_PIXELS = 200_000_000

TOO_LARGE = Text("plus de 25 Mo", "over 25 MB")
TOO_MANY_PIXELS = Text("plus de 200 mégapixels", "over 200 megapixels")
UNREADABLE = Text("illisible : essayez en JPEG ou PNG", "unreadable: try JPEG or PNG")


async def card_of_file(file: Element) -> str:
    if file.size > LARGEST_PICTURE:
        raise Refusal(TOO_LARGE)
    url = window.URL.createObjectURL(file)
    try:
        return await card_of(url)
    finally:
        window.URL.revokeObjectURL(url)


async def card_of(url: str) -> str:
    """A `data:` address. One that is a card already comes back as it is, and loses no quality."""
    image = window.Image.new()
    image.src = url
    await next_event(image, "load", "error")  # The browser applies a photo's EXIF rotation.
    width, height = image.naturalWidth, image.naturalHeight
    if not (width and height):
        raise Refusal(UNREADABLE)
    if width * height > MOST_PIXELS:
        raise Refusal(TOO_MANY_PIXELS)
    if url.startswith("data:") and width == height == SIDE:
        return url

    canvas = document.createElement("canvas")
    canvas.width = canvas.height = SIDE
    brush = canvas.getContext("2d")
    brush.fillStyle, brush.imageSmoothingQuality = CREAM, "high"
    brush.fillRect(0, 0, SIDE, SIDE)
    scale = SIDE / max(width, height)
    width, height = width * scale, height * scale
    try:
        brush.drawImage(image, (SIDE - width) / 2, (SIDE - height) / 2, width, height)
        return str(canvas.toDataURL("image/jpeg", QUALITY))
    except JsException as error:
        raise Refusal(UNREADABLE) from error


def key_of(card: str) -> str:
    """Made from the content: one picture added twice looks the same, and none replaces another."""
    return sha256(card.encode()).hexdigest()[:32]


def name_of(file: Element) -> str:
    """A file's name without its ending, as a first name for a picture or a deck."""
    name = whole(file.name)
    return tidy((name.rpartition(".")[0] or name).replace("_", " "))[:LONGEST_FACE].strip()

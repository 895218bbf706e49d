"""Makes a card of a picture: upright, square and small, with none of its metadata."""

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.decks.crop import Crop
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web.decks.drawing import CREAM
from tapis.web.dom import Element
from tapis.web.events import next_event

SIDE = 512
QUALITY = 0.86
LARGEST_PICTURE = 25 * 2**20
MOST_PIXELS = 200_000_000

TOO_LARGE = Text("plus de 25 Mo", "over 25 MB")
TOO_MANY_PIXELS = Text("plus de 200 mégapixels", "over 200 megapixels")
UNREADABLE = Text("illisible : essayez en JPEG ou PNG", "unreadable: try JPEG or PNG")

originals: dict[str, Element] = {}  # The file behind each card that this page has made.


async def card_of_file(file: Element) -> str:
    return _whole_card(await image_of_file(file))


async def card_of(url: str) -> str:
    """A `data:` address. One that is a card already comes back as it is, and loses no quality."""
    image = await image_of(url)
    return url if image.naturalWidth == image.naturalHeight == SIDE else _whole_card(image)


async def image_of_file(file: Element) -> Element:
    if file.size > LARGEST_PICTURE:
        raise Refusal(TOO_LARGE)
    url = window.URL.createObjectURL(file)
    try:
        return await image_of(url)
    finally:
        window.URL.revokeObjectURL(url)


async def image_of(url: str) -> Element:
    image = window.Image.new()
    image.src = url
    await next_event(image, "load", "error")  # The browser applies a photo's EXIF rotation.
    if not (image.naturalWidth and image.naturalHeight):
        raise Refusal(UNREADABLE)
    if image.naturalWidth * image.naturalHeight > MOST_PIXELS:
        raise Refusal(TOO_MANY_PIXELS)
    return image


def paint(canvas: Element, image: Element, crop: Crop) -> None:
    canvas.width = canvas.height = SIDE
    brush = canvas.getContext("2d")
    brush.fillStyle, brush.imageSmoothingQuality = CREAM, "high"
    brush.fillRect(0, 0, SIDE, SIDE)
    brush.drawImage(image, *(length * SIDE for length in crop.box()))


def address_of(canvas: Element) -> str:
    return str(canvas.toDataURL("image/jpeg", QUALITY))


def _whole_card(image: Element) -> str:
    canvas = document.createElement("canvas")
    try:
        paint(canvas, image, Crop(image.naturalWidth, image.naturalHeight))
        return address_of(canvas)
    except JsException as error:
        raise Refusal(UNREADABLE) from error

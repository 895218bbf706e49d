"""Files in and out of the page."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from tapis.texts import Text
from tapis.web.dom import Element, find
from tapis.web.events import Refusal
from tapis.workshop.work import LARGEST_FILE, Refused

UNREADABLE = Text(
    "Impossible de lire « {name} ». Si c'est un dossier, choisissez les fichiers qu'il contient.",
    "“{name}” cannot be read. If it is a folder, choose the files inside it.",
)


@contextmanager
def explained() -> Iterator[None]:
    """Make a notice of what the workshop refuses."""
    try:
        yield
    except Refused as refusal:
        raise Refusal(refusal.reason) from refusal


async def read(file: Element) -> bytes:
    """Enough of a file to use it, or to know that it is too large."""
    try:
        content: bytes = (await file.slice(0, LARGEST_FILE + 1).arrayBuffer()).to_bytes()
    except JsException as error:
        raise Refusal(UNREADABLE.filled(name=file.name)) from error
    return content


def download(name: str, content: bytes, kind: str) -> None:
    link = find("#download")
    window.URL.revokeObjectURL(link.href)  # The one before, so that they do not pile up.
    blob = window.Blob.new(window.Array.of(to_js(content)), type=kind)
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()

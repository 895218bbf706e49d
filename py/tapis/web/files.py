"""Files in and out of the page."""

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from tapis.languages import unmarked
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web.dom import Element
from tapis.web.events import Event

UNREADABLE = Text(
    "Impossible de lire « {name} ». Si c'est un dossier, choisissez les fichiers qu'il contient.",
    "“{name}” cannot be read. If it is a folder, choose the files inside it.",
)

_link = document.createElement("a")


def chosen_files(event: Event) -> list[Element]:
    files = list(event.target.files)
    event.target.value = ""  # So that choosing the same file again is a change.
    return files


async def content_of(file: Element, most_bytes: int) -> bytes:
    try:
        content: bytes = (await file.slice(0, most_bytes).arrayBuffer()).to_bytes()
    except JsException as error:
        raise Refusal(UNREADABLE.filled(name=file.name[:60])) from error
    return content


def download(name: str, content: bytes, kind: str) -> None:
    window.URL.revokeObjectURL(_link.href)  # The one before, so that they do not pile up.
    blob = window.Blob.new(window.Array.of(to_js(content)), type=kind)
    _link.href, _link.download = window.URL.createObjectURL(blob), unmarked(name)
    _link.click()


def download_csv(name: str, text: str) -> None:
    download(name, f"\ufeff{text}".encode(), "text/csv")  # The mark tells Excel that it is UTF-8.

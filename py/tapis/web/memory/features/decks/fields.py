"""What the editor's fields hold, made fit to be saved."""

from pyodide.ffi import JsException

from tapis.memory.deck import LONGEST_FACE, tidy
from tapis.texts import Text
from tapis.web.dom import Element
from tapis.web.events import Event, Refusal

UNREADABLE = Text("Impossible de lire « {name} ».", "“{name}” could not be read.")


def whole(text: str) -> str:
    """A JavaScript text may hold half of an emoji, which cannot be stored."""
    return text.encode(errors="replace").decode()


def typed(field: Element, longest: int) -> str:
    return tidy(whole(field.value))[:longest].strip()


def show(field: Element, text: str, longest: int) -> None:
    """Write a field, but leave alone what is being typed in it, such as a last space."""
    held = typed(field, longest)
    if held != text and (held or not field.matches(":focus")):
        field.value = text


def chosen_files(event: Event) -> list[Element]:
    files = list(event.target.files)
    event.target.value = ""  # So that choosing the same file again is a change.
    return files


def name_of(file: Element) -> str:
    """A file's name without its ending, as a first name for a picture or a deck."""
    name = whole(file.name)
    return tidy((name.rpartition(".")[0] or name).replace("_", " "))[:LONGEST_FACE].strip()


async def content_of(file: Element, most: int) -> bytes:
    try:
        content: bytes = (await file.slice(0, most).arrayBuffer()).to_bytes()
    except JsException as error:  # A folder, or a file that has just been moved.
        raise Refusal(UNREADABLE.filled(name=file.name[:60])) from error
    return content

"""What the editor's fields hold, made fit to be saved."""

from tapis.memory.deck import tidy
from tapis.web.dom import Element
from tapis.web.events import Event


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

"""What the editor's fields hold, made fit to be saved."""

from tapis.decks.deck import LONGEST_FACE, tidy
from tapis.web.dom import Element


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


def name_of(file: Element) -> str:
    """A file's name without its ending, as a first name for a picture or a deck."""
    name = whole(file.name)
    return tidy((name.rpartition(".")[0] or name).replace("_", " "))[:LONGEST_FACE].strip()

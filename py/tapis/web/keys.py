"""Reads a key press as a shortcut."""

from tapis.web.events import Event


def is_shortcut(event: Event) -> bool:
    """Whether a key press is meant for the game, not for the browser, a field or a dialog."""
    held = event.ctrlKey or event.metaKey or event.altKey or event.repeat
    return not (held or event.target.closest("dialog, input, select, textarea"))


def key_of(event: Event) -> str:
    """The key pressed. A keyboard of another script gives the Latin one in its place."""
    key, code = getattr(event, "key", ""), getattr(event, "code", "")
    is_foreign = key.isalnum() and min(key) >= "\N{GREEK CAPITAL LETTER ALPHA}"
    return str(code[-1].lower() if is_foreign and code.startswith(("Key", "Digit")) else key)

"""Opens and closes the modal dialogs."""

from pyscript import document

from tapis.web import messages, storage
from tapis.web.dom import find, find_all
from tapis.web.events import listen


def open_dialog(selector: str) -> None:
    dialog = find(selector)
    if not dialog.hasAttribute("data-bound"):
        dialog.setAttribute("data-bound", "")
        listen(dialog, "close", lambda _: messages.draw_notices())
    if not dialog.open:
        document.body.append(dialog)  # So the last open dialog in the page is the one on top.
        dialog.showModal()
        if storage.BROWSER.unsaved:  # « Non enregistré » stays in view.
            messages.draw_notices()


def close_dialogs() -> None:
    for dialog in find_all("dialog[open]"):
        dialog.close()


def open_alone(selector: str) -> None:
    """Open a dialog in place of the one that it was chosen in."""
    close_dialogs()
    open_dialog(selector)


def has_open_dialog() -> bool:
    return bool(document.querySelector("dialog[open]"))


def close_top_dialog() -> None:
    for dialog in find_all("dialog[open]")[-1:]:
        dialog.close()

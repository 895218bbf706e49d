"""The chart, the statistics and the drill take the place of the dialog that they were chosen in."""

from tapis.web import shell
from tapis.web.dom import find_all


def close_dialogs() -> None:
    for dialog in find_all("dialog[open]"):
        dialog.close()


def open_alone(selector: str) -> None:
    close_dialogs()
    shell.open_dialog(selector)

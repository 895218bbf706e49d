"""The guide for teachers, on one sheet."""

from pyscript import window

from tapis.web import shell
from tapis.web.events import on_action
from tapis.web.features import fetch_part


async def mount(_: object) -> None:
    await fetch_part("teacher-guide")
    on_action("guide", lambda: shell.open_dialog("#guide"))
    on_action("print", lambda: window.print())

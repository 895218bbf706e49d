"""« Enseignants »: the assignments, the class's table, and the guide."""

from tapis.web import shell
from tapis.web.events import on_action
from tapis.web.features import fetch_part
from tapis.web.workshop.features.assignments import AssignmentEditor
from tapis.web.workshop.features.class_panel import ClassPanel
from tapis.workshop.session import WorkshopSession


async def mount(session: WorkshopSession) -> None:
    await fetch_part("workshop-teachers")
    editor, panel = AssignmentEditor(session), ClassPanel(session)

    def open_dialog() -> None:
        shell.open_dialog("#teachers")
        editor.draw()
        panel.open()

    on_action("teachers", open_dialog)
    on_action("guide", lambda: shell.open_dialog("#guide"))

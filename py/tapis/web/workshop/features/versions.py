"""The earlier versions of the open step's code."""

from tapis.texts import Text
from tapis.web import shell
from tapis.web.dom import find
from tapis.web.events import Event, listen, on_action
from tapis.web.view import view
from tapis.web.workshop.views.binding import rewrite
from tapis.workshop.keeping.work import Version
from tapis.workshop.session import WorkshopSession

NAME = Text("Version {n}", "Version {n}")
PASSED = Text("Version {n} (réussie)", "Version {n} (passed)")


def mount(session: WorkshopSession) -> None:
    listed: list[Version] = []

    def open_dialog() -> None:
        listed[:] = session.notebook.work.earlier.get(session.step.id, [])
        items = view("#versions ol").fill("version", len(listed))
        for item, (number, version) in zip(items, [*enumerate(listed)][::-1], strict=True):
            item.part("h3").write((PASSED if version.passed else NAME)(n=number + 1))
            item.part("pre").write(version.code)
            item.part("button").mark("data-version", number)
        shell.open_dialog("#versions")

    async def chosen(event: Event) -> None:
        if button := event.target.closest("[data-version]"):
            version = {session.step.id: listed[int(button.dataset.version)]}
            await rewrite(session, lambda: session.notebook.bring_back(version))

    on_action("versions", open_dialog)
    listen(find("#versions"), "click", chosen)

"""One line and one button, at the end of some work that the browser may erase."""

from time import localtime

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.backups import is_in_no_backup, last_backup
from tapis.player import OF_THE_DEVICE
from tapis.texts import Text, written_date
from tapis.web import storage
from tapis.web.events import listen, run
from tapis.web.view import view

NEVER = Text("Ce navigateur peut effacer ce travail.", "This browser may erase this work.")
SINCE = Text(
    "Ce navigateur peut effacer ce travail. Dernière sauvegarde : {date}.",
    "This browser may erase this work. Last backup: {date}.",
)
SAVE = Text("Télécharger une sauvegarde", "Download a backup")


class BackupOffer:
    """Fills an empty `<p class="backup-offer" hidden>`, while a key that starts so is at risk."""

    def __init__(self, selector: str, *starts: str) -> None:
        self._line, self._starts, self._is_wanted = view(selector), starts, False
        self._is_due = False
        button = document.createElement("button")
        button.type, button.dataset.action = "button", "backup-save"
        self._line.element.append(document.createElement("span"), button)
        listen(window, "storage", lambda _: self.draw(self._is_wanted))

    def draw(self, is_wanted: bool = True) -> None:
        """Call it whenever the page draws, with whether the work has reached an end."""
        self._is_wanted = is_wanted
        own = storage.PLAYER.player.prefix
        starts = tuple(s if s.startswith(OF_THE_DEVICE) else own + s for s in self._starts)
        if is_wanted and not storage.BROWSER.unsaved and is_in_no_backup(storage.BROWSER, starts):
            run(self._show)
        else:
            self._is_due = False
            self._line.mark("hidden", True)

    async def _show(self) -> None:
        self._is_due, at = True, last_backup(storage.BROWSER).at
        self._line.part("span").write(
            SINCE(date=written_date(*localtime(at)[:3])) if at else NEVER()
        )
        self._line.part("button").write(SAVE())
        self._line.mark("hidden", await _is_persistent() or not self._is_due)


async def _is_persistent() -> bool:
    try:
        return bool(await window.navigator.storage.persisted())
    except (JsException, AttributeError):
        return False

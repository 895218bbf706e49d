"""Saves in localStorage, which may be blocked or full, and which other tabs write to."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pyodide.ffi import JsException
from pyscript import document, window

from tapis import saves, slots
from tapis.player import Player, PlayerStorage, is_timed, name_of
from tapis.saves import Data
from tapis.tab_storage import TabStorage
from tapis.texts import Text
from tapis.web import messages
from tapis.web.events import Event, Timer, listen, run
from tapis.web.features import Unavailable, load_feature

T = TypeVar("T")

PREFIX = "tapis-vert."  # The Pages sites of one account share one origin, and so one storage.
CHANGED = "changed."  # Before a key, it names the time of that key's last change.
CHECK = "check"  # Written as a page starts, to know at once whether storage works.
RETRY_MS = 2000
# Firefox asks the player before it keeps storage for good. These are not worth the question.
_NO_WORK = ("under-way", "players", "memory.settings", "memory.options", "blackjack.options")

NOT_SAVED = Text(
    "Non enregistré. Le stockage est bloqué ou plein : rien ne sera conservé ici.",
    "Not saved. Storage is blocked or full: nothing will be kept here.",
)
NO_ROOM = Text(
    "Le stockage est bloqué ou plein : rien ne sera conservé ici.",
    "Storage is blocked or full: nothing will be kept here.",
)
TO_A_FILE = Text("Garder dans un fichier", "Keep it in a file")
PICTURES_NOT_KEPT = Text(
    "Le stockage IndexedDB est bloqué : on peut jouer, mais vos images ne seront pas conservées.",
    "IndexedDB storage is blocked: you can play, but your pictures will not be kept.",
)


class _LocalStorage(slots.Storage):
    def get(self, key: str) -> str | None:
        try:
            value = window.localStorage.getItem(PREFIX + key)
        except (JsException, AttributeError):
            return None
        return value if isinstance(value, str) else None

    def stored_keys(self) -> list[str]:
        return [key for key in self._keys() if not key.startswith(CHANGED)]

    def put(self, key: str, value: str | None) -> bool:
        if not self._write(key, value):
            return False
        if value is None:
            self._write(CHANGED + key, None)
        else:
            self.note_change(key)
        return True

    def change_times(self) -> dict[str, int]:
        keys = (key.removeprefix(CHANGED) for key in self._keys() if key.startswith(CHANGED))
        return {key: self.changed_at(key) for key in keys}

    def changed_at(self, key: str) -> int:
        try:
            return saves.integer(saves.parse(self.get(CHANGED + key) or "", 1).get("at"))
        except saves.Damaged:
            return 0

    def note_change(self, key: str, at: int | None = None) -> None:
        if not is_timed(key):
            return
        super().note_change(key, at)
        self._write(CHANGED + key, saves.dump(1, {"at": super().changed_at(key)}))

    def _keys(self) -> list[str]:
        try:
            keys = list(window.Object.keys(window.localStorage))
        except (JsException, AttributeError):
            return []
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]

    def _write(self, key: str, value: str | None) -> bool:
        try:
            if value is None:
                window.localStorage.removeItem(PREFIX + key)
            else:
                window.localStorage.setItem(PREFIX + key, value)
        except (JsException, AttributeError):
            return False
        return True


class _Tab(TabStorage):
    """Shows « Non enregistré » exactly while something is, and keeps trying to save it."""

    def __init__(self) -> None:
        super().__init__(_LocalStorage())
        self._timer, self._is_warning, self._has_asked = Timer(), False, False
        listen(window, "storage", self._follow)

    def put(self, key: str, value: str | None) -> bool:
        is_kept = super().put(key, value)
        if self.unsaved or self._is_warning:
            self._show()
            self._timer.start(0, self._try_again)
        if not (self._has_asked or name_of(key).startswith(_NO_WORK)):
            # What a page stores as it starts took no work, but for a result in its link.
            is_ready = document.documentElement.dataset.state == "ready"
            self._has_asked = is_ready or key.startswith("device.marks.")
            if self._has_asked:
                run(_ask_to_persist)
        return is_kept

    def check(self) -> None:
        if self.shared.put(CHECK, "?" * 100):
            self.shared.put(CHECK, None)
        else:
            self.warn(NO_ROOM)

    def warn(self, warning: Text) -> None:
        if not (self.unsaved or {warning, NO_ROOM} & {*self.warnings}):
            self.warnings.append(warning)
            messages.notify(warning)

    def _follow(self, event: Event) -> None:
        if (key := event.key) and key.startswith(PREFIX):
            if not key.startswith(PREFIX + CHANGED):
                self.notice(key[len(PREFIX) :], event.oldValue or None, event.newValue or None)
            if self.unsaved or self.missed:
                self._timer.start(0, self._try_again)

    async def _try_again(self) -> None:
        if self.reconcile is None:
            with suppress(Unavailable):
                self.reconcile = (await load_feature("tapis.players.joining", None)).reconcile
        before = [*self.missed], {key: self.get(key) for key in self.unsaved}
        self.settle()
        self._show()
        if self.unsaved or self.missed:
            self._timer.start(RETRY_MS, self._try_again)
        if before != (self.missed, {key: self.get(key) for key in self.unsaved}):
            announce()

    def _show(self) -> None:
        if self._is_warning != bool(self.unsaved):
            self._is_warning = bool(self.unsaved)
            messages.withdraw(NO_ROOM if self.unsaved else NOT_SAVED)
            if self.unsaved:
                messages.pin(NOT_SAVED, "backup-save", TO_A_FILE)


BROWSER = _Tab()
PLAYER = PlayerStorage(BROWSER, Player())  # The shell sets whose it is.


def announce() -> None:
    """Have the page read storage again, as it does when another tab has written."""
    window.dispatchEvent(window.StorageEvent.new("storage"))


async def _ask_to_persist() -> None:
    """Otherwise a browser may erase a site that is seldom visited."""
    with suppress(JsException, AttributeError):
        await window.navigator.storage.persist()


class Slot(slots.Slot[T]):
    """A value kept in this browser, for the one who is playing."""

    def __init__(
        self, name: str, version: int, read: Callable[[Data], T], write: Callable[[T], Data]
    ) -> None:
        super().__init__(name, version, read, write, PLAYER)

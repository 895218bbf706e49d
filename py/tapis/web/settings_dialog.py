"""What the two settings dialogs do alike: tabs, one confirming button, and erasing the player."""

from tapis.removed import Removed
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.dom import find, find_all, read_form, write_form
from tapis.web.events import Action, listen, on_action, run
from tapis.web.undo import bring_back
from tapis.web.view import view

CANCELLED = Text(
    "Rien n'a changé : « Jouer », dans les réglages, applique vos choix.",
    "Nothing has changed: “Play”, in the settings, applies your choices.",
)


class SettingsDialog:
    """Only the first tab's `form` waits for « Jouer ». `on_reset` reads storage again."""

    def __init__(self, form: str, on_reset: Action) -> None:
        self._form, self._on_reset = find(form), on_reset
        self._in_use: dict[str, str] = {}
        self._removed = Removed(shell.visit())
        self._just_reset = False
        listen(find("#settings"), "change", lambda _: self.draw())
        listen(find("#settings"), "close", lambda _: self._closed())
        for action in ("reset", "erase"):  # Both names are released.
            on_action(action, self._reset, destroys=True)
        on_action("reset-undo", self._undo, destroys=True)

    @property
    def has_changes(self) -> bool:
        return read_form(self._form) != self._in_use

    @property
    def _erasing(self) -> str | None:
        return self._removed.erasing_of(shell.visit().player)

    def open(self) -> None:
        """Call it once the form shows what is in use."""
        self._just_reset = False
        write_form(find("#settings .tabs"), {"tab": self._form.id})
        messages.withdraw(CANCELLED)
        self.accept()
        shell.open_dialog("#settings")

    def accept(self) -> None:
        """What the form shows is now in use."""
        self._in_use = read_form(self._form)
        self.draw()

    def confirm(self) -> None:
        self.accept()
        find("#settings").close()

    def draw(self) -> None:
        for tab in find_all("#settings .tabs input"):
            view(f"#{tab.value}").mark("hidden", not tab.checked)
        view("#settings > footer").mark("hidden", self._form.hidden and not self.has_changes)
        view("[data-action=reset]").mark("hidden", self._just_reset)
        view("#reset-done").mark("hidden", not self._erasing)

    def _closed(self) -> None:
        if self.has_changes:
            messages.notify(CANCELLED)

    def _reset(self) -> None:
        self._removed.erase_player(shell.visit().player)
        self._after_reset(True, "reset-undo")

    async def _undo(self) -> None:
        await bring_back(self._erasing or "")
        self._after_reset(False, "reset")

    def _after_reset(self, just_reset: bool, next_action: str) -> None:
        self._just_reset = just_reset
        run(self._on_reset)
        self.draw()
        find(f"[data-action={next_action}]").focus()

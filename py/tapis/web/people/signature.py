"""The name that signs a hand-in, which is the player's own."""

from collections.abc import Callable

from tapis.players.who import player_called, renamed
from tapis.texts import Text
from tapis.web import shell
from tapis.web.dom import find
from tapis.web.events import Event, listen, on_action
from tapis.web.features import fetch_part
from tapis.web.people.who import give_tab
from tapis.web.view import view

SIGNED, UNSIGNED = Text("Signé : {name}", "Signed: {name}"), Text("Pas signé", "Not signed")
SIGN, CORRECT = Text("Signer", "Sign"), Text("Corriger mon nom", "Correct my name")
SAME_PERSON = Text(
    "Tout ce que ce joueur a fait ici portera ce nom. Si vous êtes quelqu'un d'autre, "
    "choisissez plutôt « Ce n'est pas moi ».",
    "All that this player has done here will bear this name. If you are someone else, choose "
    "“This is not me” instead.",
)


class Signature:
    """Draws the page's `.signature`, and answers its buttons."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed, self._is_bound = changed, False
        self._is_another = False
        self.player = shell.visit().player  # Who signs.
        on_action("sign", self.ask)
        on_action("sign-other", lambda: self.ask(is_another=True))

    async def open(self) -> None:
        await fetch_part("who")
        self.player = shell.visit().player
        if not self._is_bound:
            self._is_bound = True
            listen(find("#signing form"), "submit", self._submitted)

    def draw(self, name: str) -> None:
        view(".signature b").write(SIGNED(name=name) if name else UNSIGNED())
        view("[data-action=sign]").write((CORRECT if name else SIGN)())

    def ask(self, is_another: bool = False) -> None:
        self._is_another = is_another or self.player.id != shell.visit().player.id
        name = "" if self._is_another else self.player.name
        view("#signing h2").write((CORRECT if name else SIGN)())
        view("#signing .hint").write("" if self._is_another else SAME_PERSON())
        find("#signing input").value = name
        shell.open_dialog("#signing")

    def _submitted(self, event: Event) -> None:
        event.preventDefault()
        visit, name = shell.visit(), find("#signing input").value
        if self._is_another:
            self.player = player_called(visit, name)
        else:
            self.player = renamed(visit, name)
            give_tab(self.player)
        find("#signing input").value = ""
        find("#signing").close()
        self._changed()

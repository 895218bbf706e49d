"""The foot of the editor: what is going on, and the way back from a deletion."""

from collections.abc import Callable
from typing import NamedTuple

from tapis.memory.deck import Deck, Pair
from tapis.texts import Text
from tapis.web.dom import find, mark, write
from tapis.web.events import on_action
from tapis.web.memory.decks import album
from tapis.web.memory.decks.desk import Desk

KEPT = Text("Paquet conservé.", "Deck kept.")
NOT_KEPT = Text(
    "Ce navigateur ne peut pas conserver ce paquet : enregistrez son fichier.",
    "This browser cannot keep this deck: save its file.",
)
DELETED = Text("Suppression de « {name} ».", "“{name}” was deleted.")


class Deletion(NamedTuple):
    name: str
    pictures: dict[str, str]  # Another tab may sweep them out of the album meanwhile.
    restore: Callable[[], None]


class Status:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._remark: Text | None = None
        self._deletions: list[Deletion] = []  # The latest comes last.
        on_action("deck-undo", self._undo)

    def say(self, remark: Text | None) -> None:
        self._remark = remark
        self.draw()

    async def offer_undo(
        self, name: str, pairs: tuple[Pair, ...], restore: Callable[[], None]
    ) -> None:
        pictures = await album.find_pictures(Deck(name, pairs).pictures)
        self._deletions.append(Deletion(name, pictures, restore))
        self.draw()
        find("[data-action=deck-undo]").focus()  # The button that was pressed may be gone.

    def draw(self) -> None:
        desk = self._desk
        at_risk = not desk.is_kept or album.unkept & set(Deck("", desk.draft.pictures).pictures)
        line = NOT_KEPT if at_risk else self._remark or (KEPT if desk.key in desk.library else None)
        write(find("#deck-status"), line() if line else "")
        mark(find("#deck-status"), "data-alarm", bool(at_risk))
        mark(find("#deck-deleted"), "hidden", not self._deletions)
        if self._deletions:
            write(find("#deck-deleted span"), DELETED(name=self._deletions[-1].name))

    async def _undo(self) -> None:
        deletion = self._deletions.pop()
        deletion.restore()
        self.draw()
        if not self._deletions:
            find("#deck-choice").focus()
        await album.keep(deletion.pictures)

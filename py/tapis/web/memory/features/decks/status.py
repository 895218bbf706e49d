"""The foot of the editor: what is going on, and the way back from a deletion."""

from collections.abc import Callable
from typing import NamedTuple

from tapis.memory.deck import Deck, Pair
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import on_action
from tapis.web.memory.features.decks import picture_store
from tapis.web.memory.features.decks.open_deck import OpenDeck
from tapis.web.view import view

KEPT = Text("Paquet conservé.", "Deck kept.")
NOT_KEPT = Text(
    "Ce navigateur ne peut pas conserver ce paquet : enregistrez son fichier.",
    "This browser cannot keep this deck: save its file.",
)
DELETED = Text("Suppression de « {name} ».", "“{name}” was deleted.")


class Deletion(NamedTuple):
    name: str
    pictures: dict[str, str]  # Another tab may sweep them out of storage meanwhile.
    restore: Callable[[], None]


class Status:
    def __init__(self, open_deck: OpenDeck) -> None:
        self._open = open_deck
        self._remark: Text | None = None
        self._deletions: list[Deletion] = []  # The latest comes last.
        on_action("deck-undo", self._undo)

    def say(self, remark: Text | None) -> None:
        self._remark = remark
        self.draw()

    async def offer_undo(
        self, name: str, pairs: tuple[Pair, ...], restore: Callable[[], None]
    ) -> None:
        pictures = await picture_store.find_pictures(Deck(name, pairs).pictures)
        self._deletions.append(Deletion(name, pictures, restore))
        self.draw()
        find("[data-action=deck-undo]").focus()  # The button that was pressed may be gone.

    def draw(self) -> None:
        open_deck = self._open
        at_risk = not open_deck.is_kept or picture_store.unkept & set(
            Deck("", open_deck.draft.pictures).pictures
        )
        line = (
            NOT_KEPT
            if at_risk
            else self._remark or (KEPT if open_deck.key in open_deck.library else None)
        )
        view("#deck-status").write(line() if line else "")
        view("#deck-status").mark("data-alarm", bool(at_risk))
        view("#deck-deleted").mark("hidden", not self._deletions)
        if self._deletions:
            view("#deck-deleted span").write(DELETED(name=self._deletions[-1].name))

    async def _undo(self) -> None:
        deletion = self._deletions.pop()
        deletion.restore()
        self.draw()
        if not self._deletions:
            find("#deck-choice").focus()
        await picture_store.keep(deletion.pictures)

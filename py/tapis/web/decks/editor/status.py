"""The foot of the editor: what is going on, what is at risk, and the way back from a deletion."""

from tapis.decks.editing import Editing
from tapis.texts import Text
from tapis.web.backup_offer import BackupOffer
from tapis.web.decks import picture_store
from tapis.web.dom import find
from tapis.web.events import on_action
from tapis.web.view import view

KEPT = Text("Paquet conservé.", "Deck kept.")
NOT_KEPT = Text(
    "Ce navigateur ne peut pas conserver ce paquet : enregistrez son fichier.",
    "This browser cannot keep this deck: save its file.",
)
LOST = Text(
    "Ce navigateur n'a pas conservé {n:image ou son|images ou sons} de ce paquet. Rouvrez son "
    "fichier, ou ajoutez-les de nouveau.",
    "This browser has not kept {n:picture or sound|pictures or sounds} of this deck. Open its "
    "file, or add them again.",
)
UNDO, UNDO_ONE_OF = Text("Annuler", "Undo"), Text("Annuler ({n})", "Undo ({n})")


class Status:
    def __init__(self, editing: Editing) -> None:
        self._editing = editing
        self._remark: Text | None = None
        self._offer = BackupOffer("#deck-lasting", "memory.library")
        on_action("deck-undo", self._undo, destroys=True)

    def say(self, remark: Text | None) -> None:
        self._remark = remark
        self.draw()

    def draw(self) -> None:
        editing, media = self._editing, set(self._editing.draft.media)
        lost = len(picture_store.lost & media)
        alarm = LOST.filled(n=lost) if lost else None
        if not editing.is_kept or picture_store.unkept & media:
            alarm = NOT_KEPT
        kept = KEPT if editing.key in editing.library else None
        lines = [line() for line in (self._remark, alarm) if line] or [kept() if kept else ""]
        view("#deck-status").write(" ".join(lines))
        view("#deck-status").mark("data-alarm", bool(alarm))
        self._offer.draw(bool(kept))
        view("#deck-deleted").mark("hidden", not editing.undos)
        if count := len(editing.undos):
            view("#deck-deleted span").write(editing.undos[-1].label())
            view("#deck-deleted button").write(UNDO_ONE_OF(n=count) if count > 1 else UNDO())

    async def _undo(self) -> None:
        media = self._editing.undos[-1].media
        self._editing.undo()
        if not self._editing.undos:
            find("#deck-choice").focus()
        # Another tab may have swept them out of the store meanwhile.
        await picture_store.keep(await picture_store.find_pictures(media))

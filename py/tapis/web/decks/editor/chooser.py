"""The top of the editor: which deck is on screen, and the decks to start, copy, delete or keep."""

from functools import partial

from tapis.decks.deck import Deck
from tapis.decks.drafts import draft_of
from tapis.decks.editing import Editing
from tapis.decks.examples import EXAMPLES, example
from tapis.decks.library import UNNAMED, labels
from tapis.memory.session import MemorySession
from tapis.names import alphabetical
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import listen, on_action
from tapis.web.view import view

NEW_DECK = Text("Nouveau paquet", "New deck")
OFFER = Text(
    "« {name} » est sur le tapis, mais pas dans vos paquets.",
    "“{name}” is on the table, but not among your decks.",
)


class Chooser:
    def __init__(self, editing: Editing, session: MemorySession | None) -> None:
        self._editing, self._session = editing, session
        self._offered: Deck | None = None
        on_action("deck-new", self._new)
        on_action("deck-copy", lambda: editing.add_copy(editing.draft))
        on_action("deck-delete", self._delete, destroys=True)
        on_action("deck-keep", self._keep_offered)
        for key in EXAMPLES:
            on_action(f"deck-{key}", partial(self._try_example, key))
        listen(find("#deck-choice"), "change", lambda event: editing.open(event.target.value))

    def look_for_deck_in_play(self) -> None:
        """Tell the session which of the library's it is, or else offer to keep it."""
        if not self._session:
            return
        editing, deck, source = self._editing, self._session.deck, self._session.play.entry.source
        if deck and source != editing.key and source not in editing.library:
            self._session.deck_is(source := editing.key_of(deck) or "")
        self._offered = None if source else deck

    def draw(self) -> None:
        editing, library = self._editing, self._editing.library
        choices = sorted(labels(library).items(), key=lambda choice: alphabetical(choice[1]))
        if editing.key not in library:
            choices.insert(0, (editing.key, editing.draft.name or NEW_DECK()))
        select = view("#deck-choice")
        options = select.fill("deck-option", len(choices))
        for option, (key, name) in zip(options, choices, strict=True):
            option.mark("value", key)
            option.write(name)
        select.element.value = editing.key
        for button in (view("[data-action=deck-copy]"), view("[data-action=deck-delete]")):
            button.mark("aria-disabled", None if editing.key in library else "true")
        for key, (title, _) in EXAMPLES.items():
            view(f"[data-action=deck-{key}]").write(title())
        view("#deck-offer").mark("hidden", not self._offered)
        if self._offered:
            view("#deck-offer span").write(OFFER(name=self._offered.name or UNNAMED))

    def _new(self) -> None:
        self._editing.open(None)
        find("#deck-text").focus()

    def _try_example(self, key: str) -> None:
        self._editing.open(None, example(key))
        find("[data-action=deck-play]").focus()

    def _keep_offered(self) -> None:
        deck, self._offered = self._offered, None
        if deck and self._session:
            self._editing.add(draft_of(deck))
            self._session.deck_is(self._editing.key)
            find("#deck-choice").focus()

    def _delete(self) -> None:
        self._editing.delete()
        find("[data-action=deck-undo]").focus()

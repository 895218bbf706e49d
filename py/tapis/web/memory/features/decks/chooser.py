"""The top of the editor: which deck is on screen, and the decks to start, copy, delete or keep."""

from collections.abc import Callable
from functools import partial

from tapis.memory.deck import Deck
from tapis.memory.decks.drafts import draft_of
from tapis.memory.decks.examples import EXAMPLES, example
from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import listen, on_action
from tapis.web.memory.features.decks.open_deck import UNNAMED, OpenDeck
from tapis.web.memory.features.decks.status import Status
from tapis.web.view import view

NEW_DECK = Text("Nouveau paquet", "New deck")
OFFER = Text(
    "« {name} » est sur le tapis, mais pas dans vos paquets.",
    "“{name}” is on the table, but not among your decks.",
)


class Chooser:
    def __init__(
        self, open_deck: OpenDeck, status: Status, on_known: Callable[[str], None]
    ) -> None:
        """`on_known` is told the key of the deck in play, once the library is seen to hold it."""
        self._on_known = on_known
        self._open, self._status = open_deck, status
        self._offered: Deck | None = None
        on_action("deck-new", self._new)
        on_action("deck-copy", lambda: open_deck.add_copy(open_deck.draft))
        on_action("deck-delete", self._delete)
        on_action("deck-keep", self._keep_offered)
        for key in EXAMPLES:
            on_action(f"deck-{key}", partial(self._try_example, key))
        listen(find("#deck-choice"), "change", lambda event: open_deck.open(event.target.value))

    def offer(self, deck: Deck | None, source: str) -> None:
        """Offer to keep the deck in play, if it came from elsewhere."""
        drafts = {self._open.key: self._open.draft} | self._open.library
        if deck and source not in drafts:
            source = next((key for key, draft in drafts.items() if draft.holds(deck)), "")
            self._on_known(source)
        self._offered = None if source else deck

    def draw(self) -> None:
        open_deck, library = self._open, self._open.library
        names = {key: draft.name or UNNAMED() for key, draft in library.items()}
        choices = sorted(names.items(), key=lambda choice: choice[1].casefold())
        if open_deck.key not in library:
            choices.insert(0, (open_deck.key, open_deck.draft.name or NEW_DECK()))
        select = view("#deck-choice")
        options = select.fill("deck-option", len(choices))
        for option, (key, name) in zip(options, choices, strict=True):
            option.mark("value", key)
            option.write(name)
        select.element.value = open_deck.key
        for button in (view("[data-action=deck-copy]"), view("[data-action=deck-delete]")):
            button.mark("aria-disabled", None if open_deck.key in library else "true")
        for key, (title, _) in EXAMPLES.items():
            view(f"[data-action=deck-{key}]").write(title())
        view("#deck-offer").mark("hidden", not self._offered)
        if self._offered:
            view("#deck-offer span").write(OFFER(name=self._offered.name or UNNAMED))

    def _new(self) -> None:
        self._open.open(None)
        find("#deck-text").focus()

    def _try_example(self, key: str) -> None:
        self._open.open(None, example(key))
        find("[data-action=deck-play]").focus()

    def _keep_offered(self) -> None:
        deck, self._offered = self._offered, None
        if deck:
            self._open.add(draft_of(deck))
            self._on_known(self._open.key)
            find("#deck-choice").focus()

    async def _delete(self) -> None:
        open_deck = self._open
        name, draft, restore = (
            open_deck.name,
            open_deck.draft,
            partial(open_deck.restore, open_deck.key, open_deck.draft),
        )
        open_deck.delete()
        await self._status.offer_undo(name, draft.pictures, restore)

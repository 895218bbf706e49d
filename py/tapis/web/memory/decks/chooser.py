"""The top of the editor: which deck is on screen, and the decks to start, copy, delete or keep."""

from functools import partial

from tapis.memory.deck import Deck
from tapis.memory.decks.drafts import draft_of
from tapis.memory.decks.examples import EXAMPLES, example
from tapis.texts import Text
from tapis.web.dom import fill, find, find_all, mark, write
from tapis.web.events import listen, on_action
from tapis.web.memory.decks.desk import UNNAMED, Desk
from tapis.web.memory.decks.status import Status

NEW_DECK = Text("Nouveau paquet", "New deck")
OFFER = Text(
    "« {name} » est sur le tapis, mais pas dans vos paquets.",
    "“{name}” is on the table, but not among your decks.",
)


class Chooser:
    def __init__(self, desk: Desk, status: Status) -> None:
        self._desk, self._status = desk, status
        self._offered: Deck | None = None
        on_action("deck-new", self._new)
        on_action("deck-copy", lambda: desk.add_copy(desk.draft))
        on_action("deck-delete", self._delete)
        on_action("deck-keep", self._keep_offered)
        for key in EXAMPLES:
            on_action(f"deck-{key}", partial(self._try_example, key))
        listen(find("#deck-choice"), "change", lambda event: desk.open(event.target.value))

    def offer(self, deck: Deck | None) -> None:
        """Offer to keep the deck in play, if it came from elsewhere."""
        drafts = [self._desk.draft, *self._desk.library.values()]
        known = deck and any(draft.holds(deck) for draft in drafts)
        self._offered = None if known else deck

    def draw(self) -> None:
        desk, library = self._desk, self._desk.library
        names = {key: draft.name or UNNAMED() for key, draft in library.items()}
        choices = sorted(names.items(), key=lambda choice: choice[1].casefold())
        if desk.key not in library:
            choices.insert(0, (desk.key, desk.draft.name or NEW_DECK()))
        select = find("#deck-choice")
        options = fill(select, "deck-option", len(choices))
        for option, (key, name) in zip(options, choices, strict=True):
            mark(option, "value", key)
            write(option, name)
        select.value = desk.key
        for button in find_all("[data-action=deck-copy], [data-action=deck-delete]"):
            mark(button, "aria-disabled", None if desk.key in library else "true")
        for key, (title, _) in EXAMPLES.items():
            write(find(f"[data-action=deck-{key}]"), title())
        mark(find("#deck-offer"), "hidden", not self._offered)
        if self._offered:
            write(find("#deck-offer span"), OFFER(name=self._offered.name or UNNAMED))

    def _new(self) -> None:
        self._desk.open(None)
        find("#deck-text").focus()

    def _try_example(self, key: str) -> None:
        self._desk.open(None, example(key))
        find("[data-action=deck-play]").focus()

    def _keep_offered(self) -> None:
        deck, self._offered = self._offered, None
        if deck:
            self._desk.add(draft_of(deck))
            find("#deck-choice").focus()

    async def _delete(self) -> None:
        desk = self._desk
        name, draft, restore = desk.name, desk.draft, partial(desk.restore, desk.key, desk.draft)
        desk.delete()
        await self._status.offer_undo(name, draft.pictures, restore)

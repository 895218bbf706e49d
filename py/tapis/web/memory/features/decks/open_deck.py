"""The deck on screen and the library behind it. Every change is saved at once, so none is lost."""

from collections.abc import Callable
from contextlib import suppress

from tapis.memory.deck import FEWEST_PAIRS, Deck
from tapis.memory.decks.decoding import LARGEST_LIST
from tapis.memory.decks.drafts import Draft
from tapis.memory.decks.library import Library, free_name, read_library, without, write_library
from tapis.memory.decks.problems import Refused
from tapis.texts import Text
from tapis.web import shell
from tapis.web.storage import Slot

LIBRARY = Slot("memory.library", 1, read_library, write_library)
UNNAMED = Text("Mon paquet", "My deck")


def playable_deck(key: str) -> Deck | None:
    """A deck of the library as it is now, unless it is gone or cannot be played."""
    draft = (LIBRARY.load() or {}).get(key, Draft())
    with suppress(Refused):
        if len((deck := draft.deck()).pairs) >= FEWEST_PAIRS:
            return deck._replace(name=deck.name or UNNAMED())
    return None


class OpenDeck:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self.key, self.draft = "", Draft()
        self._saved = True  # False when storage refused the last change.
        self._base: Draft | None = None  # What the library held when this tab last looked.
        self._take(self._latest())

    @property
    def library(self) -> Library:
        return LIBRARY.load() or {}

    @property
    def is_kept(self) -> bool:
        return self._saved and len(self.draft.text) <= LARGEST_LIST

    @property
    def name(self) -> str:
        return self.draft.name or UNNAMED()

    def open(self, key: str | None, draft: Draft = Draft()) -> None:  # noqa: B008
        """Show a deck of the library, or with None a new one, which is kept once it is changed."""
        self._take(key, draft)
        self._on_change()

    def add(self, draft: Draft) -> None:
        """Keep a deck that comes from elsewhere, beside the others, unless it is there already."""
        for key, known in self.library.items():
            if known._replace(name="") == draft._replace(name="") and known.name.startswith(
                draft.name
            ):
                return self.open(key)
        return self.add_copy(draft)

    def add_copy(self, draft: Draft) -> None:
        self._take(None)
        self.change(self._named_apart(draft))

    def change(self, draft: Draft) -> None:
        library = self.library
        if library.get(self.key, self._base) != self._base:  # Another tab changed it: keep both.
            self.key, draft = shell.new_seed(), self._named_apart(draft)
        elif self.key not in library and draft.name and draft.name == self.draft.name:
            draft = self._named_apart(draft)  # An example, changed for the first time.
        self.draft = draft
        if len(draft.text) <= LARGEST_LIST:
            self._base = None if draft.is_blank and not draft.name else draft
            mine = {self.key: draft} if self._base else {}
            self._saved = LIBRARY.save(without(library, self.key) | mine)
        self._on_change()

    def delete(self) -> None:
        self._saved = LIBRARY.save(without(self.library, self.key))
        self.open(self._latest())

    def restore(self, key: str, draft: Draft) -> None:
        self._take(key, draft)
        self.change(self.draft)

    def follow_other_tabs(self) -> None:
        if self.is_kept and self.key in self.library:
            self._take(self.key)
        self._on_change()

    def _take(self, key: str | None, draft: Draft = Draft()) -> None:  # noqa: B008
        self._base = self.library.get(key or "")
        self.key, self.draft = key or shell.new_seed(), self._base or draft

    def _latest(self) -> str | None:
        return next(reversed(self.library), None)

    def _named_apart(self, draft: Draft) -> Draft:
        taken = [known.name or UNNAMED() for known in self.library.values()]
        return draft._replace(name=free_name(draft.name or UNNAMED(), taken))

"""The editor's flow: the deck on screen and the library behind it, saved at every change."""

from collections.abc import Callable
from typing import NamedTuple

from tapis import saves
from tapis.decks.deck import Deck, Face
from tapis.decks.drafts import Draft
from tapis.decks.edited_words import EditedWords
from tapis.decks.library import (
    UNNAMED,
    VERSION,
    Library,
    free_name,
    labels,
    library_slot,
    without,
    write_library,
)
from tapis.decks.lists.decoding import LARGEST_LIST
from tapis.decks.lists.markdown import has_markup
from tapis.removed import Removed
from tapis.sessions import BaseSession
from tapis.texts import Text
from tapis.visit import Visit

_DELETED = Text("Suppression de « {name} ».", "“{name}” was deleted.")
_ILLUSTRATED = Text("Illustration de « {name} ».", "“{name}” was illustrated.")
_CROPPED = Text("Recadrage de « {name} ».", "“{name}” was cropped.")

LONG_LIST = 3000  # Characters. Reading a longer list waits for a pause in the typing.

Change = Callable[[Draft], Draft]


class Undo(NamedTuple):
    label: Text
    media: list[str]  # The pictures and sounds that must be there again.
    restore: Callable[[], None]


class _Edit(NamedTuple):
    base: Draft | None  # What storage held when the edit began.
    draft: Draft


class Editing(BaseSession):
    """A change that storage refuses stays in this tab, and is offered to storage at each next."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.undos: list[Undo] = []  # The latest comes last.
        self._storage, self._slot = visit.device, library_slot(visit.device)
        self._new_key, self._removed, self._editor = (
            visit.new_seed,
            Removed(visit),
            visit.new_seed()[-8:],
        )
        self._stored = self._slot.load() or {}
        self._unkept: dict[str, _Edit] = {}
        self._moved: dict[str, str] = {}  # Where this tab's version went, when two tabs differed.
        self._words = EditedWords()
        self._deleted: set[str] = set()
        self._unread: dict[str, Draft] = {}  # The lists that this tab has changed, as last seen.
        self.key, self.draft = "", Draft()
        self._take(next(reversed(self.library), None))

    @property
    def library(self) -> Library:
        return self._stored | {key: edit.draft for key, edit in self._unkept.items()}

    @property
    def is_kept(self) -> bool:
        """False when storage refused the last change of the deck on screen."""
        return self.key not in self._unkept

    @property
    def name(self) -> str:
        return self.draft.name or UNNAMED()

    def open(self, key: str | None, draft: Draft = Draft()) -> None:  # noqa: B008
        """Show a deck of the library, or with None a new one, which is kept once it is changed."""
        self._take(key, draft)
        self.refresh()

    def add(self, draft: Draft) -> None:
        """Keep a deck that comes from elsewhere, beside the others, unless it is there already."""
        draft = draft.settled()
        for key, known in self.library.items():
            if known._replace(
                name=draft.name, edits=draft.edits
            ) == draft and known.name.startswith(draft.name):
                return self.open(key)
        return self.add_copy(draft)

    def add_copy(self, draft: Draft) -> None:
        self._take(None)
        self.change(self._named_apart(draft))

    def key_of(self, deck: Deck) -> str | None:
        """The deck of the library that has these cards. Few are looked at: lists can be long."""
        ends = [face.text for face in (*deck.pairs[0], *deck.pairs[-1]) if not face.media]
        library = self.library
        likely = [
            key
            for key, draft in library.items()
            if (draft.name or UNNAMED()).startswith(deck.name)
            and all(text in draft.text for text in ends if not draft.pictures)
        ]
        on_screen = [self.key] if self.key in library else []
        return next((key for key in [*on_screen, *likely[-2:]] if library[key].holds(deck)), None)

    def latest(self, key: str) -> Draft:
        """A deck as it is now, in this tab or in storage. One that is gone is blank."""
        if key in self._unkept:
            return self._unkept[key].draft
        return (self._slot.load() or {}).get(key, Draft())

    def change(self, draft: Draft) -> None:
        if self.key not in self.library and draft.name and draft.name == self.draft.name:
            draft = self._named_apart(draft)  # An example, changed for the first time.
        self._put(self.key, draft)

    def settle(self) -> None:
        """The pairs of the deck on screen are about to be shown, and are those that it keeps.

        A long list has waited for this, and so has one whose Markdown reader had to be loaded.
        """
        if (
            self.key in self._unread
            and (draft := self._settled(self.key, self.draft)) != self.draft
        ):
            self._keep(self.key, draft)

    def migrate(self, migrated: dict[Draft, Draft]) -> None:
        """Store what decks of an earlier library have become. With no room, they can wait."""
        stored = self._saved()
        self._slot.save({key: migrated.get(draft, draft) for key, draft in stored.items()})
        self._store()
        self.refresh()

    def hold(self) -> Callable[[Change], None]:
        """For slow work: a way to change this deck later, whichever is on screen by then."""
        held, first = self.key, self.draft

        def apply(change: Change) -> None:
            key = self._where(held)
            if key == self.key:
                self.change(change(self.draft))
            elif key not in self._deleted:
                self._put(key, change(self.library.get(key, first)))

        return apply

    def delete(self) -> None:
        key, draft = self.key, self.draft

        def restore() -> None:
            self._removed.slots[removal].erase()
            self._deleted.discard(key)
            self._take(key, draft)
            self.change(self.draft)

        label = labels(self.library)[key]
        self.undos.append(Undo(_DELETED.filled(name=label), draft.media, restore))
        self._deleted.add(key)
        self._unkept.pop(key, None)
        self._stored = without(self._saved(), key)
        self._slot.save(self._stored)
        self._store()  # There may be room now.
        alone = saves.dump(VERSION, write_library({key: draft}))
        removal = self._removed.keep("deck", draft.name, {self._slot.key: alone})
        self.open(next(reversed(self.library), None))

    def delete_pair(self, index: int) -> None:
        """Delete one of the pairs that have a picture or a sound."""
        pair = self.draft.pictures[index]
        label, media = _DELETED.filled(name=pair[0].text), Deck("", (pair,)).media
        self._offer_undo(label, media, lambda draft: draft.with_pictures(index, pair))
        self.change(self.draft.with_pictures(index, replacing=1))

    def crop(self, name: str, old: str, new: str) -> None:
        self._offer_undo(_CROPPED.filled(name=name), [old], lambda draft: draft.with_face(new, old))
        self.change(self.draft.with_face(old, new))

    def illustrate(self, side: int, faces: tuple[Face, ...]) -> None:
        old = self.draft

        def as_it_was(draft: Draft) -> Draft:
            return draft._replace(
                illustrations=old.illustrations, illustrated_side=old.illustrated_side
            )

        self._offer_undo(_ILLUSTRATED.filled(name=self.name), old.media, as_it_was)
        self.change(old._replace(illustrations=faces, illustrated_side=side))

    def undo(self) -> None:
        self.undos[-1].restore()
        self.undos.pop()
        self.refresh()

    def follow_other_tabs(self) -> None:
        before = self.library, self.is_kept
        self._store()
        if (self.library, self.is_kept) != before:
            self.refresh()

    def set_visible(self, visible: bool) -> None:
        """Nothing here depends on time, and drawing again would drop the sheets to print."""

    def _offer_undo(self, label: Text, media: list[str], change: Change) -> None:
        key = self.key

        def restore() -> None:
            self._take(self._where(key))
            self.change(change(self.draft))

        self.undos.append(Undo(label, media, restore))

    def _where(self, key: str) -> str:
        while key in self._moved:
            key = self._moved[key]
        return key

    def _put(self, key: str, draft: Draft) -> None:
        if draft.seen is None and not draft.to_migrate:
            self._unread.setdefault(key, self.library.get(key, Draft()))
            if len(draft.text) <= LONG_LIST and not has_markup(draft.text):  # Else: see `settle`.
                draft = self._settled(key, draft)
        self._keep(key, draft)
        self.refresh()

    def _settled(self, key: str, draft: Draft) -> Draft:
        if (draft := draft.settled()).seen is None:
            return draft
        before = self._unread.pop(key).settled()
        return draft if before.seen is None else self._words.follow(before, draft)

    def _keep(self, key: str, draft: Draft) -> None:
        if draft != self.library.get(key):
            draft = draft.following(self.library.get(key, draft), self._editor)
        base = self._unkept.pop(key).base if key in self._unkept else self._stored.get(key)
        self._unkept = {key: _Edit(base, draft)} | self._unkept
        if key == self.key:
            self.draft = draft
        self._store()

    def _store(self) -> None:
        """Each deck apart, so that one that does not fit keeps no other from being saved."""
        self._stored = self._saved()
        for key, (base, draft) in list(self._unkept.items()):
            if self._stored.get(key, base) not in (base, draft):  # Another tab's too: keep both.
                key, draft = self._move(key)
            is_nothing = draft.is_blank and not draft.name
            library = without(self._stored, key) | ({} if is_nothing else {key: draft})
            if len(draft.text) <= LARGEST_LIST and self._slot.save(library):
                self._stored = library
                del self._unkept[key]
        if waiting := {
            k: e.draft for k, e in self._unkept.items() if len(e.draft.text) <= LARGEST_LIST
        }:
            self._slot.save(self._stored | waiting)  # For a backup, and for when there is room.
        self.draft = self.library.get(self.key, self.draft)

    def _saved(self) -> Library:
        self._storage.forget(self._slot.key)
        return self._slot.load() or {}

    def _move(self, key: str) -> tuple[str, Draft]:
        draft = self._named_apart(self._unkept.pop(key).draft)
        moved = self._moved[key] = self._new_key()
        self._unkept[moved] = _Edit(None, draft)
        if key in self._unread:
            self._unread[moved] = self._unread.pop(key)
        if key == self.key:
            self.key, self.draft = moved, draft
        return moved, draft

    def _take(self, key: str | None, draft: Draft = Draft()) -> None:  # noqa: B008
        self._moved.pop(key or "", None)  # The other tab's version is wanted after all.
        self.key, self.draft = key or self._new_key(), self.library.get(key or "", draft)

    def _named_apart(self, draft: Draft) -> Draft:
        taken = [known.name or UNNAMED() for known in self.library.values()]
        return draft._replace(name=free_name(draft.name or UNNAMED(), taken))

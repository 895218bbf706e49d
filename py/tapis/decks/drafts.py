"""A deck as its author writes it: the list as typed, answers to its doubts, pictures and sounds."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from tapis import saves
from tapis.decks import seen_pairs
from tapis.decks.deck import (
    MOST_PAIRS,
    Deck,
    Face,
    Pair,
    is_device_name,
    read_deck,
    read_face,
    write_deck,
    write_face,
)
from tapis.decks.lists.decoding import LARGEST_LIST
from tapis.decks.lists.reader import Choices, Reading, read_list
from tapis.decks.lists.rows import MOST_COLUMNS, is_separator
from tapis.decks.lists.writer import for_editing
from tapis.decks.problems import Problem, Refused
from tapis.saves import Data

EDITORS_REMEMBERED = 50


@lru_cache(maxsize=4)
def _read_list(text: str, choices: Choices, version: int | None = None) -> Reading:
    if version is None:
        return read_list(text, choices)
    from tapis.decks.old_lists.migration import read_as_stored

    return read_as_stored(text, choices, version)


class Draft(NamedTuple):
    name: str = ""
    text: str = ""
    choices: Choices = Choices()
    pictures: tuple[Pair, ...] = ()  # The pairs that have a picture or a sound, which comes first.
    languages: tuple[str, str] = ("", "")
    heard: int | None = None
    illustrations: tuple[Face, ...] = ()  # Words of the list, each with its emoji or its photo.
    illustrated_side: int = 0
    seen: str | None = None  # The pairs that its author saw, once the list has been read.
    to_migrate: int | None = None  # The version of the library that stored the list alone.
    # Each visit that changed it, with how many changes: what tells an old copy from a rival one.
    edits: tuple[tuple[str, int], ...] = ()

    @property
    def digest(self) -> str:
        """Of what its author wrote."""
        written = write_draft(self._replace(seen=None, to_migrate=None, edits=()))
        return f"{crc32(ascii(written).encode()):08x}"

    @property
    def history(self) -> tuple[tuple[str, int], ...]:
        return self.edits or ((self.digest, 0),)

    def following(self, earlier: "Draft", editor: str) -> "Draft":
        edits = dict(earlier.history)
        edits[editor] = edits.pop(editor, 0) + 1
        return self._replace(edits=(*edits.items(),)[-EDITORS_REMEMBERED:])

    @property
    def is_blank(self) -> bool:
        return not (self.text.strip() or self.pictures)

    @property
    def media(self) -> list[str]:
        return Deck("", (*self.pictures, *((face, face) for face in self.illustrations))).media

    def reading(self) -> Reading:
        """With the reader's notes, unless it would now find other pairs than those seen."""
        reading = _read_list(self.text, self.choices, self.to_migrate)
        if self.seen is None or reading.pairs == self.pairs():
            return reading
        return reading._replace(pairs=self.pairs(), notes=[])

    def pairs(self) -> dict[int, Pair]:
        """Those of the list, by line."""
        return (
            self.reading().pairs
            if self.seen is None
            else seen_pairs.read_seen(self.seen, self.text)
        )

    def settled(self) -> "Draft":
        """With its pairs decided, if the list can be read."""
        try:
            seen = self.seen or seen_pairs.write_seen(self.pairs(), self.text)
        except Refused:
            return self
        return self._replace(seen=seen, to_migrate=None)

    def words(self) -> list[Pair]:
        """The pairs of the list, illustrated."""
        shown, pairs = {face.text: face for face in self.illustrations}, self.pairs().values()
        if self.illustrated_side:
            return [(one, shown.get(other.text, other)) for one, other in pairs]
        return [(shown.get(one.text, one), other) for one, other in pairs]

    def deck(self) -> Deck:
        pairs = (*self.words(), *self.pictures)
        if len(pairs) > MOST_PAIRS:
            raise Refused(Problem.TOO_MANY_PAIRS)
        return Deck(self.name, pairs, self.languages, self.heard)

    def holds(self, deck: Deck) -> bool:
        try:
            return self.deck()._replace(name=deck.name) == deck
        except Refused:
            return False

    def with_text(self, text: str) -> "Draft":
        """Once the list is gone, so are the answers about it."""
        return self._replace(text=text).with_choices(self.choices if text.strip() else Choices())

    def with_choices(self, choices: Choices) -> "Draft":
        return self._replace(choices=choices, seen=None, to_migrate=None)

    def with_pictures(self, index: int, *pairs: Pair, replacing: int = 0) -> "Draft":
        pictures = self.pictures[:index] + pairs + self.pictures[index + replacing :]
        if len(pictures) > MOST_PAIRS:
            raise Refused(Problem.TOO_MANY_PAIRS)
        return self._replace(pictures=pictures)

    def with_face(self, old: str, new: str) -> "Draft":
        """With another picture in the place of one, wherever it is used."""

        def swapped(face: Face) -> Face:
            return face._replace(picture=new) if face.picture == old else face

        return self._replace(pictures=tuple((swapped(a), swapped(b)) for a, b in self.pictures))

    def with_second(self, first: Face, second: Face) -> "Draft":
        """With a picture or a sound beside `first`. A text that was there becomes its name."""
        for index, (one, other) in enumerate(self.pictures):
            if one.media == first.media and not has_two_pictures((one, other)):
                if not other.media:
                    second = second._replace(text=other.text, from_file=False)
                return self.with_pictures(index, (one, second), replacing=1)
        return self.with_pictures(len(self.pictures), (second, second))

    def paired_with_names(self) -> "Draft":
        """Each picture or sound that is alone goes with its name, unless a device made that up."""
        named = [
            (a._replace(from_file=False), Face(a.text))
            if a == b and a.text and not is_device_name(a.text)
            else (a, b)
            for a, b in self.pictures
        ]
        return self._replace(pictures=tuple(named))

    def spoken_in(self, languages: tuple[str, str], heard: int | None) -> "Draft":
        """A side with no language cannot be the one that is only heard."""
        can_be_heard = heard is not None and languages[heard]
        return self._replace(languages=languages, heard=heard if can_be_heard else None)


def draft_of(deck: Deck) -> Draft:
    words = [(one, other) for one, other in deck.pairs if one.is_word and other.is_word]
    others = [(a, b) for a, b in deck.pairs if not (a.is_word and b.is_word)]
    pictures = [(b, a) if a.is_word else (a, b) for a, b in others]
    text = for_editing([(Face(one.text), Face(other.text)) for one, other in words])
    side = int(any(other.illustration for _, other in words))
    illustrations = tuple({pair[side]: 0 for pair in words if pair[side].illustration})
    spoken = deck.languages, deck.heard
    return Draft(deck.name, text, Choices(), tuple(pictures), *spoken, illustrations, side)


def has_two_pictures(pair: Pair) -> bool:
    """Or sounds, or one of each."""
    return pair[1].media not in ("", pair[0].media)


def renamed(pair: Pair, side: int, text: str) -> Pair:
    """A pair with a picture or a sound, once one of its two fields is edited.

    The second field holds a text to go with the picture, or the name of a second picture.

    >>> cat = Face("cat", "5f3a")
    >>> renamed((cat, cat), 1, "chat")[1].text, renamed((cat, Face("chat")), 1, "") == (cat, cat)
    ('chat', True)
    """
    one, other = pair
    if side == 0:
        one = one._replace(text=text, from_file=False)
        return one, one if other.media == one.media else other
    if has_two_pictures(pair):
        return one, other._replace(text=text, from_file=False)
    return one, Face(text) if text else one


def write_draft(draft: Draft) -> Data:
    pictured = write_deck(Deck(draft.name, draft.pictures, draft.languages, draft.heard))
    shown = {
        "illustrations": [*map(write_face, draft.illustrations)],
        "illustrated_side": draft.illustrated_side,
    }
    listed = {"list": draft.text, **draft.choices._asdict(), "seen": draft.seen}
    waiting = {"to_migrate": draft.to_migrate} if draft.to_migrate else {}
    return (
        pictured
        | listed
        | shown
        | waiting
        | ({"edits": [f"{who}:{n}" for who, n in draft.edits]} if draft.edits else {})
    )


def read_draft(data: Data) -> Draft:
    name, pictures, languages, heard = read_deck(data)
    saves.require(all(one.media for one, _ in pictures), "a picture or a sound first")
    columns = [saves.integer(n, 0, MOST_COLUMNS) for n in saves.items(data.get("columns") or [], 2)]
    separator = None if data.get("separator") is None else saves.text(data["separator"])
    saves.require(separator is None or is_separator(separator), "a separator")
    choices = Choices(
        separator,
        (columns[0], columns[-1]) if columns else None,
        tuple(map(saves.text, saves.items(data.get("kept")))),
        tuple(map(saves.text, saves.items(data.get("dropped")))),
        saves.flag(data.get("from_csv")),
    )
    text = saves.text(data.get("list"), LARGEST_LIST)
    illustrations = tuple(map(read_face, saves.items(data.get("illustrations", []))))
    side = saves.integer(data.get("illustrated_side", 0), 0, 1)
    draft = Draft(name, text, choices, pictures, languages, heard, illustrations, side)
    draft = draft._replace(edits=tuple(map(_read_edit, saves.items(data.get("edits", [])))))
    if "seen" not in data:
        version = 1 if data.get("as_before", True) else 2 if data.get("as_version_2", True) else 3
        return draft._replace(to_migrate=version)
    seen = None if data["seen"] is None else saves.text(data["seen"], LARGEST_LIST)
    saves.require(seen is None or seen_pairs.FORM.fullmatch(seen), "pairs")
    return draft._replace(
        seen=seen, to_migrate=saves.one_of(data.get("to_migrate"), [None, 1, 2, 3])
    )


def _read_edit(value: object) -> tuple[str, int]:
    if not (found := re.fullmatch(r"(.+):([0-9]{1,9})", saves.text(value))):
        raise saves.Damaged("expected an editor and a count")
    return found[1], int(found[2])

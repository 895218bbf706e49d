"""A deck as its author writes it: the list as typed, the answers to its doubts, and pictures."""

from functools import lru_cache
from typing import NamedTuple

from tapis import saves
from tapis.memory.deck import MOST_PAIRS, Deck, Face, Pair, read_deck, write_deck
from tapis.memory.decks.decoding import LARGEST_LIST
from tapis.memory.decks.list_writer import for_editing
from tapis.memory.decks.lists import Choices, Reading, read_list
from tapis.memory.decks.problems import Problem, Refused
from tapis.memory.decks.rows import MOST_COLUMNS, SEPARATORS
from tapis.saves import Data

_read_list = lru_cache(maxsize=4)(read_list)


class Draft(NamedTuple):
    name: str = ""
    text: str = ""
    choices: Choices = Choices()
    pictures: tuple[Pair, ...] = ()  # The pairs that have a picture. It is their first face.

    @property
    def is_blank(self) -> bool:
        return not (self.text.strip() or self.pictures)

    def reading(self) -> Reading:
        return _read_list(self.text, self.choices)

    def deck(self) -> Deck:
        pairs = (*self.reading().pairs.values(), *self.pictures)
        if len(pairs) > MOST_PAIRS:
            raise Refused(Problem.TOO_MANY_PAIRS)
        return Deck(self.name, pairs)

    def holds(self, deck: Deck) -> bool:
        try:
            return self.deck().pairs == deck.pairs
        except Refused:
            return False

    def with_pictures(self, index: int, *pairs: Pair, replacing: int = 0) -> "Draft":
        pictures = self.pictures[:index] + pairs + self.pictures[index + replacing :]
        if len(pictures) > MOST_PAIRS:
            raise Refused(Problem.TOO_MANY_PAIRS)
        return self._replace(pictures=pictures)


def draft_of(deck: Deck) -> Draft:
    texts = [(one, other) for one, other in deck.pairs if not (one.picture or other.picture)]
    pictures = [(a, b) if a.picture else (b, a) for a, b in deck.pairs if a.picture or b.picture]
    return Draft(deck.name, for_editing(texts), pictures=tuple(pictures))


def has_two_pictures(pair: Pair) -> bool:
    return pair[1].picture not in ("", pair[0].picture)


def renamed(pair: Pair, side: int, text: str) -> Pair:
    """A pair with a picture, once one of its two fields is edited.

    The second field holds a text to go with the picture, or the name of a second picture.

    >>> cat = Face("cat", "5f3a")
    >>> renamed((cat, cat), 1, "chat")[1], renamed((cat, Face("chat")), 1, "") == (cat, cat)
    (Face(text='chat', picture=''), True)
    """
    one, other = pair
    if side == 0:
        one = one._replace(text=text)
        return one, one if other.picture == one.picture else other
    if has_two_pictures(pair):
        return one, other._replace(text=text)
    return one, Face(text) if text else one


def write_draft(draft: Draft) -> Data:
    pictured = write_deck(Deck(draft.name, draft.pictures))
    return {**pictured, "list": draft.text, **draft.choices._asdict()}


def read_draft(data: Data) -> Draft:
    name, pictures, *_ = read_deck(data)
    saves.require(all(one.picture for one, _ in pictures), "a picture first in each pair")
    columns = [saves.integer(n, 0, MOST_COLUMNS) for n in saves.items(data.get("columns") or [], 2)]
    choices = Choices(
        saves.one_of(data.get("separator"), [None, *SEPARATORS]),
        (columns[0], columns[-1]) if columns else None,
        tuple(map(saves.text, saves.items(data.get("kept")))),
        tuple(map(saves.text, saves.items(data.get("dropped")))),
        saves.flag(data.get("from_csv")),
    )
    return Draft(name, saves.text(data.get("list"), LARGEST_LIST), choices, pictures)

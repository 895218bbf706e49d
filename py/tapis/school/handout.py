"""What a link to a deck gives to pupils: the lesson, or a game of one size for one player."""

from typing import NamedTuple

from tapis import saves
from tapis.decks.deck import Deck
from tapis.links import query
from tapis.memory.grid import FULL_GRIDS
from tapis.memory.settings import MOST_PAIRS, Settings
from tapis.slots import Slot, Storage

Choice = tuple[bool, int]  # Whether it is the lesson, and the game's size: 0 follows the deck's.


class Handout(NamedTuple):
    deck: Deck
    lesson: bool
    pairs: int

    @staticmethod
    def usual(deck: Deck) -> "Handout":
        """The whole deck: as a game if it fits on a table, and otherwise as the lesson."""
        fits = len(deck.pairs) <= MOST_PAIRS
        return Handout(deck, not fits, len(deck.pairs) if fits else Settings().pairs)

    @staticmethod
    def chosen(deck: Deck, choice: Choice | None) -> "Handout":
        usual = Handout.usual(deck)
        lesson, pairs = choice or usual.choice
        return Handout(deck, lesson, pairs if pairs in usual.sizes else usual.pairs)

    @property
    def choice(self) -> Choice:
        return self.lesson, 0 if self.pairs == Handout.usual(self.deck).pairs else self.pairs

    @property
    def sizes(self) -> list[int]:
        most = min(len(self.deck.pairs), MOST_PAIRS)
        return [*(size for size in FULL_GRIDS if size < most), most]

    def page(self, fragment: str) -> str:
        """Its address in the site. `fragment` holds the deck."""
        return ("lesson.html" if self.lesson else f"memory.html?pairs={self.pairs}") + fragment


def choice_slot(device: Storage, key: str) -> Slot[Choice]:
    def read(data: saves.Data) -> Choice:
        return saves.flag(data.get("lesson")), saves.integer(data.get("pairs"))

    def write(choice: Choice) -> saves.Data:
        return dict(zip(("lesson", "pairs"), choice, strict=True))

    return Slot(f"device.sharing.{key}", 1, read, write, device)


def lesson_page(fragment: str, key: str | None) -> str:
    """For a deck of this browser's library if it has a `key`, or else the one in `fragment`."""
    return "lesson.html" + (query({"deck": key}) if key else fragment)


def results_page(fragment: str, key: str | None) -> str:
    """
    >>> results_page("#deck=eN", None), results_page("", "5f")
    ('teacher.html?view=marks#deck=eN', 'teacher.html?view=marks&deck=5f')
    """
    return _at_the_desk("marks", fragment, key)


def assigning_page(fragment: str, key: str | None) -> str:
    return _at_the_desk("assignments", fragment, key)


def _at_the_desk(view: str, fragment: str, key: str | None) -> str:
    return "teacher.html" + query({"view": view, "deck": key}) + ("" if key else fragment)

"""What a link to a deck gives to pupils: the lesson, or a game of one size for one player."""

from typing import NamedTuple

from tapis.decks.deck import Deck
from tapis.links import query
from tapis.memory.grid import FULL_GRIDS
from tapis.memory.settings import MOST_PAIRS, Settings


class Handout(NamedTuple):
    deck: Deck
    lesson: bool
    pairs: int

    @staticmethod
    def usual(deck: Deck) -> "Handout":
        """The whole deck: as a game if it fits on a table, and otherwise as the lesson."""
        fits = len(deck.pairs) <= MOST_PAIRS
        return Handout(deck, not fits, len(deck.pairs) if fits else Settings().pairs)

    @property
    def sizes(self) -> list[int]:
        most = min(len(self.deck.pairs), MOST_PAIRS)
        return [*(size for size in FULL_GRIDS if size < most), most]

    def page(self, fragment: str) -> str:
        """Its address in the site. `fragment` holds the deck."""
        return ("lesson.html" if self.lesson else f"memory.html?pairs={self.pairs}") + fragment


def lesson_page(fragment: str, key: str | None) -> str:
    """For a deck of this browser's library if it has a `key`, or else the one in `fragment`."""
    return "lesson.html" + (query({"deck": key}) if key else fragment)


def results_page(fragment: str, key: str | None) -> str:
    """
    >>> results_page("#deck=eN", None), results_page("", "5f")
    ('lesson.html?results=1#deck=eN', 'lesson.html?results=1&deck=5f')
    """
    return "lesson.html" + query({"results": 1, "deck": key}) + ("" if key else fragment)

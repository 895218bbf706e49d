"""The game that a link asks for, and the link that asks for a game."""

from typing import NamedTuple
from zlib import crc32

from tapis.decks.deck import Deck
from tapis.links import Link, query
from tapis.memory.doors import FIRST_SETTINGS, Door
from tapis.memory.game import LONGEST_SEED
from tapis.memory.settings import Settings, link_settings

LONGEST_CHALLENGE = 2000
LONGEST_DUEL = 3000
CHILD_SETTINGS = FIRST_SETTINGS[Door.CHILD]
_MORE_THAN_TWO = {"deal", "pairs", "theme", "child"}


class Request(NamedTuple):
    deal: str | None = None
    settings: Settings | None = None
    deck: Deck | None = None
    fragment: str = ""  # The deck, as the link spelled it.
    challenge: str = ""
    child: bool = False
    duel: str = ""
    door: Door | None = None  # The link is that door's, and asks for nothing more.

    @property
    def key(self) -> str:
        """A short text that is equal for equal requests, and empty when nothing is asked."""
        if not (self.deal or self.settings or self.deck):
            return ""
        packed = crc32(self.fragment.encode()) if self.deck else None
        return query({"deal": self.deal, **self._settings(), "deck": packed})

    @property
    def address(self) -> str:
        more = {name: getattr(self, name) or None for name in ("challenge", "duel", "child")}
        return query({"deal": self.deal, **self._settings(), **more}).rstrip("?") + self.fragment

    def _settings(self) -> dict[str, object]:
        """The size, and whatever else differs from the defaults."""
        chosen, usual = self.settings._asdict() if self.settings else {}, Settings()._asdict()
        return {k: v for k, v in chosen.items() if k == "pairs" or v != usual[k]}


def read_request(link: Link) -> Request:
    deal, child = link.read("deal", _deal), bool(link.switch("child"))
    settings, door = link_settings(link), None
    if child and not (deal or settings):
        settings, door = CHILD_SETTINGS, Door.CHILD
    elif settings == FIRST_SETTINGS[Door.TWO] and not link.values.keys() & _MORE_THAN_TWO:
        door = Door.TWO
    challenge = link.values.get("challenge", "")[:LONGEST_CHALLENGE]
    duel = link.values.get("duel", "")[:LONGEST_DUEL]
    return Request(deal, settings, challenge=challenge, child=child, duel=duel, door=door)


def _deal(text: str) -> str:
    if not 0 < len(text) <= LONGEST_SEED:
        raise ValueError(text)
    return text

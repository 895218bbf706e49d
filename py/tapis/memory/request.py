"""The game that a link asks for, and the link that asks for a game."""

from typing import NamedTuple
from zlib import crc32

from tapis.links import Link, query
from tapis.memory.deck import Deck
from tapis.memory.game import LONGEST_SEED
from tapis.memory.settings import Settings, link_settings

LONGEST_CHALLENGE = 2000
CHILD_SETTINGS = Settings(pairs=4, theme="animals")


class Request(NamedTuple):
    deal: str | None = None
    settings: Settings | None = None
    deck: Deck | None = None
    fragment: str = ""  # The deck, as the link spelled it.
    challenge: str = ""
    child: bool = False

    @property
    def key(self) -> str:
        """A short text that is equal for equal requests, and empty when nothing is asked."""
        if not (self.deal or self.settings or self.deck):
            return ""
        packed = crc32(self.fragment.encode()) if self.deck else None
        return query({"deal": self.deal, **self._settings(), "deck": packed})

    @property
    def address(self) -> str:
        more = {"challenge": self.challenge or None, "child": self.child or None}
        return query({"deal": self.deal, **self._settings(), **more}).rstrip("?") + self.fragment

    def _settings(self) -> dict[str, object]:
        """The size, and whatever else differs from the defaults."""
        chosen, usual = self.settings._asdict() if self.settings else {}, Settings()._asdict()
        return {k: v for k, v in chosen.items() if k == "pairs" or v != usual[k]}


def read_request(link: Link) -> Request:
    deal, child = link.read("deal", _deal), bool(link.switch("child"))
    settings = link_settings(link) or (CHILD_SETTINGS if child and not deal else None)
    challenge = link.values.get("challenge", "")[:LONGEST_CHALLENGE]
    return Request(deal, settings, challenge=challenge, child=child)


def _deal(text: str) -> str:
    if not 0 < len(text) <= LONGEST_SEED:
        raise ValueError(text)
    return text

"""The page's address: the game that a link asks for, and the link to a game."""

from typing import NamedTuple
from zlib import crc32

from pyscript import window

from tapis.links import Link, query
from tapis.memory.deck import Deck
from tapis.memory.game import LONGEST_SEED, Game
from tapis.memory.settings import Settings, link_settings
from tapis.web import messages, shell
from tapis.web.events import Refusal
from tapis.web.features import fetch_feature


class Request(NamedTuple):
    deal: str | None = None
    settings: Settings | None = None
    deck: Deck | None = None
    fragment: str = ""  # The deck, as the link spelled it.

    @property
    def key(self) -> str:
        """A short text that is equal for equal requests, and empty when nothing is asked."""
        if not (self.deal or self.settings or self.deck):
            return ""
        packed = crc32(self.fragment.encode()) if self.deck else None
        return query({"deal": self.deal, **self._settings(), "deck": packed})

    def show(self) -> None:
        """Put it in the address bar, so that a reload asks for the same."""
        language = Link(window.location.search).values.get("lang")
        asked = query({"deal": self.deal, **self._settings(), "lang": language}).rstrip("?")
        url = shell.address(asked + self.fragment)
        window.history.replaceState(window.history.state, "", url)

    def _settings(self) -> dict[str, object]:
        return _chosen(self.settings) if self.settings else {}


async def read_request(link: Link) -> Request:
    request = Request(link.read("deal", _deal), link_settings(link))
    fragment = window.location.hash
    if not fragment.startswith("#deck"):
        return request
    await fetch_feature("tapis.web.memory.decks.sharing")
    from tapis.web.memory.decks import sharing

    try:
        return request._replace(deck=sharing.deck_of(fragment), fragment=fragment)
    except Refusal as refusal:
        messages.notify(refusal.reason)
        return request


async def link_to(game: Game, deck: Deck | None) -> str:
    fragment = ""
    if deck:
        await fetch_feature("tapis.web.memory.decks.sharing")
        from tapis.web.memory.decks import sharing

        fragment = sharing.fragment_of(deck)
    return shell.address(query({"deal": game.seed, **_chosen(game.settings)}) + fragment)


def link_to_deck(settings: Settings, fragment: str) -> str:
    """A link with no deal: everyone who opens it gets a shuffle of their own."""
    return shell.address(query(_chosen(settings)) + fragment)


def _deal(text: str) -> str:
    if not 0 < len(text) <= LONGEST_SEED:
        raise ValueError(text)
    return text


def _chosen(settings: Settings) -> dict[str, object]:
    """The size, and whatever else differs from the defaults."""
    usual = Settings()._asdict()
    return {k: v for k, v in settings._asdict().items() if k == "pairs" or v != usual[k]}

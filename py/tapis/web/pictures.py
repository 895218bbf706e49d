"""Pictures decoded ahead, so that a card's face never flashes in late."""

from pyscript import window

from tapis.web.dom import Element
from tapis.web.events import next_event
from tapis.web.features import Unavailable

_kept: dict[str, Element] = {}  # A browser may forget a picture that no element holds.


def preload(urls: list[str]) -> None:
    """Start downloading pictures, without waiting for them."""
    for url in urls:
        if url not in _kept:
            _kept[url] = window.Image.new()
            _kept[url].src = url


async def load(urls: list[str]) -> None:
    """Wait until all these pictures can be shown at once."""
    preload(urls)
    for url in urls:
        picture = _kept.get(url)
        if picture and not picture.complete:
            await next_event(picture, "load", "error")
        if not (picture and picture.naturalWidth):
            for broken in [
                u for u, kept in _kept.items() if kept.complete and not kept.naturalWidth
            ]:
                del _kept[broken]
            raise Unavailable(url)


def forget_all_but(urls: list[str]) -> None:
    for url in set(_kept) - set(urls):
        del _kept[url]

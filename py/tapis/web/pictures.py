"""Pictures decoded ahead, so that a card's face never flashes in late."""

from pyscript import window

from tapis.texts import Text
from tapis.web import messages
from tapis.web.dom import Element
from tapis.web.events import Timer, next_event, run
from tapis.web.features import PATIENCE_MS, UNAVAILABLE, Unavailable

_ENGLISH = {f"images/{n}.png": f"images/en/{n}.png" for n in range(1, 53) if n % 13 in (0, 11, 12)}
_kept: dict[str, Element] = {}  # A browser may forget a picture that no element holds.
_patience = Timer()


def in_language(url: str) -> str | None:
    """A `srcset` for a court card, whose picture says V, D or R, where others want J, Q or K."""
    return _ENGLISH.get(url) if Text.language != "fr" else None


def preload(urls: list[str]) -> None:
    """Download pictures in the background, once the page is ready."""

    async def later() -> None:
        await window.tapis.settled
        _download(urls)

    run(later)


def _download(urls: list[str]) -> None:
    for url in (in_language(url) or url for url in urls):
        if url not in _kept:
            _kept[url] = window.Image.new()
            _kept[url].src = url


async def load(urls: list[str]) -> None:
    """Wait until all these pictures can be shown at once."""
    _download(urls)
    for url in (in_language(url) or url for url in urls):
        picture = _kept.get(url)
        if picture and not picture.complete:
            _patience.start(PATIENCE_MS, _give_up)
            await next_event(picture, "load", "error")
            _patience.cancel()
        if not (picture and picture.naturalWidth):
            for broken in [
                u for u, kept in _kept.items() if kept.complete and not kept.naturalWidth
            ]:
                del _kept[broken]
            raise Unavailable(url)
    messages.withdraw(UNAVAILABLE)


def _give_up() -> None:
    """A browser waits for ever on a stalled picture. With no address, it reports an error."""
    for picture in _kept.values():
        if not picture.complete:
            picture.src = ""


def forget_all_but(urls: list[str]) -> None:
    for url in set(_kept) - {in_language(url) or url for url in urls}:
        del _kept[url]

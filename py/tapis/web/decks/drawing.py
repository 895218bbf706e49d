"""Cards of text and of sound, as SVG pictures.

The addresses are `data:` ones: there is nothing to release after a game.
"""

from functools import cache, lru_cache
from html import escape

from pyscript import document, window

from tapis.decks.lettering import LINE_HEIGHT, Lettering
from tapis.web.dom import Element

CREAM = "#fbf6e9"
FONT = "system-ui,'Segoe UI',Roboto,'Noto Sans',sans-serif"
CAPTION = 0.42
_HEIGHT = 1000
_INKS = ("#1d2320", "#12386b")
# The second side has a band too, for those who do not tell the colours apart.
_PAPERS = (CREAM, f"linear-gradient(#dcebf7 95.5%,{_INKS[1]} 0)")
_SPEAKER = (
    '<svg y="200" height="600" viewBox="0 0 24 24"><path d="M3 9v6h4l5 4V5L7 9z"/>'
    '<path d="M15 9a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12" fill="none" stroke="currentColor"'
    ' stroke-width="1.8" stroke-linecap="round"/></svg>'
)


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    """For letters of size 1. A canvas measures a text with no layout of the page."""
    return float(_brush().measureText(text).width) / 100


def text_card(lettering: Lettering, side: int, shape: float) -> str:
    return _card(_lines(lettering, 1), side, shape)


def illustrated_card(
    emoji: str, photo: str, caption: Lettering | None, side: int, shape: float
) -> str:
    """A caption is laid out for a card of its own, which is `CAPTION` as high as this one."""
    room = _HEIGHT * (1 - CAPTION if caption else 1)
    if photo:
        shown = (
            f'<image href="{escape(photo)}" y="{0.06 * room}" width="100%" height="{0.94 * room}"/>'
        )
    else:
        size = room * (0.75 if caption else 0.6)
        place = f'x="50%" y="{(0.57 if caption else 0.5) * room + 0.35 * size:.0f}"'
        shown = f'<text {place} style="text-anchor:middle;font-size:{size:.0f}px">'
        shown += f"{escape(emoji)}</text>"
    return _card(shown + (_lines(caption, CAPTION) if caption else ""), side, shape)


def _lines(lettering: Lettering, share: float) -> str:
    """In the lowest `share` of a card."""
    size = lettering.size * _HEIGHT * share
    step = size * LINE_HEIGHT
    top = _HEIGHT * (1 - share / 2) - step * (len(lettering.lines) - 1) / 2 + 0.35 * size
    lines = "".join(
        f'<text x="50%" y="{top + n * step:.0f}">{escape(line)}</text>'
        for n, line in enumerate(lettering.lines)
    )
    style = f"font:600 {size:.1f}px {FONT};text-anchor:middle;text-rendering:geometricPrecision"
    return f"<style>text{{{style};unicode-bidi:plaintext}}</style>{lines}"


def sound_card(side: int, shape: float) -> str:
    return _card(_SPEAKER, side, shape)


def _card(content: str, side: int, shape: float) -> str:
    width = round(shape * _HEIGHT)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{_HEIGHT}" '
        f'viewBox="0 0 {width} {_HEIGHT}" color="{_INKS[side]}" fill="currentColor" '
        f'style="background:{_PAPERS[side]}">{content}</svg>'
    )
    return f"data:image/svg+xml,{window.encodeURIComponent(svg)}"


@cache
def _brush() -> Element:
    brush = document.createElement("canvas").getContext("2d")
    brush.font = f"600 100px {FONT}"
    return brush

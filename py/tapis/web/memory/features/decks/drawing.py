"""A picture for each face of a deck. A text becomes an SVG card, written as large as it fits.

The browser lays the text out, so every script gets its own direction, shaping and line breaks.
The addresses are `data:` ones: there is nothing to release after a game.
"""

import re
from functools import cache, lru_cache
from urllib.parse import quote

from pyscript import document, window

from tapis.memory.deck import Face
from tapis.texts import NO_BREAK
from tapis.web.dom import Element, mark
from tapis.web.memory.features.decks import picture_store

CREAM = "#fbf6e9"
SVG = "http://www.w3.org/2000/svg"
# In thousandths of a card.
SIDE, ROOM = 1000, 880
SMALLEST, LARGEST, STEP = 30, 500, 6
SMALLEST_UNBROKEN = 115  # Below this, cutting a long word reads better than shrinking it.
# What stays on one line: a short sum, French punctuation, and large numbers.
SHORT_SUM = re.compile(r"[\d +\-−–×x*÷/:=,.%]{1,12}")
TIED = r" (?=[!?;»])|(?<=«) |(?<=\d) (?=\d{3}\b)"

LETTERING = (
    "all:initial;display:block;color:#1d2320;text-align:center;-webkit-text-size-adjust:none;"
    'font:600 100px/1.15 system-ui,"Segoe UI",Roboto,"Noto Sans",sans-serif;'
)


async def picture_urls(faces: list[Face]) -> list[str]:
    """A picture that is gone leaves a card with its name."""
    pictures = await picture_store.find_pictures(face.picture for face in faces if face.picture)
    return [pictures.get(face.picture) or _text_url(face.text or "?") for face in faces]


@lru_cache(maxsize=256)
def _text_url(text: str) -> str:
    card = window.XMLSerializer.new().serializeToString(text_card(text, CREAM))
    return "data:image/svg+xml," + quote(card)


def text_card(text: str, background: str) -> Element:
    """An `<svg>` element."""
    words = document.createElement("div")
    words.dir, words.lang = "auto", "und"  # With no language, both layouts choose the same fonts.
    words.textContent = re.sub(TIED, NO_BREAK, text)
    words.style.cssText = f"{LETTERING}width:{ROOM}px"
    if SHORT_SUM.fullmatch(text):
        words.style.whiteSpace = "nowrap"
    _fit(words)
    words.style.width = f"{ROOM + 10}px"  # Scaled letters may be a hair wider.

    frame = document.createElement("div")
    frame.style.cssText = (
        f"display:grid;place-content:center;height:{SIDE}px;background:{background}"
    )
    frame.append(words)
    card, holder = (document.createElementNS(SVG, name) for name in ("svg", "foreignObject"))
    for element in (card, holder):
        mark(element, "width", SIDE)
        mark(element, "height", SIDE)
    mark(card, "viewBox", f"0 0 {SIDE} {SIDE}")
    holder.append(frame)
    card.append(holder)
    return card


@cache
def _bench() -> Element:
    """Where a text is measured, unseen, with no effect on the layout of the page."""
    bench = document.createElement("div")
    bench.style.cssText = "position:fixed;top:0;width:0;height:0;contain:strict;visibility:hidden"
    document.body.append(bench)
    return bench


def _fit(words: Element) -> None:
    _bench().append(words)
    size = _largest_size(words)
    if size < SMALLEST_UNBROKEN:
        words.style.overflowWrap = "anywhere"
        broken = _largest_size(words)
        if broken > 1.25 * size or size == SMALLEST:
            size = broken
        else:
            words.style.overflowWrap = "normal"
    words.style.fontSize = f"{size}px"
    words.remove()


def _largest_size(words: Element) -> int:
    fits, too_large, style = SMALLEST, LARGEST, words.style
    while too_large - fits > STEP:
        size = (fits + too_large) // 2
        style.fontSize = f"{size}px"
        if words.scrollWidth <= ROOM and words.offsetHeight <= ROOM:
            fits = size
        else:
            too_large = size
    return fits

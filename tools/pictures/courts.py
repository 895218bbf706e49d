"""The jacks, queens and kings: Nicu Buculei's figures, in the table's colours."""

import re
from xml.etree import ElementTree

from PIL import Image

from tools.pictures.palette import INK, RED
from tools.pictures.raster import render, trim
from tools.pictures.sources import openclipart
from tools.pictures.suits import Suit

ZOOM = 2

# Both ends of a gradient take one colour, which gives the flat look of a printed card.
_INKS = {
    INK: ("#000000",),
    RED: ("#c10000", "#ff433e"),
    "#f8d9bd": ("#ffd8c1", "#ffeded"),
    "#e8bd4f": ("#f0eb00", "#ffff00"),
    "#cf9433": ("#f0a700", "#ffed00", "#ff8900"),
    "#1f7a52": ("#008200", "#00d000", "#04cd04", "#0ecf0e", "#00cc00"),
    "#2f62a0": ("#0083cc", "#24a4cc", "#0f90cc", "#1e2ecf", "#1828ce", "#0f1fcc"),
    "#1b3b66": ("#004cb0",),
    "#74407f": ("#ff44ab", "#ff66cc"),
    "#47224f": ("#b30d95",),
    "#8f3f1c": ("#8d0000",),
}
_REPAINT = {old: new for new, olds in _INKS.items() for old in olds}


def figure(suit: Suit, rank: int) -> Image.Image:
    """The bust of rank 11, 12 or 13, without the card and English letters around it."""
    name = f"recreation/games/cards/white/white_{suit.name[0]}_{'jqk'[rank - 11]}"
    source = openclipart(name).decode()
    card = ElementTree.fromstring(re.sub(r"#[0-9a-f]{6}", _repaint, source))
    # The bust is the last element of each file, and a glossy highlight is the bust's last.
    bust = card[-1]
    del bust[-1]
    card[:] = [*card.findall("{*}defs"), bust]
    return trim(render(ElementTree.tostring(card), f"--zoom={ZOOM}"))


def _repaint(colour: re.Match[str]) -> str:
    return _REPAINT.get(colour[0], colour[0])

"""The back of every card. Memory shows it whole, and Blackjack crops its sides to 5:7."""

from PIL import Image

from tools.pictures.palette import BRASS, BURGUNDY, CREAM
from tools.pictures.raster import draw
from tools.pictures.suits import CLUBS, DIAMONDS, HEARTS, SPADES

SIDE = 420
MESH = 30
THREAD = "#a23a3c"
DEEP = "#570f1b"


def back() -> Image.Image:
    middle = SIDE // 2
    medallion = f'<g transform="translate({middle} {middle})">{_medallion()}</g>'
    return draw(SIDE, SIDE, _lattice() + medallion)


def _lattice() -> str:
    half = MESH // 2
    return f"""
        <pattern id="mesh" width="{MESH}" height="{MESH}" patternUnits="userSpaceOnUse">
          <rect width="{MESH}" height="{MESH}" fill="{BURGUNDY}"/>
          <path d="M0 0L{MESH} {MESH}M0 {MESH}L{MESH} 0" stroke="{THREAD}" stroke-width="2"/>
          <path d="M{half} {half - 4}l4 4l-4 4l-4-4z" fill="#c0794c"/>
        </pattern>
        <rect width="{SIDE}" height="{SIDE}" fill="url(#mesh)"/>"""


def _medallion() -> str:
    beads = "".join(
        f'<circle cy="89" r="2.6" fill="{BRASS}" transform="rotate({angle})"/>'
        for angle in range(0, 360, 10)
    )
    signs = "".join(
        f'<g transform="rotate({90 * quarter})">{suit.sign(0, -44, 46, colour=CREAM)}</g>'
        f'<path d="M0-12L3-34L0-70L-3-34Z" fill="{BRASS}" transform="rotate({90 * quarter + 45})"/>'
        for quarter, suit in enumerate((SPADES, HEARTS, CLUBS, DIAMONDS))
    )
    return f"""
        <circle r="108" fill="{BURGUNDY}"/>
        <circle r="100" fill="{DEEP}" stroke="{BRASS}" stroke-width="5"/>
        <circle r="79" fill="{BURGUNDY}" stroke="{BRASS}" stroke-width="2"/>
        <circle r="7" fill="{BRASS}"/>{beads}{signs}"""

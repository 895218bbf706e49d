"""The faces of the 52 playing cards."""

from PIL import Image, ImageDraw, ImageFont

from tools.pictures.courts import figure
from tools.pictures.palette import BRASS, CREAM, PARCHMENT
from tools.pictures.raster import centre, draw, trim
from tools.pictures.sources import FONT
from tools.pictures.suits import SUITS, Suit

WIDTH, HEIGHT = 300, 420
X, Y = WIDTH // 2, HEIGHT // 2
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "V", "D", "R")
ENGLISH_RANKS = (*RANKS[:10], "J", "Q", "K")

# An overlapped card shows only its left 27% (81 px): the index stays inside that strip.
INDEX_X, INDEX_WIDTH = 44, 66
PANEL_X, PANEL_Y = 84, 22

# Pips as (column, row), each from -1 to 1.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
PIPS: dict[int, tuple[tuple[float, float], ...]] = {
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -1 / 2)),
    8: (*_SIX, (0, -1 / 2), (0, 1 / 2)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


def card(n: int, ranks: tuple[str, ...] = RANKS) -> Image.Image:
    """Card `n`: clubs 1-13, diamonds 14-26, hearts 27-39, spades 40-52, ace to king."""
    suit, rank = SUITS[(n - 1) // 13], (n - 1) % 13 + 1
    face = Image.new("RGBA", (WIDTH, HEIGHT), CREAM)
    if rank == 1:
        face.alpha_composite(draw(WIDTH, HEIGHT, suit.sign(X, Y, 148)))
    elif rank <= 10:
        face.alpha_composite(_pips(suit, rank))
    else:
        face.alpha_composite(_court(suit, rank))
    face.alpha_composite(_both_ways(_index(suit, ranks[rank - 1])))
    return face


def _index(suit: Suit, rank: str) -> Image.Image:
    """The rank above the suit, in the top left corner. A wide rank is narrowed to fit."""
    sheet = Image.new("RGBA", (800, 600))
    font = ImageFont.truetype(FONT, 384)
    ImageDraw.Draw(sheet).text((40, 450), rank, suit.colour, font, anchor="ls")
    letters = trim(sheet)
    size = min(letters.width // 4, INDEX_WIDTH), letters.height // 4
    corner = draw(WIDTH, HEIGHT, suit.sign(INDEX_X, 128, 60))
    centre(corner, letters.resize(size, Image.Resampling.HAMMING), INDEX_X, 54)
    return corner


def _pips(suit: Suit, rank: int) -> Image.Image:
    signs = "".join(
        suit.sign(X + 35 * column, Y + round(150 * row), 48, turn=180 if row > 0 else 0)
        for column, row in PIPS[rank]
    )
    return draw(WIDTH, HEIGHT, _panel(PARCHMENT) + signs)


def _court(suit: Suit, rank: int) -> Image.Image:
    """A two-headed figure: the bust and its half turn meet under a belt."""
    bust = figure(suit, rank)
    top = PANEL_Y + 10
    half = Image.new("RGBA", (WIDTH, HEIGHT))
    half.alpha_composite(bust.crop((0, 0, bust.width, Y - top)), (X - bust.width // 2, top))
    court = draw(WIDTH, HEIGHT, _panel(PARCHMENT))
    court.alpha_composite(_both_ways(half))
    court.alpha_composite(draw(WIDTH, HEIGHT, _belt(suit) + _panel("none")))
    return court


def _belt(suit: Suit) -> str:
    line = f'd="M{PANEL_X} {Y}H{WIDTH - PANEL_X}"'
    studs = "".join(f'<circle cx="{X + 16 * i}" cy="{Y}" r="3"/>' for i in range(-3, 4))
    return (
        f'<path {line} stroke="{BRASS}" stroke-width="20"/>'
        f'<path {line} stroke="{suit.colour}" stroke-width="16"/>'
        f'<g fill="{BRASS}">{studs}</g>'
    )


def _panel(fill: str) -> str:
    size = f'width="{WIDTH - 2 * PANEL_X}" height="{HEIGHT - 2 * PANEL_Y}"'
    paint = f'fill="{fill}" stroke="{BRASS}" stroke-width="2"'
    return f'<rect x="{PANEL_X}" y="{PANEL_Y}" {size} rx="8" {paint}/>'


def _both_ways(layer: Image.Image) -> Image.Image:
    return Image.alpha_composite(layer, layer.rotate(180))

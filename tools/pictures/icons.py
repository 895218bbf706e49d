"""The app's icon: two cards fanned on the felt."""

from PIL import Image

from tools.pictures.back import back
from tools.pictures.cards import HEIGHT, WIDTH, card
from tools.pictures.palette import CREAM, FELT, RAIL
from tools.pictures.raster import centre, draw, scale

ACE_OF_HEARTS = 27
# A launcher may mask all but a central disc, 80% of the side across: the fan fits in it.
MASKABLE, TIGHT = 800, 560


def icon(side: int, felt: int = MASKABLE) -> Image.Image:
    """The icon, `side` pixels wide. The more `felt`, the smaller the cards."""
    reverse = back()
    margin = (reverse.width - WIDTH) // 2
    reverse = reverse.crop((margin, 0, margin + WIDTH, HEIGHT))
    reverse.alpha_composite(_rounded(f'fill="none" stroke="{CREAM}" stroke-width="24"'))
    table = Image.new("RGBA", (felt, felt), FELT)
    for face, shift, angle in ((reverse, -68, 12), (card(ACE_OF_HEARTS), 68, -12)):
        face.alpha_composite(_rounded(f'fill="none" stroke="{RAIL}" stroke-width="6"'))
        face.putalpha(_rounded("").getchannel("A"))
        padded = face.crop((-4, -4, WIDTH + 4, HEIGHT + 4))
        turned = padded.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        centre(table, turned, felt / 2 + shift, felt / 2)
    return scale(table, side / felt)


def _rounded(paint: str) -> Image.Image:
    return draw(WIDTH, HEIGHT, f'<rect width="{WIDTH}" height="{HEIGHT}" rx="26" {paint}/>')

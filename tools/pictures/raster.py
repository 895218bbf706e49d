"""From SVG to pixels, and from pixels to a small PNG."""

import subprocess
from io import BytesIO
from pathlib import Path

from PIL import Image


def render(svg: bytes, *options: str) -> Image.Image:
    """An SVG document as pixels. The options are rsvg-convert's."""
    png = _pipe(["rsvg-convert", *options], svg)
    return Image.open(BytesIO(png)).convert("RGBA")


def draw(width: int, height: int, shapes: str) -> Image.Image:
    """SVG elements drawn on a transparent sheet."""
    size = f'width="{width}" height="{height}"'
    return render(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{shapes}</svg>'.encode())


def trim(picture: Image.Image) -> Image.Image:
    """The picture without its transparent margins."""
    return picture.crop(picture.getchannel("A").getbbox())


def scale(picture: Image.Image, factor: float) -> Image.Image:
    size = round(picture.width * factor), round(picture.height * factor)
    return picture.resize(size, Image.Resampling.HAMMING)


def centre(sheet: Image.Image, picture: Image.Image, x: float, y: float) -> None:
    """Lay the picture on the sheet with its middle at (x, y)."""
    sheet.alpha_composite(picture, (round(x - picture.width / 2), round(y - picture.height / 2)))


def save(picture: Image.Image, path: Path, colours: int) -> None:
    """Write an opaque palette PNG. It is not dithered: flat areas compress far better."""
    full = BytesIO()
    picture.convert("RGB").save(full, "PNG", compress_level=1)
    reduced = _pipe(["pngquant", "--nofs", "--speed=1", str(colours), "-"], full.getvalue())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(reduced)
    _pipe(["zopflipng", "-y", str(path), str(path)], b"")  # A tenth smaller, with the same pixels.


def _pipe(command: list[str], data: bytes) -> bytes:
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout

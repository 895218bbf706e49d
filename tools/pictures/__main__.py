"""The command: which picture goes in which file, with how many colours."""

import subprocess
import sys
from collections.abc import Iterator

from PIL import Image

from tools.pictures import sources
from tools.pictures.back import back
from tools.pictures.cards import ENGLISH_RANKS, card
from tools.pictures.icons import TIGHT, icon
from tools.pictures.motifs import ANIMALS, CLASSIC, ROBOT, motif
from tools.pictures.raster import save

IMAGES = sources.ROOT / "images"


def pictures() -> Iterator[tuple[str, Image.Image, int]]:
    emoji = sources.openmoji()
    yield "fondcarte.png", back(), 16
    for n, name in enumerate(CLASSIC, 1):
        yield f"carte{n}.png", motif(sources.openclipart(name)), 128
    for n, code in enumerate(ANIMALS, 1):
        yield f"animals/{n}.png", motif(emoji[code]), 32
    yield "computer.png", motif(emoji[ROBOT]), 32
    for n in range(1, 53):
        is_court = n % 13 in (11, 12, 0)
        yield f"{n}.png", card(n), 48 if is_court else 16
        if is_court:
            yield f"en/{n}.png", card(n, ENGLISH_RANKS), 48
    yield "icon-192.png", icon(192), 64
    yield "icon-512.png", icon(512), 32
    yield "favicon.png", icon(64, TIGHT), 64


def main() -> None:
    if missing := sources.missing():
        sys.exit("\n  ".join(["To remake the pictures, first install:", *missing]))
    sizes = []
    try:
        for name, picture, colours in pictures():
            save(picture, IMAGES / name, colours)
            sizes.append((IMAGES / name).stat().st_size)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"`{' '.join(failure.cmd)}` failed, so the pictures were not all remade.")
    print(f"Wrote {len(sizes)} pictures in images/, {sum(sizes) / 1000:.0f} KB in all.")


if __name__ == "__main__":
    main()

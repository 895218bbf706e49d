"""Where the artwork, the font and the programs come from."""

import shutil
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "build" / "pictures"
OPENCLIPART = Path("/usr/share/openclipart/svg")
FONT = ROOT / "node_modules/@fontsource/fraunces/files/fraunces-latin-700-normal.woff"
OPENMOJI_VERSION = "17.0.0"


def missing() -> list[str]:
    """One line for each thing that must be installed first, with the way to install it."""
    needs = (
        (OPENCLIPART.is_dir(), "Openclipart: apt install openclipart-svg"),
        (shutil.which("rsvg-convert"), "rsvg-convert: apt install librsvg2-bin"),
        (shutil.which("pngquant"), "pngquant: apt install pngquant"),
        (shutil.which("zopflipng"), "zopflipng: apt install zopfli"),
        (shutil.which("npm"), "npm: install Node 20 or later"),
        (FONT.is_file(), "the Fraunces font: npm ci"),
    )
    return [advice for present, advice in needs if not present]


def openclipart(name: str) -> bytes:
    """A drawing, by its path in the collection without `.svg`."""
    return (OPENCLIPART / f"{name}.svg").read_bytes()


def openmoji() -> dict[str, bytes]:
    """OpenMoji's colour drawings by code point, such as `1F436`. The package is fetched once."""
    archive = CACHE / f"openmoji-{OPENMOJI_VERSION}.tgz"
    if not archive.is_file():
        CACHE.mkdir(parents=True, exist_ok=True)
        npm = shutil.which("npm") or "npm"
        command = [npm, "pack", "--loglevel=error", f"openmoji@{OPENMOJI_VERSION}"]
        subprocess.run(command, cwd=CACHE, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(archive) as package:
        return {
            Path(member.name).stem: file.read()
            for member in package
            if member.name.startswith("package/color/svg/")
            and (file := package.extractfile(member))
        }

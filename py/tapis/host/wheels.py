"""Fetches the pinned libraries with pip, into the checkout's `libraries/` folder."""

import shutil
import sys
import tempfile
import zipfile
from functools import cache
from hashlib import sha256
from pathlib import Path

from tapis.host.runtime import SetupError, call
from tapis.libraries import LIBRARIES, Library

BROWSERS_PYTHON = "3.14"


@cache  # A failure is not tried again at each rebuild.
def fetch_libraries(checkout: Path) -> dict[str, Library]:
    """The libraries that the checkout has. The games play without them."""
    missing = [each for each in LIBRARIES.values() if not _is_there(checkout, each)]
    if missing:
        print("Fetching the libraries for word lists, QR codes and revision...", flush=True)
    try:
        for library in missing:
            _download(checkout, library)
    except SetupError as error:
        reason = str(error).splitlines()[-1]
        print(f"pip could not fetch them ({reason}). The rest works without.", file=sys.stderr)
    return {name: each for name, each in LIBRARIES.items() if _is_there(checkout, each)}


def read_wheel(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist()}


def _is_there(checkout: Path, library: Library) -> bool:
    path = checkout / library.path
    return path.exists() and sha256(path.read_bytes()).hexdigest() == library.sha256


def _download(checkout: Path, library: Library) -> None:
    name, version, *_, platform = library.wheel.removesuffix(".whl").split("-")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pin.txt").write_text(f"{name}=={version} --hash=sha256:{library.sha256}")
        options = "download -r pin.txt --no-deps --only-binary :all: --retries 1 --timeout 15"
        options += f" --disable-pip-version-check --python-version {BROWSERS_PYTHON}"
        call([*_pip(), *options.split(), "--platform", platform], Path(folder))
        (checkout / library.path).parent.mkdir(exist_ok=True)
        shutil.copyfile(Path(folder, library.wheel), checkout / library.path)


def _pip() -> list[str]:
    """This Python's pip, which -E reveals inside a wheel's build; or else the one on PATH."""
    own = [sys.executable, "-E", "-m", "pip"]
    try:
        call([*own, "--version"])
    except SetupError:
        if other := shutil.which("pip3") or shutil.which("pip"):
            return [other]
        raise
    return own

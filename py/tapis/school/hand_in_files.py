"""The files that a teacher is sent: Python, texts that hold links or codes, and zips of them."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from tapis.refusal import Refusal
from tapis.school.filing import LONGEST_TEXT, Filing
from tapis.school.giving import assignment_in_file
from tapis.texts import Text
from tapis.workshop.keeping import files

LARGEST_ZIP = 50_000_000
MOST_FILES = 1000
_ADDED_BY_SYSTEMS = (".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")

BAD_ZIP = Text(
    "Cette archive est abîmée ou protégée par un mot de passe : décompressez-la d'abord.",
    "This archive is damaged or has a password: unpack it first.",
)
LARGE_ZIP = Text(
    "Une archive est limitée à 50 Mo et 1 000 fichiers.",
    "An archive is limited to 50 MB and 1,000 files.",
)
NOTHING = Text(
    "Il n'y a là ni code Python, ni lien, ni code de résultat.",
    "It holds no Python, no link and no result code.",
)


def read_file(filing: Filing, name: str, content: bytes) -> Iterator[None]:
    """A step for each file. One that is refused stops no other."""
    if not name.lower().endswith(".zip"):
        _read(filing, PurePosixPath(name), content)
        return
    try:
        if len(content) > LARGEST_ZIP:
            raise Refusal(LARGE_ZIP)
        archive = zipfile.ZipFile(io.BytesIO(content))
        paths = {
            PurePosixPath(e.filename.replace("\\", "/")): e
            for e in archive.infolist()
            if not e.is_dir()
        }
        wanted = [p for p in paths if not any(n.startswith(_ADDED_BY_SYSTEMS) for n in p.parts)]
        if not 0 < len(wanted) <= MOST_FILES:
            raise Refusal(LARGE_ZIP if wanted else NOTHING)
        folders = {path.parent for path in wanted}
        for path in wanted:
            with archive.open(paths[path]) as file:
                _read(filing, path, file.read(LONGEST_TEXT + 1), len(folders) > 1)
            yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        filing.refuse(name, BAD_ZIP)
    except Refusal as refusal:
        filing.refuse(name, refusal.reason)


def _read(filing: Filing, path: PurePosixPath, content: bytes, by_folder: bool = False) -> None:
    """Unsigned work takes the name of its file, or of its folder where each pupil has one."""
    folder = path.parent.name
    by_folder = by_folder or bool(re.search(r"_\d+_assign", folder))  # Moodle's, even one alone.
    label = folder.partition("_")[0] if by_folder and folder else path.stem
    found, is_python = filing.found, path.suffix.lower() == ".py"
    try:
        if lesson := None if is_python else assignment_in_file(content):
            filing.take_lesson(lesson)
        elif not is_python and len(content) <= LONGEST_TEXT:
            from chardet import detect  # The page loads it unless every file is Python.

            encoding = detect(content)["encoding"] or "utf-8"
            filing.read_text(content.decode(encoding, "replace"), str(path))
        if filing.found == found:
            filing.take_work(files.read_file(files.file_text(content)), label, str(path))
    except Refusal as refusal:
        is_vague = not is_python and refusal.reason is not files.TOO_LARGE
        filing.refuse(str(path), NOTHING if is_vague else refusal.reason)

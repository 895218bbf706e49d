"""Which files of an export are kept for offline use, and from when."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable

from tapis.libraries import LIBRARIES

# The first visit keeps all but these parts, each of which joins the copy once it has been opened.
LATER = {
    # A pupil's downloaded game takes three licences.
    "workshop": re.compile(
        r"workshop|code/((editor/)?workshop|standing_results-)|licences/Py"
        r"|runtime.*(/editor/|stdlib\.zip$|lock\.json$)"
    ),
    "editor": re.compile(r"code/editor/|.*/(emoji|formats)/"),
}
WORKSHOP = LATER["workshop"]
NEVER = re.compile(r"examples/.*html|(licences|locales|py)/|LICENSE|\.nojekyll|code/unused-")
# A library is the editor's unless it is named here. With no part, the first visit keeps it.
PARTS_OF_LIBRARIES: dict[str, set[str]] = {
    "segno": {"editor", "workshop"},
    "fsrs": set(),  # A backup may bring words to revise while there is no network.
    "typing_extensions": set(),
}
# Features that can do nothing without those.
WITH_THE_EDITORS_LIBRARIES = {"tapis.web.decks.editor.sheets", "tapis.web.decks.roster_file"}


def parts_holding(entry: str, pages: set[str]) -> set[str]:
    """For a page, a library, or a feature with the pages that load it."""
    if entry in LIBRARIES:
        return PARTS_OF_LIBRARIES.get(entry, {"editor"})
    if entry in WITH_THE_EDITORS_LIBRARIES:
        return {"editor"}
    return {"workshop"} if (pages or {entry}) == {"workshop"} else set()


def folder_of(library: str) -> str:
    return "code/" + "".join(f"{part}/" for part in sorted(parts_holding(library, set())))


def is_kept_at_once(path: str) -> bool:
    return not any(pattern.match(path) for pattern in (NEVER, *LATER.values()))


def service_worker(site: dict[str, bytes], script: str) -> bytes:
    def hashes(paths: Iterable[str]) -> dict[str, str]:
        digests = {path: hashlib.sha256(site[path]).digest() for path in sorted(paths)}
        return {path: f"sha256-{base64.b64encode(d).decode()}" for path, d in digests.items()}

    # Each language is a part too, which joins the copy once it has been chosen.
    catalogues = [path for path in site if re.fullmatch(r"locales/.*\.json", path)]
    later = {part: [*filter(pattern.match, site)] for part, pattern in LATER.items()}
    later |= {path.removesuffix(".json"): [path] for path in catalogues}
    constants = {
        "FILES": hashes(filter(is_kept_at_once, site)),
        "LATER": {part: hashes(paths) for part, paths in later.items()},
    }
    listing = "".join(f"const {n} = {json.dumps(v, indent=0)};\n" for n, v in constants.items())
    release = hashlib.sha256((listing + script).encode()).hexdigest()[:10]
    return f'const RELEASE = "{release}";\n{listing}{script}'.encode()

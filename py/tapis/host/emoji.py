"""The names of emoji for « Illustrer », cut down from the emojibase-data package."""

import json
from pathlib import Path

from tapis.decks.emoji import LANGUAGES

LATEST_VERSION = 13  # A school's devices draw a box for a later one.
_COMPONENTS = 2  # The group of skin tones and hair.


def write_names(package: Path, folder: Path) -> None:
    """A file for each language, holding `[emoji, name, keyword...]` for each emoji."""
    folder.mkdir(parents=True)
    for language in LANGUAGES:
        names = [
            [each["emoji"], each["label"], *each.get("tags", ())]
            for each in json.loads((package / language / "data.json").read_bytes())
            if each.get("group", _COMPONENTS) != _COMPONENTS and each["version"] <= LATEST_VERSION
        ]
        content = json.dumps(names, ensure_ascii=False, separators=(",", ":"))
        (folder / f"{language}.json").write_bytes(content.encode())

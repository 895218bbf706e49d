"""People's names: how they sort, which may be one person's, and a class's list as it is pasted."""

import re
from unicodedata import normalize

from tapis.names import LONGEST_NAME, words_of

_HEADING = (
    r"(?:(?:(?:pre)?noms?|eleves?|classe?|de|famille|et|first|last|given|(?:sur)?names?|pupils?"
    r"|students?) ?)+"
)


def read_names(text: str) -> list[str]:
    r"""One on each line, in one cell or several; or else all on one line.

    >>> read_names("Nom;Prénom\n1. DUPONT;Léa\n\n"), read_names("Léa, Tom, Ali")
    (['DUPONT Léa'], ['Léa', 'Tom', 'Ali'])
    """
    lines = text.strip().splitlines()
    if len(lines) == 1 and len(cells := re.split("[,;\t]", lines[0])) > 2:
        lines = cells
    bare = (re.sub(r"^\s*(?:\d+[.)\t;]|[-•*])", "", normalize("NFC", line)) for line in lines)
    visible = (
        "".join(c for c in re.sub(r'[\s,;"]+', " ", line) if c.isprintable()) for line in bare
    )
    names = [name.strip()[:LONGEST_NAME] for name in visible if words_of(name)]
    return names[1:] if names and re.fullmatch(_HEADING, " ".join(words_of(names[0]))) else names

"""People's names: how they are tidied, compared and sorted."""

import re
from functools import lru_cache
from unicodedata import category, combining, normalize

LONGEST_NAME = 60


def tidy_name(name: str, longest: int = LONGEST_NAME) -> str:
    r"""Without what cannot be seen, and could turn the rest of a line round. Joiners stay.

    >>> tidy_name(" L\u202ee\u0301a\n N\0")
    'Léa N'
    """
    words = " ".join(normalize("NFC", name.encode(errors="replace").decode()).split())
    seen = (c for c in words if category(c) not in ("Cc", "Cf") or c in "\u200c\u200d")
    return " ".join("".join(seen).split())[:longest].strip()


@lru_cache(maxsize=2048)
def words_of(name: str) -> tuple[str, ...]:
    """Without accents, capitals or punctuation.

    >>> words_of("Léa-Chloé  5B")
    ('lea', 'chloe', '5b')
    """
    plain = "".join(c for c in normalize("NFKD", name.casefold()) if not combining(c))
    spaced = (" " if category(c)[0] in "PSZ" else c for c in plain)
    return tuple("".join(spaced).replace("œ", "oe").replace("æ", "ae").split())


def name_key(name: str) -> tuple[str, ...]:
    """Equal for two ways to write one name."""
    return tuple(sorted(words_of(name))) or (name,)


def same_name(one: str, other: str) -> bool:
    """
    >>> same_name("DUPONT Léa", "lea dupont"), same_name("Léa", "Léa B")
    (True, False)
    """
    return name_key(one) == name_key(other)


def alphabetical(name: str) -> tuple[bool, str, str]:
    """
    >>> sorted(["Élève 10", "", "zoé", "Élodie", "Élève 2", "Emma"], key=alphabetical)
    ['Élève 2', 'Élève 10', 'Élodie', 'Emma', 'zoé', '']
    """
    return not name, re.sub(r"\d+", lambda n: n[0].zfill(9), " ".join(words_of(name))), name

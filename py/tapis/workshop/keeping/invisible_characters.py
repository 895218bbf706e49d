"""Takes out of code what cannot be seen, and stops Python: it comes with pasted text."""

import re
import unicodedata

_TEXTS_AND_THE_REST = re.compile(
    r"""(?P<kept>\#[^\n]*|("{3}|'{3})(?:\\.|.)*?(?:\2|\Z)|(["'])(?:\\.|[^\n])*?(?:\3|$))"""
    r"""|[^"'#]+""",
    re.DOTALL | re.MULTILINE,
)
TAB = 4  # As wide as the editor shows it.


def cleaned(code: str) -> str:
    r"""Texts and comments stay as they are.

    >>> cleaned("if\u00a0a:\n  \tb\u200b = '\u00a0\t'")
    "if a:\n    b = '\xa0\t'"
    """
    code = code.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    return _TEXTS_AND_THE_REST.sub(lambda part: part["kept"] or _outside_texts(part[0]), code)


def _outside_texts(code: str) -> str:
    return re.sub(r"[^\t\n -~]", lambda found: _visible(found[0]), code).expandtabs(TAB)


def _visible(character: str) -> str:
    kind = unicodedata.category(character)
    return " " if kind[0] == "Z" else "" if kind in ("Cf", "Cc") else character

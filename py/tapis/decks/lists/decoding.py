"""From the bytes of a file to the text of a list, whichever program saved it."""

import re
from typing import NamedTuple

from tapis.decks.lists.folding import unfolded
from tapis.decks.problems import Problem, Refused

LARGEST_LIST = 2 * 2**20
# Far above what a deck needs. A browser's text field freezes on much more.
MOST_LINES, LONGEST_LINE = 6000, 10_000

SIGNATURES = {
    Problem.WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",  # Word's files begin like Excel's.
    Problem.DOCUMENT: rb"%PDF-|\{\\rtf|<\?xml |(?i:<!doctype html>|<html[^>]*>)\s*<",
    Problem.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(?:hei|avif)",
}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


class Decoded(NamedTuple):
    text: str
    guessed: bool  # It is not Unicode, so only its author knows its encoding for sure.


def check_signature(start: bytes) -> None:
    """Refuse a file whose first bytes show that it is something else than text."""
    for problem, signature in SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            raise Refused(problem)


def decode(content: bytes, encoding: str | None = None) -> Decoded:
    r"""`encoding` is the author's choice, for a file that was `guessed`.

    >>> decode(b"\xe9t\xe9;summer\r\n")
    Decoded(text='été;summer', guessed=True)
    """
    check_signature(content)
    if len(content) > LARGEST_LIST:
        raise Refused(Problem.LIST_TOO_LARGE)
    encoding = encoding or _encoding_of(content.removesuffix(b"\x1a"))
    text = content.decode(encoding, "replace")
    guessed = not (encoding.lower().startswith("utf") or content.isascii())
    text = text.rstrip("\0\x1a").replace("\ufeff", "")  # Old programs pad or mark a file's end.
    if CONTROL.search(text):
        raise Refused(Problem.BINARY)
    text = as_list(text).rstrip()
    if not text:
        raise Refused(Problem.EMPTY)
    return Decoded(text, guessed)


def as_list(text: str) -> str:
    r"""A text with plain line ends, and without the mass of empty cells that a spreadsheet may add.

    >>> as_list("a;b" + "\r\n;" * 10_000 + "\r\nc;d")
    'a;b\n\nc;d'
    """
    if len(text) > LARGEST_LIST:
        raise Refused(Problem.LIST_TOO_LARGE)
    text = re.sub("[\r\x85\u2028\u2029]", "\n", text.replace("\r\r\n", "\n").replace("\r\n", "\n"))
    if text.count("\n") > MOST_LINES:
        text = re.sub(r'\n[\s;,|"]*(?:\n|\Z)', "\n\n", text)
    if text.count("\n") > MOST_LINES:
        raise Refused(Problem.TOO_MANY_PAIRS)
    if len(text) > LONGEST_LINE:
        text = unfolded(text)
    lines = [s.rstrip("\t ;,") if len(s) > LONGEST_LINE else s for s in text.split("\n")]
    if max(map(len, lines)) > LONGEST_LINE:
        raise Refused(Problem.LINE_TOO_LONG)
    return "\n".join(lines)


def _encoding_of(content: bytes) -> str:
    from chardet import detect  # The page loads it when a file is first opened.

    found = detect(content, include_encodings=_ENCODINGS, max_bytes=LARGEST_LIST)["encoding"]
    if found is None:
        raise Refused(Problem.BINARY)
    return found

"""From the bytes of a file to the text of a list, whichever program saved it."""

import codecs
import re
from typing import NamedTuple

from tapis.memory.decks.problems import Problem, Refused

LARGEST_LIST = 2 * 2**20
# Far above what a deck needs. A browser's text field freezes on much more.
MOST_LINES, LONGEST_LINE = 6000, 10_000

SIGNATURES = {
    Problem.WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",  # Word's files begin like Excel's.
    Problem.DOCUMENT: rb"%PDF-|\{\\rtf|<\?xml |(?i:<!doctype html>|<html[^>]*>)\s*<",
    Problem.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(?:hei|avif)",
}
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # Before UTF-16, whose mark begins it.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


class Decoded(NamedTuple):
    text: str
    guessed: bool  # It was not Unicode, and nothing in a file says that it is Windows-1252.


def check_signature(start: bytes) -> None:
    """Refuse a file whose first bytes show that it is something else than text."""
    for problem, signature in SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            raise Refused(problem)


def decode(content: bytes) -> Decoded:
    r"""
    >>> decode(b"\xe9t\xe9;summer\r\n")
    Decoded(text='été;summer', guessed=True)
    """
    check_signature(content)
    if len(content) > LARGEST_LIST:
        raise Refused(Problem.LIST_TOO_LARGE)
    text, guessed = _characters(content)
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
    lines = [s.rstrip("\t ;,") if len(s) > LONGEST_LINE else s for s in text.split("\n")]
    if max(map(len, lines)) > LONGEST_LINE:
        raise Refused(Problem.LINE_TOO_LONG)
    return "\n".join(lines)


def _characters(content: bytes) -> Decoded:
    if encoding := _wide_encoding(content):
        return Decoded(content.decode(encoding, "replace"), False)
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return Decoded(content.decode(), False)
    except UnicodeError:  # Line by line, for a UTF-8 file to which an older program has added.
        lines = re.split(rb"([\r\n]+)", content, maxsplit=10_000)
        return Decoded("".join(map(_line, lines)), True)


def _line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:
        return line.decode("cp1252", "replace")


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero beside each space, separator and line end.
    start = content.rstrip(b"\0")[:4000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(start) // 50, 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None

"""Reads JSON objects a member at a time: all at once, 100 MB would hold a page for seconds."""

import json
import re
from codecs import iterdecode
from collections.abc import Iterable, Iterator

from tapis import saves

LONGEST_MEMBER = 12_000_000  # Several times what a browser stores, or a picture takes.

_DECODER = json.JSONDecoder()


class JsonInPieces:
    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = iterdecode(pieces, "utf-8-sig", errors="replace")
        self.text, self._at = next(self._pieces, ""), 0

    def names(self) -> Iterator[str]:
        """Of the object that comes next. After each, the caller reads its value."""
        self._expect("{")
        while self._next() != "}":
            name = saves.text(self.value())
            self._expect(":")
            yield name
            if self._next() != "}":
                self._expect(",")
        self._at += 1

    def value(self) -> object:
        """A text or a number."""
        saves.require(self._next() not in "[{", "a text or a number")
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self._at)
            except ValueError:
                end = len(self.text)
            if end < len(self.text):  # Or a number may go on in the next piece.
                self._at = end
                return value
            self._read_on()

    def _expect(self, mark: str) -> None:
        saves.require(self._next() == mark, mark)
        self._at += 1

    def _next(self) -> str:
        while not (found := re.compile(r"\S").search(self.text, self._at)):
            self._read_on()
        self._at = found.start()
        return found[0]

    def _read_on(self) -> None:
        self.text, self._at = self.text[self._at :], 0
        piece = next(self._pieces, "")
        saves.require(piece and len(self.text) < LONGEST_MEMBER, "the rest")
        self.text += piece

"""Finds an emoji for a word, among the names and keywords of one language."""

import re
from collections.abc import Sequence
from unicodedata import normalize

LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt", "ru", "zh")  # Set-up writes their names.
MOST_FOUND = 24
_ARTICLE = re.compile(
    r"^(?:l'|(?:l[aeo]s?|un[aeo]?|des?|du|the|an?|to|el|der|die|das|eine?|il|het|een|o|uma?) )"
)


class Emojis:
    def __init__(self, listed: Sequence[Sequence[str]]) -> None:
        """Each is an emoji, its name, then its keywords."""
        self.names = {emoji: name for emoji, name, *_ in listed}
        self._named = {_bare(name): emoji for emoji, name, *_ in reversed(listed)}
        self._listed = listed

    def named(self, word: str) -> str:
        """The emoji that has this very name, or "". A keyword fits too loosely to be applied.

        >>> Emojis([["🐕", "chien", "animal"]]).named("Les chiens (m.)")
        '🐕'
        """
        for choice in map(_bare, re.split("[;,/]", word)):
            if emoji := self._named.get(choice) or self._named.get(
                re.sub("(?<=...)[sx]$", "", choice)
            ):
                return emoji
        return ""

    def search(self, words: str) -> list[str]:
        """By name, then by keyword, then by how one of those begins."""
        if not (wanted := _unaccented(_bare(words.partition(";")[0]))):
            return []
        ranks = {}
        for emoji, *terms in self._listed:
            text = "|" + _unaccented("|".join(terms).lower()) + "|"
            if f"|{wanted}" in text or f" {wanted}" in text:
                ranks[emoji] = not text.startswith(f"|{wanted}|"), f"|{wanted}|" not in text
        return sorted(ranks, key=ranks.__getitem__)[:MOST_FOUND]


def _bare(word: str) -> str:
    word = re.sub(r"\(.*?\)|\[.*?\]", "", word.lower().replace("’", "'").replace("œ", "oe"))
    return _ARTICLE.sub("", word.strip()).strip(" .!?")


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return re.sub(
        "[\u0300-\u036f]", "", normalize("NFD", text.replace("œ", "oe").replace("’", "'"))
    )

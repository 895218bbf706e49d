"""Whole sentences, written in French and English and shown in the page's language."""

import re
from collections.abc import Callable, Iterable
from typing import ClassVar

from tapis.languages import ENGLISH, KNOWN, Language, isolated, unmarked
from tapis.languages import NO_BREAK as NO_BREAK

LANGUAGES = ("fr", "en")  # Those of the source. The others are in locales/.
BOTH = re.compile(r"\[\[(.*?)\|(.*?)]]")


class Text:
    """One sentence in both languages. Calling it fills it in, in the page's language.

    `{n:coup|coups}` writes a number and the noun that agrees with it. A number's other formats
    are Python's own, written the way the language writes them. A value may be another `Text`.
    Any other language takes the sentence from its catalogue, or else shows the English.

    >>> moves = Text("{n:coup|coups} en {time:.1f} s", "{n:move|moves} in {time:.1f} s")
    >>> moves(n=0, time=1.5).split()
    ['0', 'coup', 'en', '1,5', 's']
    """

    language: ClassVar[str] = "fr"

    def __init__(self, fr: str, en: str) -> None:
        for mark in ":;!?»%":
            fr = fr.replace(f" {mark}", NO_BREAK + mark)
        self.fr = fr.replace("« ", "«" + NO_BREAK).replace("'", "’")
        self.en = en.replace("'", "’")

    def __call__(self, **values: object) -> str:
        language = conventions()
        translation = language.sentences and language.translation(self.fr, self.en)
        direction = language.direction if translation else "ltr"
        written: dict[str, object] = {n: _Value(value, direction) for n, value in values.items()}
        if not translation:
            return (self.fr if Text.language == "fr" else self.en).format_map(written)
        pattern, plurals = (translation, {}) if isinstance(translation, str) else translation
        for name, forms in plurals.items():
            written[f"#{name}"] = language.plural(forms, values[name]).format_map(written)
        return pattern.format_map(written)

    def filled(self, **values: object) -> "Text":
        """The sentence with its values, to be written later in whichever language is then set."""
        return _Filled(self, values)


class _Filled(Text):
    def __init__(self, text: Text, values: dict[str, object]) -> None:
        self.fr, self.en, self._text, self._values = text.fr, text.en, text, values

    def __call__(self, **values: object) -> str:
        return self._text(**self._values, **values)


class Computed(Text):
    """What is no sentence to translate, but is written anew in each language."""

    def __init__(self, write: Callable[[], str]) -> None:
        self._write = write

    def __call__(self, **values: object) -> str:
        return self._write()

    def __getattr__(self, language: str) -> str:
        """`fr` and `en`, as any `Text` has them."""
        if language not in LANGUAGES:
            raise AttributeError(language)
        return written_in(language, self)


class _Value:
    def __init__(self, value: object, direction: str) -> None:
        self.value, self.direction = value() if isinstance(value, Text) else value, direction

    def __format__(self, spec: str) -> str:
        if not isinstance(self.value, int | float):
            return isolated(format(self.value, spec), self.direction)
        if "|" not in spec:
            return isolated(figure(self.value, spec), self.direction)
        one, many = spec.split("|")
        single = abs(self.value) < 2 if Text.language == "fr" else abs(self.value) == 1
        return figure(self.value, ",") + NO_BREAK + (one if single else many)


def conventions() -> Language:
    return KNOWN.get(Text.language, ENGLISH)


def written_in(language: str, text: Text) -> str:
    shown, Text.language = Text.language, language
    try:
        return text()
    finally:
        Text.language = shown


def figure(value: float, spec: str = "") -> str:
    """A number in the page's language.

    >>> figure(-0.5, ".2f")
    '−0,50'
    """
    language, written = conventions(), format(value, spec)
    signs = {45: "\N{MINUS SIGN}", 44: language.thousands, 46: language.decimal}  # - , .
    digits = written.removesuffix("%").translate(signs)
    return language.percent.format(digits) if written.endswith("%") else digits


def written_date(year: int, month: int, day: int) -> str:
    """
    >>> written_date(1789, 7, 14)
    '14/07/1789'
    """
    return conventions().date.format(year=year, month=month, day=day)


def listed(items: Iterable[object], is_closed: bool = True) -> Text:
    """Items as the language lists them. A list that is not closed has no "and".

    >>> listed([4, 5, Text("l'as", "an ace")])(), listed("ab", is_closed=False)()
    ('4, 5 et l’as', 'a, b')
    """
    every = [*items]

    def write() -> str:
        language = conventions()
        *others, words = [format(_Value(item, language.direction)) for item in every] or [""]
        joint = language.conjunction if is_closed else language.comma
        for other in reversed(others):
            words, joint = joint.format(other, words), language.comma
        return words

    return Computed(write)


def in_language(source: str, language: str, escape: Callable[[str], str] = str) -> str:
    """A file for a pupil to read, in which each sentence is written [[français|English]].

    >>> in_language("x = 1  # [[Un.|One.]]", "en")
    'x = 1  # One.'
    """

    def choose(both: re.Match[str]) -> str:
        translation = KNOWN.get(language, ENGLISH).translation(both[1], both[2])
        if isinstance(translation, str):
            return escape(" ".join(unmarked(translation).split()))
        return both[1 if language == "fr" else 2]

    return BOTH.sub(choose, source)

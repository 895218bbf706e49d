"""Whole sentences in French and English, with each language's plurals, numbers and spacing."""

from typing import ClassVar

LANGUAGES = ("fr", "en")
NO_BREAK = "\N{NO-BREAK SPACE}"


class Text:
    """One sentence in both languages. Calling it fills it in, in the page's language.

    `{n:coup|coups}` writes a number and the noun that agrees with it. A number's other formats
    are Python's own, written the way the language writes them. A value may be another `Text`.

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
        pattern = self.fr if Text.language == "fr" else self.en
        return pattern.format_map({name: _Value(value) for name, value in values.items()})

    def filled(self, **values: object) -> "Text":
        """The sentence with its values, to be written later in whichever language is then set."""
        return _Filled(self, values)


class _Filled(Text):
    def __init__(self, text: Text, values: dict[str, object]) -> None:
        self.fr, self.en, self._values = text.fr, text.en, values

    def __call__(self, **values: object) -> str:
        return super().__call__(**self._values, **values)


class _Value:
    def __init__(self, value: object) -> None:
        self.value = value() if isinstance(value, Text) else value

    def __format__(self, spec: str) -> str:
        if not isinstance(self.value, int | float):
            return format(self.value, spec)
        if "|" not in spec:
            return figure(self.value, spec)
        one, many = spec.split("|")
        single = abs(self.value) < 2 if Text.language == "fr" else abs(self.value) == 1
        return figure(self.value, ",") + NO_BREAK + (one if single else many)


def figure(value: float, spec: str = "") -> str:
    """A number in the page's language.

    >>> figure(-0.5, ".2f")
    '−0,50'
    """
    written = format(value, spec).replace("-", "\N{MINUS SIGN}")
    if Text.language == "fr":
        return written.replace(",", NO_BREAK).replace(".", ",").replace("%", NO_BREAK + "%")
    return written

"""How each language writes numbers, dates and lists, and the sentences of a translated one."""

import json
import re
from typing import NamedTuple

NO_BREAK = "\N{NO-BREAK SPACE}"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u2066\u2067\u2068\u2069"))

# A pattern, alone or with the plural forms that fill its `{#name}`, by the name of their number.
Translation = str | tuple[str, dict[str, list[str]]]


class Language(NamedTuple):
    """English, until a field says otherwise. tools/translations writes these for each .po file."""

    direction: str = "ltr"
    decimal: str = "."
    thousands: str = ","
    percent: str = "{}%"
    date: str = "{year}-{month:02}-{day:02}"
    comma: str = "{0}, {1}"
    conjunction: str = "{0} and {1}"
    plurals: str = ""  # The form for each number up to 199. Larger ones go by their last digits.
    sentences: dict[str, Translation | None] | None = None

    def translation(self, fr: str, en: str) -> Translation | None:
        """Sentences go by their English. The French tells apart those that have the same."""
        sentences = self.sentences or {}
        return sentences.get(f"{fr}\x04{en}", sentences.get(en))

    def plural(self, forms: list[str], count: object) -> str:
        if not isinstance(count, int | float) or count % 1:
            return forms[-1]
        whole = abs(int(count))
        return forms[int(self.plurals[min(whole, 100 + whole % 100)])]


ENGLISH = Language()
KNOWN = {
    "en": ENGLISH,
    "fr": Language(
        decimal=",",
        thousands=NO_BREAK,
        percent="{}" + NO_BREAK + "%",
        date="{day:02}/{month:02}/{year}",
        conjunction="{0} et {1}",
    ),
}


def learn(code: str, catalogue: str) -> None:
    """Take in the content of locales/CODE.json."""
    fields = json.loads(catalogue)
    fields.pop("generated", None)
    KNOWN[code] = Language(**fields)


def isolated(words: str, direction: str) -> str:
    """A value that keeps its own order inside a sentence that runs the other way."""
    if direction == "rtl":
        stands_out = bool(words) and not words.isdigit()
    else:
        stands_out = not words.isascii() and bool(RIGHT_TO_LEFT.search(words))
    return f"\N{FIRST STRONG ISOLATE}{words}\N{POP DIRECTIONAL ISOLATE}" if stands_out else words


def unmarked(words: str) -> str:
    """Without the unseen marks that order a sentence, for a file or its name."""
    return words.translate(DIRECTION_MARKS)

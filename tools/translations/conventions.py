"""A language's name, direction, numbers, dates and lists, from Unicode's CLDR through Babel."""

import re
from contextlib import suppress

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol, get_group_symbol

from tapis.languages import ENGLISH, RIGHT_TO_LEFT, Language

DATE_FIELDS = {"y": "{year}", "M": "{month}", "MM": "{month:02}", "d": "{day}", "dd": "{day:02}"}


def locale_of(code: str) -> Locale | None:
    for name in (code, code.partition("-")[0]):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name, sep="-")
    return None


def own_name(code: str) -> str | None:
    name = (locale := locale_of(code)) and locale.get_display_name()
    return name[0].title() + name[1:] if name else None


def conventions(code: str, sample: str) -> Language:
    """The digits are always 0 to 9, as on the cards. `sample` is some of the language's text."""
    locale = locale_of(code)
    runs_left = 2 * len(RIGHT_TO_LEFT.findall(sample)) > sum(map(str.isalpha, sample))
    direction = "rtl" if runs_left or (locale and locale.text_direction == "rtl") else "ltr"
    if locale is None:
        return ENGLISH._replace(direction=direction)
    lists, date = locale.list_patterns["standard"], locale.datetime_skeletons["yMd"].pattern
    return Language(
        direction,
        get_decimal_symbol(locale),
        get_group_symbol(locale),
        re.sub(r"[#,0]+", "{}", locale.percent_formats[None].pattern.partition(";")[0]),
        re.sub(r"'(.*?)'|y+|M+|d+", lambda f: f[1] or DATE_FIELDS.get(f[0], "{year}"), date),
        lists.get("middle", ENGLISH.comma),
        lists["end"],
    )

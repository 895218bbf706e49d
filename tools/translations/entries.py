"""A sentence as standard gettext entries, and their translations as a pattern for `Text`.

Formats stay out of the entries: a translator sees `{cost}`, and the code decides that it is a
percentage. A sentence with one count is a plural entry. With several, each count is an entry of its
own, since gettext has one number for each entry.
"""

import re
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import bidirectional

from tapis.languages import Translation
from tools.translations.sources import Sentence

FIELD = re.compile(r"{{|}}|{(\w+)(?::([^{}]*))?}")


class Entry(NamedTuple):
    context: str | None
    forms: tuple[str, ...]  # The English: one form, or the singular and the plural.
    number: str = ""  # The placeholder that chooses the form.
    note: str = ""


def entries(sentence: Sentence) -> list[Entry]:
    fr, en = sentence.fr, sentence.en
    if not sentence.is_pattern:
        return [Entry(fr or None, (en,))]
    counts = _counts(en) or dict([*_counts(fr).items()][:1])
    if len(counts) == 1:
        [name] = counts
        forms = _plain(en, 0), _plain(en, 1)
        return [Entry(_plain(fr, 1), forms, name, f"The form depends on {{{name}}}.")]
    whole = _plain(en, None)
    parts = [
        Entry(
            f"{{{name}}} in: {whole}",
            tuple(f"{{{name}}} {noun}" for noun in nouns),
            name,
            f"This takes the place of {{{name}}} in that sentence.",
        )
        for name, nouns in counts.items()
    ]
    note = " ".join(f"{{{part.number}}} is “{part.forms[1]}”." for part in parts)
    note += " These have their own entries, below." * bool(parts)
    return [Entry(_plain(fr, 1), (whole,), note=note), *parts]


def compiled(
    sentence: Sentence, translated: Callable[[Entry], list[str]], direction: str
) -> Translation | None:
    """None unless all of its entries are translated."""
    whole, *parts = every = entries(sentence)
    if not all(map(translated, every)):
        return None
    forms = [_directed(form) if direction == "rtl" else form for form in translated(whole)]
    if not sentence.is_pattern:
        return forms[0]
    formats = dict.fromkeys(_counts(sentence.en), ",")
    formats |= {n: spec for n, spec in FIELD.findall(sentence.en) if spec and "|" not in spec}
    fields = {name: f"{{{name}:{spec}}}" for name, spec in formats.items()}
    if whole.number:
        return f"{{#{whole.number}}}", {whole.number: [_with(fields, form) for form in forms]}
    plurals = {part.number: [_with(fields, form) for form in translated(part)] for part in parts}
    pattern = _with(fields | {name: f"{{#{name}}}" for name in plurals}, forms[0])
    return (pattern, plurals) if plurals else pattern


def _counts(pattern: str) -> dict[str, list[str]]:
    return {name: spec.split("|") for name, spec in FIELD.findall(pattern) if "|" in spec}


def _plain(pattern: str, form: int | None) -> str:
    """
    >>> _plain("{n:move|moves} in {time:.1f} s", 1)
    '{n} moves in {time} s'
    """

    def write(field: re.Match[str]) -> str:
        name, nouns = field[1], (field[2] or "").split("|")
        noun = f" {nouns[form]}" if len(nouns) > 1 and form is not None else ""
        return f"{{{name}}}{noun}" if name else field[0]

    return FIELD.sub(write, pattern)


def _with(fields: dict[str, str], form: str) -> str:
    return FIELD.sub(lambda field: fields.get(field[1], field[0]), form)


def _directed(form: str) -> str:
    """The page takes a sentence's direction from its first letter, which may be Python's P."""
    letters = [kind for kind in map(bidirectional, FIELD.sub("", form)) if kind in ("L", "R", "AL")]
    misleads = letters[0] == "L" and {*letters} != {"L"} if letters else "{" in form
    return "\N{RIGHT-TO-LEFT MARK}" * misleads + form

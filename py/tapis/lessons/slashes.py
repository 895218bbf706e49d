"""A slash between choices: it may part whole answers, or only two words of one."""

import re
from itertools import product

from tapis.lessons import small_words
from tapis.lessons.small_words import DETERMINERS, LIGHT_VERBS, PARTICLES, PREPOSITIONS, PRONOUNS
from tapis.lessons.words import shared_start

_MOST = 32
_CLASSES = (DETERMINERS, PRONOUNS, PREPOSITIONS, LIGHT_VERBS, small_words.SOMEONE)


def chosen(pieces: list[str], is_spaced: bool) -> list[str]:
    """Where the words do not say which is meant, both readings are right.

    >>> chosen(["to turn on", "off"], False), chosen(["leave", "set off"], False)
    (['to turn on', 'to turn off'], ['leave', 'set off'])
    """
    junctions = [
        _parts_words(pieces[n].split(), pieces[n + 1].split(), is_spaced, pieces)
        for n in range(len(pieces) - 1)
    ]
    found = []
    for doubt in (False, True)[: 1 + (None in junctions)]:
        answers = [[[word] for word in pieces[0].split()]]  # Each place has its choices.
        for piece, parts_words in zip(pieces[1:], junctions, strict=True):
            first, *rest = ([word] for word in piece.split())
            if doubt if parts_words is None else parts_words:
                choices = answers[-1][-1]
                choices.append(_with_ending(choices[0], first[0]) or first[0])
                answers[-1] += rest
            else:
                answers.append([first, *rest])
        found += [each for places in answers for each in _spelled_out(places)]
    return [*dict.fromkeys(found)]


def _spelled_out(places: list[list[str]]) -> list[str]:
    sizes = [len(choices) for choices in places if len(choices) > 1]
    if len(set(sizes)) == 1 and {word.lower() for word in places[0]} <= DETERMINERS:  # They agree.
        return [" ".join(choices[n % len(choices)] for choices in places) for n in range(sizes[0])]
    return [" ".join(words) for words, _ in zip(product(*places), range(_MOST), strict=False)]


def _with_ending(word: str, ending: str) -> str | None:
    """As in "étudiant/e" and "Lehrer/in"."""
    is_a_word = ending in ("in", "le", "te", "se", "ne", "as", "es", "elle") and not (
        word[:1].isupper() if ending == "in" else word[-1] in (ending[0], "x", "r", "s")
    )
    if len(word) < 3 or is_a_word or word.lower() in PRONOUNS | DETERMINERS:
        return None
    return small_words.inflected(word, ending.removeprefix("-"))


def _parts_words(left: list[str], right: list[str], is_spaced: bool, all: list[str]) -> bool | None:
    """None if it may be either."""
    if _with_ending(left[-1], right[0]) and (len(right) == 1 or left[-1].endswith(("o", "os"))):
        return True
    left, right = (
        [word.lower().strip(".!?").replace("\u0301", "") for word in side] for side in (left, right)
    )
    last, first = left[-1], right[0]
    if len(left) > 1 and len(right) > 1:
        starts = {left[0], first}
        if len(starts) == 1 or last == right[-1] or starts <= DETERMINERS or starts <= PRONOUNS:
            return False
    if any({last, first} <= words for words in _CLASSES):
        return len(left) == 1 or first != "to"
    if len(left) == len(right):
        if len(left) == 1 and all[0].partition(" ")[0].lower() in small_words.QUALIFIERS:
            return " " in all[0]
        return None if len(left) == 1 and not is_spaced and " " in "".join(all) else False
    if len(right) == 1 and left[0] in PRONOUNS and left[1] in LIGHT_VERBS and len(left) > 2:
        return True
    if shared_start(last, first) > 2:  # As in "get married/marry".
        return False
    if is_spaced or last in PREPOSITIONS or first == "to" or right[-1] in PARTICLES:
        return False
    stem = [word for word in left[:-1] if word != "to"]
    needs_stem = stem and (
        stem[0] in LIGHT_VERBS | PRONOUNS | small_words.QUALIFIERS
        or stem[-1] in DETERMINERS - {stem[0]}
    )
    if len(right) == 1 and (needs_stem or left[:-1] == ["to"]):
        return True
    return False if first in DETERMINERS or not re.search("[a-z]", last + first) else None

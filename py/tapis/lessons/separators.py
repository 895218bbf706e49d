"""Whether a list's commas, semicolons and slashes part synonyms, or forms that are all due."""

import re
from collections.abc import Sequence
from itertools import combinations
from unicodedata import normalize

from tapis.lessons.brackets import BRACKET
from tapis.lessons.readings import SEPARATORS, pieces_of
from tapis.lessons.small_words import DETERMINERS, PARTICLES, PRONOUNS
from tapis.lessons.words import shared_start

_ENOUGH = 60  # Answers with a separator. More say nothing new.


def guess_choices(answers: Sequence[str]) -> str:
    """The separators that mean "or".

    >>> guess_choices(["stone, rock", "cat"]), guess_choices(["be, was/were, been"])
    (';,/', ';/')
    """
    choices = ""
    for separator in SEPARATORS:
        cut = [pieces_of(answer, separator) for answer in answers]
        if _are_forms([pieces for pieces in cut if len(pieces) > 1], len(cut)):
            answers = [pieces[0] for pieces in cut if len(pieces) == 1]
        else:
            choices += separator
    return choices


def _are_forms(cut: list[list[str]], answers: int) -> bool:
    """Three forms of a word give a list away. Two may be spellings, unless most have two."""
    is_regular, cut = 2 * len(cut) > answers > 1, cut[:_ENOUGH]
    cut = [pieces for pieces in cut if len(pieces) != 2 or not _are_genders(*pieces)]
    forms = sum(_is_one_word(pieces) for pieces in cut if is_regular or len(pieces) > 2)
    if is_regular and len(cut) > 2 and sum(map(_begin_alike, cut)) >= 0.6 * len(cut):
        return True
    return 2 * forms >= len(cut) > 0 if is_regular and forms > 1 else 2 * forms > len(cut)


def _are_genders(one: str, other: str) -> bool:
    """Either of "grand, grande" answers the question."""
    if one.startswith(("der ", "die ", "das ")):
        return other.endswith("in")
    word, its = one.rpartition(" ")[2], other.rpartition(" ")[2]
    is_longer = len(its) > len(word) or word.endswith("o")
    return is_longer and shared_start(word, its) > 1 and its.endswith(("e", "a", "ess"))


def _begin_alike(pieces: list[str]) -> bool:
    """Few synonyms do, and most forms: "buy, bought"."""
    return len({"".join(_core(piece))[:1] for piece in pieces}) == 1


def _is_one_word(pieces: list[str]) -> bool:
    cores = [_core(piece) for piece in pieces]
    shared = set.intersection(*map(set, cores))
    words = [max(set(core) - shared or core or [""], key=lambda w: (len(w), w)) for core in cores]
    return any(
        one == other if word == its else _are_akin(word, its)  # Not "look at, look on".
        for (one, word), (other, its) in combinations(zip(pieces, words, strict=True), 2)
    )


def _core(piece: str) -> list[str]:
    plain = re.sub(r"[\u0300-\u036f]", "", normalize("NFD", re.sub(BRACKET, "", piece).lower()))
    small = DETERMINERS | PRONOUNS | PARTICLES | {"to", "ist", "hat"}
    return [word for word in re.findall(r"\w+", plain) if word not in small]


def _are_akin(one: str, other: str) -> bool:
    """One stem, or the same consonants round another vowel."""
    short, long = sorted((one, other), key=len)
    stem, root = shared_start(one, other), re.sub("(?<=...)([aei]r|re|en)$", "", one)
    if stem >= max(2, min(len(short) - 1, len(root))):
        return len(long) - len(short) <= 5
    if re.fullmatch("ge.+(en|t)", other) and one.endswith("n"):  # A German participle.
        return other[2] == one[0] or root in other
    if stem and one.endswith(("er", "se")) and other.endswith("st"):  # As in "better, best".
        return True
    few, more = sorted((re.sub("[aeiouy]", "", word) for word in (one, other)), key=len)
    return bool(stem) and len(few) > 1 and more in (few, few + "n", few + "t", few + "d")

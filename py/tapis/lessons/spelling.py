"""Marks a typed answer as a fair teacher would."""

import re
from collections.abc import Collection, Iterable
from enum import StrEnum
from unicodedata import combining, digit, normalize

from tapis.decks.deck import tidy
from tapis.lessons.brackets import is_infinitive

EMOJI = (
    r"[\U0001f000-\U0001faff\U000e0020-\U000e007f\u2600-\u266c\u2670-\u27bf\u2b00-\u2bff"
    r"\u231a-\u23ff\u20e3\ufe0f™®]"
)
_SAME = str.maketrans(
    dict.fromkeys("’‘ʼ`´′", "'")
    | dict.fromkeys("‐‑–—−", "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("¿¡\u061c\u200d\u200e\u200f\ufe0f\u0640", "")
    | dict(zip("、،؛؟。।×÷♯ºµ", ",,;?..*/#°μ", strict=True))
    | {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "…": "...", "≤": "<=", "≥": ">=", "İ": "I"}
    | {"\u200c": " ", "\u2044": "/"}
)
_STROKED = str.maketrans("łøđı", "lodi")
_SPACED = r"[^\W\d_\u3040-\u9fff]|[\u0300-\u036f\u0591-\u0dff]"  # In a script that parts its words.
_RAISED = "[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+"
# Vowel signs in Arabic and Hebrew; in Cyrillic, the stress and the dots of ё.
_AIDS = (
    r"[\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]"
    r"|(?<=[аеиоуыэюяіє])[\u0300\u0301]|(?<=е)\u0308"
)
# They only part words. Between figures, or in a formula, they count.
_PUNCTUATION = (
    r'(?<=[^\W\d]{2}),? -(?: (?=\D\w)|(?=[^\W\d]))|[,;:.!?"]+(?!\d)|(?<=\D)[,;:] ?'
    r"|(?<=\w\w) ?/ ?(?=[^\W\d]{2})"
)
_TONES = "\u0304\u0301\u030c\u0300"


class Verdict(StrEnum):
    RIGHT = "right"
    ALMOST = "almost"
    WRONG = "wrong"


class Reason(StrEnum):
    NO_ARTICLE = "no article"
    WRONG_ARTICLE = "wrong article"


def mark(
    typed: str, accepted: Iterable[str], strict: bool = False, articles: Collection[str] = ()
) -> Verdict:
    """
    >>> [mark(typed, ["l’œuf"]).value for typed in ("L' oeuf.", "l'oef", "le bœuf")]
    ['right', 'almost', 'wrong']
    """
    accepted = [*accepted]
    given, wanted = plain(typed, strict), {plain(each, strict) for each in accepted}
    # "go-went-gone" is how many write the forms of a verb.
    with_words = [each for each in accepted if re.search(r"[^\W\d]{2}", each)]
    wanted |= {plain(re.sub(" ?[,;/-] ", "-", each), strict) for each in with_words}
    wanted |= {plain(each.replace(", ", " "), strict) for each in with_words}

    def is_right(answer: str) -> bool:
        ways = {answer, _without_extra(answer, wanted, articles)}
        return any(_is_same(way, each, strict) for way in ways for each in wanted)

    several = [plain(each, strict) for each in re.split("[;,/，、،；]", typed) if each.strip()]
    if given and any(given == plain(to_type(each, strict), strict) for each in accepted):
        return Verdict.RIGHT
    unbracketed = (
        plain(re.sub(r"[()\[\]]", "", typed), strict) if re.search("[a-z]{2}", given) else given
    )
    if given and (
        is_right(given)
        or is_right(unbracketed)
        or (len(several) > 1 and all(map(is_right, several)))
    ):
        return Verdict.RIGHT
    if any(_bare(given) == _bare(each) for each in wanted):
        return Verdict.WRONG if strict else Verdict.ALMOST
    is_near = any(
        _letters(given) == _letters(each) or _is_one_slip(_unaided(given), _unaided(each))
        for each in wanted
    )
    is_near = is_near or any(_is_other_tone(given, each) for each in wanted)
    return (
        Verdict.ALMOST
        if given and (is_near or reason(typed, accepted, articles))
        else Verdict.WRONG
    )


def reason(typed: str, accepted: Iterable[str], articles: Collection[str]) -> Reason | None:
    """For an answer that is not right, though its noun is."""
    article, noun = parted(plain(typed), articles)
    nouns = [parted(plain(each), articles) for each in accepted]
    wanted = {its for its, other in nouns if its and _bare(other) == _bare(noun)}
    if not wanted or article in wanted:
        return None
    return Reason.WRONG_ARTICLE if article else Reason.NO_ARTICLE


def plain(text: str, strict: bool = False) -> str:
    """Without what never counts.

    >>> [plain(each) for each in ("Oui, merci.", "U.S.A.", "x²", "10³", "chat 🐱")]
    ['oui merci', 'usa', 'x2', '10^3', 'chat']
    """
    text = re.sub(r"\d\ufe0f?\u20e3", "", text).strip() or text  # An emoji of a figure.
    text = re.sub(r"(?<=[ln])u:(?=e?[1-5])", "ü", text)
    text = re.sub(_RAISED, lambda raised: "^" + raised[0], text.replace("´", "'").replace("º", "°"))
    text = re.sub(r"(?<=\d)([¼-¾⅐-⅞])", r" \1", text.replace("**", "^"))
    text = tidy(normalize("NFKC", text).translate(_SAME))
    text = re.sub(
        r"\d", lambda figure: str(digit(figure[0])), re.sub(EMOJI, "", text).strip() or text
    )
    text = re.sub(r"\^[({](-?\w+)[)}]", r"^\1", re.sub(r"(?<=\d) ?x ?(?=\d)", "*", text))
    text = re.sub(
        r"\b[^\W\d]{1,2}(?:\.[^\W\d]\b)+\.?", lambda found: found[0].replace(".", ""), text
    )
    words = re.sub(r"(?<=\d) ?([,;]) ?(?=\d)", r"\1", text)
    if not re.fullmatch(r"(\d+|[knp]|\(.*\))!", words):  # A factorial.
        words = tidy(re.sub(_PUNCTUATION, " ", words)) or text
    words = re.sub(
        rf"({_SPACED}) (?={_SPACED})| ", lambda found: found[0] if found[1] else "", words
    )
    words = re.sub(r"(?<=\d),(?=\d)", ".", words)
    words = re.sub(r"(?:(?<=[^\W\d]|\))|(?<=[A-Z]\d))[\^_](?=\d|[+-](?!\w))", "", words)
    return words if strict else words.lower()


def to_type(answer: str, strict: bool) -> str:
    """The least that a pupil must type, which is always right."""
    text = plain(answer, strict)
    return text if strict or not any(map(str.isalnum, text)) else _unaided(text)


def _unaided(text: str) -> str:
    return normalize("NFC", re.sub(_AIDS, "", normalize("NFD", text)))


def _is_same(given: str, wanted: str, strict: bool) -> bool:
    if given == wanted:
        return True
    if re.search("[1-4]", given + wanted) or re.search("[\u0304\u030c]", normalize("NFD", wanted)):
        one, other = (re.sub("[ ']", "", _toned(each)) for each in (given, wanted))
        if one == other and _is_pinyin(one):
            return True
    return not strict and _differs_only_by_aids(given, wanted)


def _differs_only_by_aids(given: str, wanted: str) -> bool:
    """They may be left out, but not be wrong."""
    one, other = (
        re.findall(rf"(.)((?:{_AIDS})*)", normalize("NFD", each)) for each in (given, wanted)
    )
    if [letter for letter, _ in one] != [letter for letter, _ in other]:
        return False
    has_none = not any(aids for _, aids in other)
    return has_none or all({*a} <= {*b} for (_, a), (_, b) in zip(one, other, strict=True))


def _toned(text: str) -> str:
    """
    >>> _toned("ni3hao3ma5"), _toned("lv4")
    ('nǐhǎoma', 'lǜ')
    """

    def syllable(found: re.Match[str]) -> str:
        vowels, tone = found[1].replace("v", "ü"), int(found[3])
        first = re.search("(?i)[ae]|o(?=u)", vowels)
        end = first.end() if first else len(vowels)
        return vowels[:end] + _TONES[tone - 1 : tone] * (tone > 0) + vowels[end:] + found[2]

    return normalize("NFC", re.sub(r"(?i)([aeiouüv]+)((?:ng|n)?r?)([0-5])", syllable, text))


def _is_pinyin(text: str) -> bool:
    syllable = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?[aeiou]++(?:ng|n)?r?"
    return not text.isascii() and bool(re.fullmatch(f"(?:{syllable})+", _letters(text)))


def _is_other_tone(given: str, wanted: str) -> bool:
    if re.fullmatch(r"[a-zA-Z]+\d", wanted):  # As likely "CO2".
        return False
    return _is_pinyin(_toned(wanted)) and _letters(_toned(given)) == _letters(_toned(wanted))


def parted(text: str, articles: Collection[str]) -> tuple[str, str]:
    """Its article, if it has one, and the rest."""
    found = re.fullmatch(r"((?:de (?=l))?(\w+'|\w+ ))(.+)", text)
    if found and found[2].strip().lower() in articles:
        return found[1].strip().lower(), found[3]
    return "", text


def _without_extra(given: str, wanted: set[str], articles: Collection[str]) -> str:
    """A list that gives no article, or no "to", is not teaching it."""
    if is_infinitive(given):
        return given[3:]
    noun = parted(given, articles)[1]
    is_taught = any(parted(each, articles)[1] == noun != each for each in wanted)
    return given if is_taught or noun in ("few", "little") or parted(noun, articles)[0] else noun


def _bare(text: str) -> str:
    """Without capitals and accents."""
    letters = normalize("NFD", text.casefold().translate(_STROKED))
    return "".join(letter for letter in letters if not combining(letter))


def _letters(text: str) -> str:
    """Nor the spaces, hyphens and apostrophes of words."""
    return re.sub(r"(?<=[^\W\d])[-' ](?=[^\W\d])", "", _bare(text))


def _is_one_slip(given: str, wanted: str) -> bool:
    """One letter wrong, missing or added, or two swapped. A wrong figure is another number."""
    if len(wanted) < 2 or not any(map(str.isalpha, wanted)):
        return False
    while given and wanted and given[0] == wanted[0]:
        given, wanted = given[1:], wanted[1:]
    while given and wanted and given[-1] == wanted[-1]:
        given, wanted = given[:-1], wanted[:-1]
    is_small = max(len(given), len(wanted)) == 1 or (len(given) == 2 and given == wanted[::-1])
    return is_small and not any(map(str.isdigit, given + wanted))

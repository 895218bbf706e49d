"""What an answer of a list holds that a pupil may leave out: brackets, notes, "to", "sth"."""

import re
from itertools import product

from tapis.decks.deck import tidy
from tapis.lessons import small_words
from tapis.lessons.small_words import FUNCTIONS, GRAMMAR, STAND_INS, inflected

BRACKET = r"[(\[{（【][^()\[\]{}（）【】]*[)\]}）】]"
_MOST_BRACKETS = 4
_OPERATOR = r"[=+×*^÷√<>≤≥²³¹⁰-₎]"
_WORD = r"[^\W\d_]{3}|[^\W\d_\x00-\u03ff]"  # More than a variable.
_GRAMMAR = "|".join(sorted(GRAMMAR))
_NOTE = (
    rf"(?i) ?\+ ?({_GRAMMAR})\b[\w./ ]*$|(?<=\w{{3}}) \+ ?-?(ing|(?-i:[ADG]))$"
    rf"|(?<=\w\w) (({_GRAMMAR})\.|nm|nf|[-¨]+(e|e?n|er|s)|/[^/ ][^/]*/)$"
)
_ORNAMENTS = "~～〜*'←→↑↓▶◀►•\ufe0f"


def without_note(answer: str) -> str:
    """
    >>> without_note("mit + Dat."), without_note("maison f."), without_note("a + b")
    ('mit', 'maison', 'a + b')
    """
    bare = re.sub(_NOTE, "", answer)
    return bare if re.search(_WORD, answer) and bare else answer


def is_formula(answer: str) -> bool:
    """Nothing in one is optional.

    >>> [is_formula(each) for each in ("sin(x)", "2 (a - b)", "mit (+ Dat.)", "jeu(x)")]
    [True, True, False, False]
    """
    outside = re.sub(BRACKET, " ", answer := without_note(answer))
    if re.search(_OPERATOR, outside) and not re.search(r"[^\W\d_]{4}", outside):
        return True
    if re.search(r"\b(sin|cos|tan|ln|log) [xθ]\b|\b[A-Za-z]\([^)]*\)$|[^\Wu]\(x\)", answer):
        return True
    for name, space, inside in re.findall(r"(\w+)( ?)\(([^()]*)\)", answer):
        is_argument = not space or re.fullmatch(r"[\d\W]*[xyztaθα][\d\W]*", inside)
        if name.lower() in FUNCTIONS and is_argument and inside != "s":
            return True
    return not re.search(rf"[^\W\d_]{{2}}|{_WORD}", outside) and not re.search(_WORD, answer)


def unbracketed(answer: str) -> list[str]:
    """Endings go together, since they agree.

    >>> unbracketed("un(e) ami(e)"), unbracketed("(se) laver [v.]")
    (['un ami', 'une amie'], ['laver', 'se laver'])
    """
    pieces = re.split(f"({BRACKET})", answer, maxsplit=_MOST_BRACKETS)
    switches = {}
    for n in range(1, len(pieces), 2):
        inside, is_attached = pieces[n][1:-1].strip(), pieces[n - 1][-1:].isalpha()
        is_ending = is_attached and inside.lstrip("-") in small_words.ENDINGS.keys() - {"s", "x"}
        if is_attached and re.match(r"[\d₀-₉]", pieces[n + 1]):  # As in chemistry.
            return [answer]
        if is_ending or not _is_note(inside, is_attached):
            switches[n] = 0 if is_ending else n
    found = []
    for states in product((False, True), repeat=len(names := sorted({*switches.values()}))):
        text = pieces[0]
        for n in range(1, len(pieces), 2):
            if n in switches and states[names.index(switches[n])]:
                inside = pieces[n][1:-1]
                text = (not switches[n] and inflected(text, inside.lstrip("-"))) or text + inside
            text += pieces[n + 1]
        found.append(tidy(text))
    return [each for each in found if each] or [answer]


def _is_note(inside: str, is_attached: bool) -> bool:
    """It is about the word, and no part of it."""
    is_other_script = is_attached and not inside.isascii() and len(inside) > 1
    return bool(
        is_other_script or inside.lower() in GRAMMAR or re.search(r"[\d+.=:]|^[-¨]", inside)
    )


def unadorned(answer: str) -> str:
    """
    >>> unadorned("~さん"), unadorned("an|rufen"), unadorned("ami·e")
    ('さん', 'anrufen', 'ami(e)')
    """
    bare = re.sub(r"(?<=[^\W\d])·(e|ne|le|se|ve|rice)\b", r"(\1)", answer)
    bare = re.sub(r"(?<=[^\W\d])[|·](?=[^\W\d])", "", bare).strip(_ORNAMENTS + " ")
    bare = bare.strip("-") if re.fullmatch(r"-?[^\W\d]{3,}-?", bare) else bare  # An affix.
    return bare if re.search(r"[^\W\d]{2}|[^\W\x00-\u03ff]", bare) else answer


def shortened(answer: str) -> list[str]:
    """
    >>> shortened("to ask sb.")
    ['to ask sb.', 'to ask', 'to ask somebody', 'ask sb.', 'ask', 'ask somebody']
    """
    words = answer.split()
    bare = [word for word in words if word.rstrip(".") not in STAND_INS] or words
    whole = [STAND_INS.get(word.rstrip("."), word) for word in words]
    found = [words, bare, whole]
    if is_infinitive(answer):
        found += [each[1:] for each in found]
    return [*dict.fromkeys(" ".join(each) for each in found if each)]


def is_infinitive(answer: str) -> bool:
    first, second, *_ = *answer.lower().split(), "", ""
    return first == "to" and second[:1].isalpha() and second not in small_words.NO_VERBS

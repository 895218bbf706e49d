"""The few words by which the shape of an answer is known, in the languages that schools teach."""

import re
from collections.abc import Iterable


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = {
    "en": _words("the a an"),
    "fr": _words("le la les l' un une des du"),
    "de": _words("der die das den dem ein eine einen"),
    "es": _words("el la los las un una unos unas"),
    "it": _words("il lo la i gli le l' un uno una un'"),
    "pt": _words("o a os as um uma"),
    "nl": _words("de het een"),
    "sv": _words("en ett"),
    "el": _words("ο η το οι τα"),
}
# Their articles are other words elsewhere, so a list that names no language must look like them.
_SIGNS = {"it": r"il \w+o\b|lo |gli |uno ", "pt": "os? |uma? ", "nl": "het |een ", "sv": "ett "}
ANY_ARTICLE = frozenset[str]().union(*ARTICLES.values())
DETERMINERS = ANY_ARTICLE | _words(
    "my your his her its our their this that these those some any one's mon ma mes ton ta tes son "
    "sa ses notre votre leur ce cet cette ces au aux mein meine dein deine sein seine ihr ihre "
    "kein keine mi tu su este esta"
)
PRONOUNS = _words(
    "i you he she it we they me him her us them je j' tu il elle on nous vous ils elles lui moi "
    "toi ich du er sie es wir ihr man yo tú él ella usted ud nosotros nosotras vosotros vosotras "
    "ellos ellas ustedes uds io lei noi voi loro ele ela eles elas você hij zij он она оно они"
)
NO_VERBS = _words(  # After "to".
    "the a an my your his her its our their this that these those me you him us them it and whom "
    "which what some"
)
PARTICLES = _words("on off in out up down over away back around along through")
PREPOSITIONS = PARTICLES | _words(
    "to at for from with of about into by à de en dans sur sous avec pour par chez an auf aus mit "
    "von zu nach bei für über um con por para"
)
# What follows these is the point of the answer, so "be hungry/thirsty" is not "thirsty".
LIGHT_VERBS = _words(
    "be am is are was were have has had do does did make go come get take put turn switch give "
    "bring feel avoir être faire aller prendre est sont haben sein ser estar tener hacer"
)
QUALIFIERS = _words("good last next every each this à en")  # And so is what follows these.
STAND_INS = {
    **dict.fromkeys(["sth", "sthg", "smth"], "something"),
    **dict.fromkeys(["sb", "sbd"], "somebody"),
    **dict.fromkeys(["qch", "qqch", "qc"], "quelque chose"),
    **dict.fromkeys(["qn", "qqn"], "quelqu'un"),
    "etw": "etwas",
    "jdn": "jemanden",
    "jdm": "jemandem",
    "jmdn": "jemanden",
}
SOMEONE = frozenset(STAND_INS) | _words("something somebody someone")
GRAMMAR = _words(
    "m f n nt nm nf pl sg mpl fpl masc fem fém adj adv v vt vi prep prép conj inf subj dat akk acc "
    "gen abl nom datif dativ dative akkusativ accusatif genitiv infinitif infinitive noun verb"
)
# With the ends of a word that each replaces. An empty one means that it is added.
ENDINGS = {
    **dict.fromkeys(["e", "s", "es", "ne", "le", "te", "x", "in", "innen", "n", "r"], ("",)),
    "a": ("o", "e", ""),
    "as": ("os", "es"),
    "se": ("x", "r", ""),
    "euse": ("eux", "eur"),
    "trice": ("teur",),
    "rice": ("eur",),
    "ve": ("f",),
    "ive": ("if",),
    "ère": ("er",),
    "ière": ("ier",),
    "enne": ("en",),
    "ienne": ("ien",),
    "onne": ("on",),
    "elle": ("el",),
}
DECLENSIONS = _words("e en er n s se nen ae i is us um a ei orum arum")
FUNCTIONS = _words(
    "sin cos tan arcsin arccos arctan sinh cosh tanh ln log exp sqrt lim max min abs det print len "
    "range int str input sum"
)
UNITS = _words("km cm mm kg mg ml mol min kwh mph")
# A comma after or before one of these is part of a sentence.
OPENINGS = _words("oui non yes no ja nein sí yeah yep nope ouais oh ah not none pas nicht")
GREETINGS = OPENINGS | _words("hello hi bonjour bonsoir merci hola gracias pardon sorry")
THANKS = ("thanks", "thank you", "merci", "danke", "gracias", "grazie")
CLOSINGS = (
    r"please|sir|madam|miss|monsieur|madame|mademoiselle|s'il .*|por favor|señora?|per favore"
    r"|(but|mais|aber|pero|donc|and|et|und) .+"
)


def articles_in(language: str, answers: Iterable[str]) -> frozenset[str]:
    """
    >>> "il" in articles_in("", ["il est"]), "il" in articles_in("", ["il gatto"])
    (False, True)
    """
    if language:
        return ARTICLES.get(language.partition("-")[0], frozenset())
    lines = "\n".join(answers).lower()
    known = (each for each in ARTICLES if re.search(f"(?m)^({_SIGNS.get(each, '')})", lines))
    return frozenset[str]().union(*(ARTICLES[each] for each in known))


def inflected(word: str, ending: str) -> str | None:
    """
    >>> inflected("heureux", "euse"), inflected("amigo", "a"), inflected("chat", "trice")
    ('heureuse', 'amiga', None)
    """
    ends = (end for end in ENDINGS.get(ending, ()) if word.endswith(end))
    return next((word.removesuffix(end) + ending for end in ends), None)

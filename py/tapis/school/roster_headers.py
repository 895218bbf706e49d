"""What the header of a class list says that a column holds, in our four languages."""

import re
from enum import Enum, auto
from unicodedata import combining, normalize


class Holds(Enum):
    WHOLE_NAME = auto()
    NAME = auto()  # « Nom » is the surname beside « Prénom », and "Name" is not beside "Surname".
    FIRST_NAME = auto()
    SURNAME = auto()
    SECOND_SURNAME = auto()
    EMAIL = auto()
    IDENTIFIER = auto()
    ANOTHER_PERSON = auto()


def plain_words(text: str) -> list[str]:
    """
    >>> plain_words("Prénom de l’élève"), plain_words("lastName2")
    (['prenom', 'de', 'l', 'eleve'], ['last', 'name', '2'])
    """
    spaced = normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", text)).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in spaced if not combining(c)))


def _words(words: str) -> set[str]:
    """Each also in the plural, and with Arabic's article and its "and"."""
    starts, ends = ("", "ال", "وال"), ("", "s")
    return {start + word + end for word in plain_words(words) for start in starts for end in ends}


_FILLER = _words(
    "de du des d l la le of the del los et y and و a e o s 1 legal usuel usage naissance primer"
)
_PUPIL = _words(
    "élève étudiant étudiante apprenant enfant participant identité pupil student learner child"
    " alumno alumna alumnado estudiante طالب طالبة طلاب تلميذ تلميذة تلاميذ متعلم"
)
_WHOLE = _words("complet full fullname completo display sortable كامل ثلاثي رباعي")
_NAME = _words("nom name nombre اسم أسماء")
_FIRST = _words("prénom first firstname given forename pila أول شخصي")
_LAST = _words(
    "famille patronyme last lastname family surname apellido paterno لقب نسب عائلة عائلي أخير"
)
_SECOND = _words("segundo materno 2")
_NAME_WORDS = _PUPIL | _WHOLE | _NAME | _FIRST | _LAST | _SECOND
_EMAIL = _words("mail email courriel correo بريد")
_IDENTIFIER = _words(
    "id idnumber identifiant identification identifier identificador identificación login username"
    " user utilisateur usuario matricule matrícula معرف تعريف مستخدم مسار"
)
_INITIALS = re.compile(r"\b(INE|NIA|UPN)\b")  # Ine and Nia are pupils.
_NUMBER = _words("n no num numéro number code código رقم")
_ANOTHER = _words(
    "parent responsable resp père mère tuteur professeur enseignant guardian mother father teacher"
    " padre madre tutor profesor ولي أب أم معلم أستاذ"
)


def held_under(header: str) -> Holds | None:
    """
    >>> [held_under(h).name for h in ("NOM Prénom", "Apellido(s)", "Nom d'utilisateur")]
    ['WHOLE_NAME', 'SURNAME', 'IDENTIFIER']
    >>> held_under("Né(e) le")
    """
    words = {*plain_words(re.sub(r"\(.*\)", "", header))} - _FILLER
    if _ANOTHER.intersection(plain_words(header)):
        return Holds.ANOTHER_PERSON
    if words & _EMAIL or re.search(r"(?i)\bmél\b", header):
        return Holds.EMAIL
    if words & _IDENTIFIER or (words & _NUMBER and words & _PUPIL) or _INITIALS.search(header):
        return Holds.IDENTIFIER
    if not words or words - _NAME_WORDS:
        return None
    if words & _SECOND:
        return Holds.SECOND_SURNAME if words & _LAST else None
    # « Nom et prénom » names both parts, where "First name" and « Nom de famille » name one.
    is_joined = re.search(r"(?i)[,/&]| (et|y|and) | و", re.sub(r"/\w\b", "", header))
    has_two = words & _NAME and (words & _words("prénom apellido لقب نسب surname") or is_joined)
    if words & _WHOLE or has_two or (words & _FIRST and words & _LAST):
        return Holds.WHOLE_NAME
    if words & (_FIRST | _LAST):
        return Holds.FIRST_NAME if words & _FIRST else Holds.SURNAME
    return Holds.NAME if words & _NAME else Holds.WHOLE_NAME

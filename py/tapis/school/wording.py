"""Marks, names and titles as the page and the files write them."""

from collections.abc import Iterable
from functools import lru_cache
from time import localtime

from tapis.school.attempts import Attempt, Check
from tapis.school.columns import FREE_WORKSHOP, Column, Lesson
from tapis.school.marking import SIGNS, Mark, Marking, PythonMarking
from tapis.school.pupils import Pupil
from tapis.texts import Text, figure, listed, written_date
from tapis.workshop.steps import Step, essence

NO_NAME = Text("(sans nom)", "(no name)")
UNKNOWN = Text("Liste inconnue ({code})", "Unknown list ({code})")
FREE = Text("Atelier libre", "Free workshop")
UNTITLED = Text("Sans titre", "Untitled")
HANDED_IN = Text("rendu", "done")
WAITS = "…"
SCALES = {"fr": 20}  # What a mark is out of, where it is not a percentage.
MARK = Text("Note sur 20", "Mark (%)")
LEGEND = Text(
    "Notes sur 20. — : pas rendu. … : à vérifier. * : plusieurs essais.",
    "Marks in per cent. —: not handed in. …: to be checked. *: several attempts.",
)
NOTES = {
    "helped": Text("Les cartes avaient été montrées.", "The cards had been shown."),
    "old": Text(
        "Ancien code : une erreur peut y compter plusieurs fois.",
        "An older code, in which one mistake may count several times.",
    ),
}
NO_STEP = Text(
    "Aucune fonction de l'atelier n'est écrite ici.",
    "None of the workshop's functions is written here.",
)
AHEAD = Text(
    "Fait sur une correction plus récente du devoir : collez ici son lien.",
    "Done on a later correction of the assignment: paste its link here.",
)
BEHIND = Text(
    "Fait sur une version antérieure du devoir, que ce navigateur n'a pas : collez ici son lien, "
    "ou ouvrez une sauvegarde de l'appareil où vous l'avez corrigé.",
    "Done on an earlier version of the assignment, which this browser lacks: paste its link here, "
    "or open a backup of the device on which you corrected it.",
)
SIGNED_AS = Text("Signé : {name}", "Signed: {name}")
RESULTS = {
    "pass": Text("réussi", "passed"),
    "fail": Text("faux", "wrong"),
    "error": Text("erreur", "error"),
    "stopped": Text("interrompu", "stopped"),
}
UNCHECKED = Text("pas encore vérifié", "not checked yet")
NOT_MARKED = Text("écrit, non noté", "written, not marked")
HINTS = Text("Indices ouverts : {steps}.", "Hints opened: {steps}.")
SOLUTIONS = Text("Solutions ouvertes : {steps}.", "Solutions opened: {steps}.")
OUR_WORDS = Text("Identique à notre solution : {steps}.", "The same as our solution: {steps}.")


def name_of(pupil: Pupil) -> str:
    return pupil.name or NO_NAME()


def with_class(pupil: Pupil) -> str:
    return f"{pupil.name} ({pupil.group})" if pupil.group else name_of(pupil)


def title_of(column: Column) -> str:
    if given := column.given:
        return (given.name if isinstance(given, Lesson) else given.title) or UNTITLED()
    return (
        FREE() if column.id == FREE_WORKSHOP else column.list_name or UNKNOWN(code=column.id[-6:])
    )


def date_of(column: Column) -> str:
    return written_date(*localtime(column.date)[:3])


def mark_of(mark: Mark | None) -> str:
    """
    >>> [mark_of(Mark(right, 12)) for right in (12, 8)], mark_of(None)
    (['20', '13,3'], '')
    """
    if mark is None or mark.waits:
        return WAITS if mark else ""
    return _written(mark.right / mark.total, Text.language) if mark.total else HANDED_IN()


def average_of(marks: Iterable[Mark | None]) -> str:
    """Of what has a mark."""
    shares = [each.right / each.total for each in marks if each and each.total]
    return _written(sum(shares) / len(shares), Text.language) if shares else ""


def scaled(share: float, language: str) -> float:
    scale = SCALES.get(language, 100)
    return round(scale * share, 1 if scale < 100 else 0)


@lru_cache(maxsize=1024)
def _written(share: float, language: str) -> str:
    return figure(scaled(share, language), "g")


def result_of(step: Step, check: Check | None) -> str:
    """Of a step that was written: in words, or as a score."""
    if check is None:
        return (NOT_MARKED if step.is_free else UNCHECKED)()
    if check.score is None:
        return RESULTS[check.result]()
    return figure(check.score, ".2f" if step.course == "memory" else "+.2%")


def sign_of(step: Step, check: Check | None) -> str:
    if check is None:
        return "✎" if step.is_free else WAITS
    return SIGNS[check.result] if check.score is None else result_of(step, check)


def note_of(marking: Marking, attempt: Attempt) -> str:
    notes = [NOTES[attempt.note]() if attempt.note in NOTES else attempt.note]
    notes += [AHEAD()] if marking.is_ahead(attempt) else [BEHIND()] * marking.is_behind(attempt)
    if isinstance(marking, PythonMarking):
        steps, hints = marking.steps, attempt.hints
        codes = {id: essence(code) for id, code in attempt.code.items()}
        lists = {
            HINTS: [f"{s.title()} ({hints[s.id]})" for s in steps if hints.get(s.id)],
            SOLUTIONS: [s.title() for s in steps if s.id in attempt.solutions],
            OUR_WORDS: [s.title() for s in steps if codes.get(s.id) == essence(s.solution)],
        }
        notes += [] if codes or attempt.note else [NO_STEP()]
        notes += [text(steps=listed(each, is_closed=False)) for text, each in lists.items() if each]
    return " ".join(filter(None, notes))

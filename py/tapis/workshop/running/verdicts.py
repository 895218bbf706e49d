"""What a run comes to, and the words for a run that did not get to its end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tapis.texts import Text
from tapis.workshop.running.explanations import explain
from tapis.workshop.running.remote import Call, Cause, Error, Outcome, Remote, Trial, Variables

Result = Literal["pass", "fail", "error", "stopped"]

STOPS: dict[Cause, Text] = {
    "person": Text("Vous avez arrêté le programme.", "You stopped the program."),
    "time": Text(
        "Le programme durait trop longtemps : il a été interrompu.",
        "The program was taking too long, so it was interrupted.",
    ),
    "crash": Text(
        "Python s'est arrêté brusquement, peut-être faute de mémoire. Votre code est intact.",
        "Python stopped abruptly, perhaps for lack of memory. Your code is safe.",
    ),
}
IN_A_LOOP = Text(
    "Il tournait dans la boucle while de la ligne {line}. Si sa condition reste vraie, elle ne "
    "finit jamais : quelque chose doit changer à chaque tour.",
    "It was inside the while loop on line {line}. If its condition stays true, it never ends: "
    "something must change on each turn.",
)
WAS_AT = Text("Il en était à la ligne {line}.", "It had got to line {line}.")
AT_LINE = Text("Erreur à la ligne {line}", "Error on line {line}")
IN_OURS = Text("Une de nos fonctions n'a pas pu finir.", "One of our functions could not finish.")
IN_THE_CALL = Text("Cet appel n'a pas pu se faire.", "This call could not be made.")
DURING = Text("C'est arrivé pendant l'appel {call}.", "It happened during the call {call}.")
MISSING = Text("La fonction {name} est introuvable.", "The function {name} cannot be found.")
HOW_TO_DEFINE = Text(
    "Il faut une ligne qui commence, tout à gauche, par « def {name}( ». Vérifiez l'orthographe : "
    "ni accent, ni majuscule.",
    "There must be a line that starts, at the far left, with “def {name}(”. Check the spelling: no "
    "accents, no capitals.",
)
MISSPELT = Text(
    "Votre code définit {like}, mais le nom attendu est {name}.",
    "Your code defines {like}, but the name that is expected is {name}.",
)
NAME_TAKEN = Text(
    "Une variable s'appelle aussi {name}, et a pris la place de la fonction. Renommez-la.",
    "A variable is also called {name}, and has taken the function's place. Rename it.",
)


@dataclass
class Verdict:
    result: Result
    message: Text
    notes: list[Text] = field(default_factory=list)
    error: Error | None = None
    printed: str = ""  # By the call that failed.
    scene: Variables | None = None  # The table, as the failing case left it.
    lit: Sequence[int] = ()  # The cards to point at there.
    score: float | None = None
    codes: dict[str, str] = field(default_factory=dict)  # The pupil's, as it ran, by step.
    call: Call | None = None  # The one that failed.
    trial: Trial | None = None  # For « Pas à pas ».
    report: object = None  # A player's `Film` or `Chart`.


class Failed(Exception):
    """Ends a check with its verdict."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.message.en)
        self.verdict = verdict


def stopped(cause: Cause) -> Verdict:
    return Verdict("stopped", STOPS[cause])


def raised(error: Error, call: Call | None = None) -> Verdict:
    during = [DURING.filled(call=str(call))] if call else []
    if error.kind == "MissingFunctionError":
        name, like = error.message, error.like
        note = NAME_TAKEN if like == name else MISSPELT if like else HOW_TO_DEFINE
        notes = [note.filled(name=name, like=like)]
        return Verdict("fail", MISSING.filled(name=name), notes, call=call)
    if error.kind == "KeyboardInterrupt":  # The sandbox's first, gentle way to stop a program.
        notes = [WAS_AT.filled(line=error.line)] if error.text else []
        notes += [IN_A_LOOP.filled(line=error.loop)] if error.loop else []
        return Verdict("stopped", STOPS["time"], [*notes, *during], error, call=call)
    title = IN_OURS if error.inside else IN_THE_CALL
    title = AT_LINE.filled(line=error.line) if error.step else title
    return Verdict("error", title, [*explain(error), *during], error, call=call)


async def try_calls(
    remote: Remote, calls: Sequence[Call], read: Sequence[str] = ()
) -> Iterator[Outcome]:
    """The outcomes, in order. The one that raised ends the check, if none before it has."""
    return map(_without_error, await remote.call(calls, read))


def _without_error(outcome: Outcome) -> Outcome:
    if outcome.error:
        verdict = raised(outcome.error, outcome.call)
        verdict.printed = outcome.printed
        if verdict.error:
            verdict.scene = outcome.call.variables or None
        raise Failed(verdict)
    return outcome

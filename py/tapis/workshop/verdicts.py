"""What a run comes to, and the words for a run that did not get to its end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tapis.texts import Text
from tapis.workshop.explanations import explain
from tapis.workshop.remote import Call, Cause, Error, Outcome, Remote, Variables

Result = Literal["pass", "fail", "error", "stopped"]

STOPS: dict[Cause, Text] = {
    "person": Text("Vous avez arrêté le programme.", "You stopped the program."),
    "time": Text(
        "Le programme ne s'arrêtait pas : il a été interrompu.",
        "The program would not stop, so it was interrupted.",
    ),
    "crash": Text(
        "Python s'est arrêté brusquement, peut-être faute de mémoire. Votre code est intact.",
        "Python stopped abruptly, perhaps for lack of memory. Your code is safe.",
    ),
}
ENDLESS = Text(
    "Cherchez une boucle while dont la condition reste toujours vraie : quelque chose doit changer "
    "à chaque tour pour qu'elle finisse.",
    "Look for a while loop whose condition stays true: something must change on each turn for it "
    "to end.",
)
WAS_AT = Text("Il en était à la ligne {line}.", "It had got to line {line}.")
AT_LINE = Text("Erreur à la ligne {line}", "Error on line {line}")
IN_OURS = Text(
    "Une de nos fonctions a reçu des vôtres une valeur inattendue.",
    "One of our functions got an unexpected value from yours.",
)
DURING = Text("C'est arrivé pendant l'appel {call}.", "It happened during the call {call}.")
MISSING = Text("La fonction {name} est introuvable.", "The function {name} cannot be found.")
HOW_TO_DEFINE = Text(
    "Il faut une ligne qui commence, tout à gauche, par « def {name}( ». Vérifiez l'orthographe : "
    "ni accent, ni majuscule.",
    "There must be a line that starts, at the far left, with “def {name}(”. Check the spelling: no "
    "accents, no capitals.",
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
    code: str = ""  # The code that the error's line is in.
    report: object = None  # A player's `Film` or `Chart`.


class Failed(Exception):
    """Ends a check with its verdict."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.message.en)
        self.verdict = verdict


def stopped(cause: Cause) -> Verdict:
    return Verdict("stopped", STOPS[cause], [ENDLESS] if cause == "time" else [])


def raised(error: Error, call: Call | None = None) -> Verdict:
    during = [DURING.filled(call=str(call))] if call else []
    if error.kind == "MissingFunctionError":
        name = error.message
        return Verdict("fail", MISSING.filled(name=name), [HOW_TO_DEFINE.filled(name=name)])
    if error.kind == "KeyboardInterrupt":  # The sandbox's first, gentle way to stop a program.
        where = [WAS_AT.filled(line=error.line)] if error.step else []
        return Verdict("stopped", STOPS["time"], [*where, ENDLESS, *during], error)
    title = AT_LINE.filled(line=error.line) if error.step else IN_OURS
    return Verdict("error", title, [*explain(error), *during], error)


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

"""Under the editor: what the last run came to, and what it printed."""

from tapis.texts import Text
from tapis.web.view import View, view
from tapis.web.workshop.lesson import full_name
from tapis.workshop.runner import MOST_PRINTED
from tapis.workshop.session import Session
from tapis.workshop.steps import STEPS, Step
from tapis.workshop.verdicts import Verdict

INVITATION = Text(
    "Écrivez votre code, puis exécutez-le : il sera vérifié, et fera tourner la table.",
    "Write your code, then run it: it will be checked, and it will drive the table.",
)
RUNNING = Text("Vérification en cours…", "Checking…")
ELSEWHERE = Text("C'est dans une autre étape ({step}).", "It is in another step ({step}).")
PRINTED = Text("Cet appel a affiché : {text}", "This call printed: {text}")
CUT = Text("… (la suite n'est pas affichée)", "… (the rest is not shown)")


def draw(session: Session) -> None:
    verdict, box, running = session.verdict, view("#verdict"), session.progress is not None
    explain(box, verdict, session.step)
    if not verdict:
        box.part(".message").write(RUNNING() if running else (session.obstacle or INVITATION)())
    box.mark("data-obstacle", bool(session.obstacle))
    view("#progress").mark("hidden", not running)
    view("#progress").mark("value", session.progress or None)
    line = verdict.error.line if verdict and verdict.error and verdict.error.step else None
    box.mark("data-line", line if verdict and verdict.result == "error" else None)
    box.mark("data-score", verdict.score if verdict else None)
    box.mark("data-result", verdict.result if verdict else None)

    passed = bool(verdict and verdict.result == "pass")
    goes_on = passed and not session.step.is_challenge
    view("[data-action=next]").mark("hidden", not goes_on)
    view("[data-action=run]").mark("class", None if goes_on else "primary")
    view("[data-action=run]").mark("aria-disabled", "true" if running else None)
    view("[data-action=stop]").mark("aria-disabled", None if session.may_stop else "true")

    text = session.printed
    view("#console").mark("hidden", not text)
    view("#output").write(text if len(text) <= MOST_PRINTED else f"{text[:-1]}\n{CUT()}")


def explain(box: View, verdict: Verdict | None, current: Step) -> None:
    """Fill a box that has a message, a place for Python's own words, and notes."""
    error = verdict.error if verdict and verdict.result == "error" else None
    notes = [note() for note in verdict.notes] if verdict else []
    if verdict and verdict.error and (step := STEPS.get(verdict.error.step, current)) != current:
        notes.insert(0, ELSEWHERE(step=full_name(step)))
    if verdict and verdict.printed.strip():
        notes.append(PRINTED(text=verdict.printed.strip()))
    if verdict:
        box.part(".message").write(verdict.message())
    box.part(".python").mark("hidden", not error)
    box.part(".python").write(": ".join(filter(None, error[:2])) if error else "")
    for line, note in zip(box.part(".notes").fill("note", len(notes)), notes, strict=True):
        line.write(note)

"""Under the editor: what the last run came to, and what it printed."""

from tapis.texts import Text
from tapis.web.view import View, view
from tapis.workshop.running.verdicts import Verdict
from tapis.workshop.sandbox.runner import MOST_PRINTED
from tapis.workshop.session import WorkshopSession
from tapis.workshop.step_words import full_name

INVITATION = Text(
    "Écrivez votre code, puis exécutez-le pour voir ce qu'il fait.",
    "Write your code, then run it to see what it does.",
)
RUNNING = Text("Vérification en cours…", "Checking…")
ELSEWHERE = Text("C'est dans une autre étape ({step}).", "It is in another step ({step}).")
PRINTS = Text("Ce qu'affiche print", "What print shows")
PRINTS_OF_THE_TRIAL = Text("Ce qu'affiche print dans cet essai", "What print shows in this trial")
CUT = Text("… (la suite n'est pas affichée)", "… (the rest is not shown)")


def draw(session: WorkshopSession) -> None:
    verdict, box, running = session.verdict, view("#verdict"), session.progress is not None
    explain(box, verdict, session)
    if not verdict:
        box.part(".message").write(RUNNING() if running else (session.obstacle or INVITATION)())
    box.mark("data-obstacle", bool(session.obstacle))
    view("#progress").mark("hidden", not running)
    view("#progress").mark("value", session.progress or None)
    error = verdict.error if verdict and verdict.result == "error" else None
    box.mark("data-line", error.line if error and error.step == session.step.id else None)
    is_new = bool(verdict) and box.marks.get("data-result") is None
    box.mark("data-score", verdict.score if verdict else None)
    box.mark("data-result", verdict.result if verdict else None)

    passed = bool(verdict and verdict.result == "pass")
    goes_on = passed and not session.step.is_free and bool(session.next_step)
    view("[data-action=next]").mark("hidden", not goes_on)
    view("[data-action=run]").mark("class", None if goes_on else "primary")
    view("[data-action=run]").mark("aria-disabled", "true" if running else None)
    view("[data-action=trace]").mark("hidden", not (verdict and verdict.trial))
    view("[data-action=stop]").mark("aria-disabled", None if session.may_stop else "true")

    text = session.bench.printed
    view("#console").mark("hidden", not text)
    view("#output").write(text if len(text) <= MOST_PRINTED else f"{text[:-1]}\n{CUT()}")
    is_one_trial = verdict and verdict.call and verdict.result != "stopped"
    view("#console h2").write(PRINTS_OF_THE_TRIAL() if is_one_trial else PRINTS())
    if is_new:  # On a tablet it may lie below the screen.
        box.element.scrollIntoView(block="nearest")


def explain(box: View, verdict: Verdict | None, session: WorkshopSession) -> None:
    """Fill a box that has a message, a place for Python's own words, and notes."""
    error = verdict.error if verdict and verdict.result == "error" else None
    notes = [note() for note in verdict.notes] if verdict else []
    step = session.steps.get(verdict.error.step) if verdict and verdict.error else None
    if step and step.id != session.step.id:
        notes.insert(0, ELSEWHERE(step=full_name(step, session.notebook.work)))
    if verdict:
        box.part(".message").write(verdict.message())
    box.part(".python").mark("hidden", not error)
    box.part(".python").write(": ".join(filter(None, error[:2])) if error else "")
    for line, note in zip(box.part(".notes").fill("note", len(notes)), notes, strict=True):
        line.write(note)

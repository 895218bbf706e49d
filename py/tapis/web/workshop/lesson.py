"""The row of steps, and the statement with its hints and its solution."""

from tapis.texts import Text
from tapis.web.view import view
from tapis.workshop.session import Session
from tapis.workshop.steps import STEPS, Step, lessons

PLACE = Text("{game} · étape {n} sur {total}", "{game} · step {n} of {total}")
CHALLENGE = Text("{game} · défi", "{game} · challenge")
NAME = Text("{place} : {title}", "{place}: {title}")
PASSED = Text("{name} (réussie)", "{name} (passed)")
HINT = Text("Indice {n} sur {total}", "Hint {n} of {total}")
NO_MORE_HINTS = Text("Plus d'indice", "No more hints")


def place(step: Step) -> str:
    steps, game = lessons(step.course), step.course.title()
    if step.is_challenge:
        return CHALLENGE(game=game)
    return PLACE(game=game, n=steps.index(step) + 1, total=len(steps))


def sign(step: Step) -> str:
    return "★" if step.is_challenge else str(lessons(step.course).index(step) + 1)


def full_name(step: Step) -> str:
    return NAME(place=place(step), title=step.title)


def draw(session: Session) -> None:
    work, current = session.notebook.work, session.step
    for id, step in STEPS.items():
        link, passed = view(f'#steps a[href="?step={id}"]'), id in work.passed
        link.mark("aria-current", "step" if step is current else None)
        link.mark("data-passed", passed)
        link.mark("title", step.title())
        link.mark("aria-label", PASSED(name=full_name(step)) if passed else full_name(step))
        article = view(f"#statement-{id}")
        article.mark("data-current", step is current)
        article.mark("data-printed", step.course == current.course)
        article.part(".place").write(place(step))
        article.part("h2").write(step.title())
        article.part(".starter").write(step.starter(Text.language))

    hints = view(f"#statement-{current.id} .hints")
    total, shown = hints.element.childElementCount, work.hints.get(current.id, 0)
    for number in range(1, total + 1):
        hints.part(f"p:nth-child({number})").mark("data-shown", number <= shown)
    button = view("[data-action=hint]")
    button.write(HINT(n=shown + 1, total=total) if shown < total else NO_MORE_HINTS())
    button.mark("aria-disabled", "true" if shown >= total else None)

    earned = current.id in work.tried
    view("[data-action=solution]").mark("aria-disabled", None if earned else "true")
    view("#solution-later").mark("hidden", earned)
    view("#our-code").write(current.solved(Text.language) if earned else "")
    view("#your-code").write(session.notebook.code(current) if earned else "")

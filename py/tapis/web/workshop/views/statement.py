"""The row of steps, and the statement with its hints and its solution."""

import re

from tapis.texts import Text
from tapis.web.view import View, view
from tapis.workshop.keeping.work import Work
from tapis.workshop.session import WorkshopSession
from tapis.workshop.step_words import examples, full_name, place
from tapis.workshop.steps import OWN, STEPS, Step

PASSED = Text("{name} (réussie)", "{name} (passed)")
HINT = Text("Indice {n} sur {total}", "Hint {n} of {total}")
NO_MORE_HINTS = Text("Plus d'indice", "No more hints")
EXAMPLES_SHOWN = 3


def draw(session: WorkshopSession) -> None:
    work, current = session.notebook.work, session.step
    steps = work.steps
    _draw_steps(work, current)
    own = [step for step in steps.values() if step.course == OWN]
    articles = {id: view(f"#statement-{id}") for id in STEPS}
    for article, step in zip(view("#exercises").fill("exercise", len(own)), own, strict=True):
        articles[step.id] = article
        article.mark("id", f"statement-{step.id}")
        article.part(".example").write(examples(step, EXAMPLES_SHOWN))
    for id, article in articles.items():
        shown = steps.get(id)
        is_printed = shown and (work.assignment or shown.course == current.course)
        article.mark("data-current", id == current.id)
        article.mark("data-printed", bool(shown and is_printed and not shown.is_free))
        if shown and (is_printed or id == current.id):
            _draw_statement(article, shown, work)

    hints = articles[current.id].part(".hints")
    total = hints.element.childElementCount if session.notebook.offers_hints(session.step) else 0
    opened = min(total, work.hints.get(current.id, 0))
    for number in range(1, hints.element.childElementCount + 1):
        hints.part(f"p:nth-child({number})").mark("data-shown", number <= opened)
    button = view("[data-action=hint]")
    button.write(HINT(n=opened + 1, total=total) if opened < total else NO_MORE_HINTS())
    button.mark("aria-disabled", "true" if opened >= total else None)
    button.mark("hidden", not total)

    earned = session.notebook.offers_solution(session.step) and current.id in work.tried
    view("[data-action=solution]").mark(
        "hidden", not session.notebook.offers_solution(session.step)
    )
    view("[data-action=solution]").mark("aria-disabled", None if earned else "true")
    view("#solution-later").mark(
        "hidden", earned or not session.notebook.offers_solution(session.step)
    )
    view("#help-is-told").mark(
        "hidden",
        not (work.assignment and (total or session.notebook.offers_solution(session.step))),
    )
    view("[data-action=share-game]").mark("hidden", not current.is_free)
    is_open = earned and current.id in work.solutions
    view("#our-code").write(current.solved(Text.language) if is_open else "")
    view("#your-code").write(session.notebook.code(current) if is_open else "")


def _draw_steps(work: Work, current: Step) -> None:
    assignment = work.assignment
    for group in ("memory", "blackjack"):
        view(f"#steps-{group}").mark("hidden", bool(assignment))
    view("#steps-set").mark("hidden", not assignment)
    view("#course-set").write(assignment.title if assignment else "")
    items = view("#steps-set ol").fill("step", len(assignment.steps) if assignment else 0)
    for number, (id, step) in enumerate(work.steps.items()):
        if assignment:
            link = items[number].part("a")
            link.write(number + 1)
            link.mark("href", f"?step={id}")
        else:
            link = view(f'#steps-{step.course} a[href="?step={id}"]')
        name = full_name(step, work)
        link.mark("aria-current", "step" if id == current.id else None)
        link.mark("data-passed", id in work.passed)
        link.mark("title", step.title())
        link.mark("aria-label", PASSED(name=name) if id in work.passed else name)


def _draw_statement(article: View, step: Step, work: Work) -> None:
    """In a teacher's words, what stands between backticks is code."""
    article.part(".place").write(place(step, work))
    article.part("h2").write(step.title())
    article.part(".starter").write(step.starter(Text.language))
    article.mark("data-reworded", bool(step.statement))
    pieces = [p for p in re.split(r"(```.+?```\n?|`[^`]+`)", step.statement, flags=re.DOTALL) if p]
    for span, piece in zip(
        article.part(".reworded").fill("words", len(pieces)), pieces, strict=True
    ):
        code = re.fullmatch(r"```(?:\w*\n)?(.+?)\n?```\n?|`([^`]+)`", piece, re.DOTALL)
        span.write(code[1] or code[2] if code else piece)
        span.mark("data-code", ("block" if code[1] else "inline") if code else None)

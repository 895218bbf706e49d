"""« Pas à pas »: its controls, and the calls and variables at the moment that it shows."""

from collections.abc import Awaitable, Callable

from pyscript import document

from tapis.texts import Text
from tapis.web.dom import find
from tapis.web.events import Event, listen, on_action
from tapis.web.view import View, view
from tapis.web.workshop.views import verdict
from tapis.workshop.checking.cases import shown
from tapis.workshop.playing.walk import Variable, Walk
from tapis.workshop.running.verdicts import raised
from tapis.workshop.session import WorkshopSession

MOST_CELLS = 24

PLACE = Text("Pas {n} sur {total}", "Step {n} of {total}")
ABOUT_TO_RUN = Text("La ligne {line} va s'exécuter.", "Line {line} is about to run.")
IN_STEP = Text(
    "La ligne {line} de l'étape « {title} » va s'exécuter.",
    "Line {line} of the step “{title}” is about to run.",
)
ENDED = Text("L'appel est fini.", "The call has ended.")
OURS_ENDED = Text("Notre fonction a joué, en un seul pas.", "Our function has run, in one step.")
RAISED = Text("Une erreur arrête tout.", "An error stops everything.")
CUT = Text(
    "Le programme continue encore : voici seulement ses {n:premier pas|premiers pas}. Si c'est une "
    "boucle sans fin, cherchez ce qui ne change jamais dans sa condition.",
    "The program is still going: these are only its first {n:step|steps}. If it is an endless "
    "loop, look for what never changes in its condition.",
)
CHANGED = Text("{name} vaut maintenant {value}.", "{name} is now {value}.")


def bind(session: WorkshopSession) -> None:
    def move(by: int) -> None:
        session.replays.walk_to(session.replays.walk.place + by if session.replays.walk else 0)

    async def start(record: Callable[[], Awaitable[None]]) -> None:
        await record()
        if session.replays.walk:
            find("main").scrollIntoView(block="start")
            find("[data-action=trace-next]").focus(preventScroll=True)

    def close() -> None:
        session.replays.end_walk()
        find("[data-action=run]").focus()

    def key_pressed(event: Event) -> None:
        held = event.ctrlKey or event.metaKey or event.altKey
        if (
            not session.replays.walk
            or held
            or event.target.closest("dialog, [contenteditable=true]")
        ):
            return
        far = len(session.replays.walk.moments)
        moves = {"ArrowRight": 1, "ArrowLeft": -1, "End": far, "Home": -far}
        if event.key == "Escape":
            close()
        elif event.key in moves:
            event.preventDefault()
            move(moves[event.key])

    on_action("trace", lambda: start(session.walk_verdict))
    on_action("trace-click", lambda: start(session.walk_last_press))
    on_action("trace-next", lambda: move(1))
    on_action("trace-back", lambda: move(-1))
    on_action("trace-close", close)
    listen(
        find("#trace-place"),
        "input",
        lambda event: session.replays.walk_to(int(event.target.value) - 1),
    )
    listen(document, "keydown", key_pressed)


def draw(session: WorkshopSession) -> None:
    walk, panel = session.replays.walk, view("#trace")
    view("main").mark("data-walking", bool(walk))
    panel.mark("hidden", not walk)
    panel.mark("data-line", walk.moment.line or None if walk else None)
    if not walk:
        return
    moment, total = walk.moment, len(walk.moments)
    slider, place = view("#trace-place"), PLACE(n=walk.place + 1, total=total)
    slider.mark("max", total)
    slider.mark("aria-valuetext", place)
    slider.element.value = walk.place + 1
    panel.part(".place").write(place)
    panel.part("[data-action=trace-back]").mark("aria-disabled", None if walk.place else "true")
    panel.part("[data-action=trace-next]").mark("aria-disabled", "true" if walk.is_at_end else None)
    panel.part(".now").write(_what_happens(session, walk))
    panel.part(".cut").write(CUT(n=total) if walk.is_cut else "")

    error = walk.error if walk.is_at_end else None
    panel.part(".report").mark("hidden", not error)
    verdict.explain(panel.part(".report"), raised(error) if error else None, session)
    calls = [(call, False) for call in moment.calls] + [(call, True) for call in moment.returns]
    calls = calls[-8:] if moment.line or error else calls[len(moment.calls) :]
    for item, (call, ended) in zip(
        panel.part(".calls").fill("line", len(calls)), calls, strict=True
    ):
        item.write(call)
        item.mark("data-ended", ended)

    scopes = {".locals": [*moment.locals.values()], ".globals": walk.shared}
    for selector, variables in scopes.items():
        panel.part(selector).mark("hidden", not variables)
        rows = panel.part(f"{selector} dl").fill("trace-variable", len(variables))
        for row, variable in zip(rows, variables, strict=True):
            _draw_variable(row, variable)
    changed = [each for variables in scopes.values() for each in variables if each.has_changed]
    told = [CHANGED(name=each.name, value=_cut(each.text)) for each in changed]
    panel.part(".unseen").write(" ".join([*moment.returns, *told]))
    panel.part(".printed").mark("hidden", not moment.printed)
    panel.part(".printed pre").write("\n".join(moment.printed.rstrip().split("\n")[-6:]))


def _cut(text: str, longest: int = 60) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def _what_happens(session: WorkshopSession, walk: Walk) -> str:
    moment = walk.moment
    if not moment.line:
        is_ours = moment.calls and not moment.step
        return (RAISED if walk.error and walk.is_at_end else OURS_ENDED if is_ours else ENDED)()
    step = session.steps.get(moment.step, session.step)
    return (ABOUT_TO_RUN if step.id == session.step.id else IN_STEP)(
        line=moment.line, title=step.title
    )


def _draw_variable(row: View, variable: Variable) -> None:
    """A list is a row of cells, each under its index."""
    row.mark("data-name", variable.name)
    row.mark("data-value", variable.text)
    row.mark("data-changed", variable.has_changed)
    row.part("dt").write(variable.name)
    items = variable.value if isinstance(variable.value, list) else []
    most = 8 if variable.name == "paquet" else MOST_CELLS
    cells = row.part("ol").fill("trace-cell", min(len(items), most))
    for index, (cell, item) in enumerate(zip(cells, items, strict=False)):
        cell.part("small").write(index)
        cell.part("code").write(_cut(shown(item), 24))
        cell.mark("data-changed", variable.has_changed_at(index))
    rest = f"… len = {len(items)}" if len(items) > most else ""
    row.part(".value").write(rest if items else _cut(variable.text, 160))
    before = variable.before.text if variable.before and not items else ""
    row.part("del").write(_cut(before, 24))

"""What a whole shoe adds to the sheets: its settings, its pause, and its report."""

from collections.abc import Callable
from functools import partial

from tapis.blackjack.evening.ramp import WANTED, read_ramp
from tapis.blackjack.odds import Work
from tapis.blackjack.training.counting import signed
from tapis.blackjack.training.session import Screen, TrainingSession
from tapis.blackjack.training.shoe_grading import STAKE_IN_CHIPS, Part
from tapis.blackjack.training.shoe_run import ShoeRun
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web.dom import find, write_form
from tapis.web.events import Event, is_second_tap, listen, on_action, run
from tapis.web.sliced_work import SlicedWork
from tapis.web.training.views import ramp_steps
from tapis.web.view import view

_PARTS = {
    Part.COUNT: Text("Compte", "Count"),
    Part.BETS: Text("Mises", "Bets"),
    Part.PLAYS: Text("Coups", "Plays"),
    Part.DEPARTURES: Text("Écarts", "Departures"),
}
_PAUSED = Text("Sabot en pause, à la manche {n}.", "The shoe is paused, at round {n}.")
_REMINDER = Text(
    "Au début de cette manche, le compte courant était de {count}.",
    "At the start of this round, the running count was {count}.",
)
_MISTAKE = Text("Manche {n} · {part}", "Round {n} · {part}")

_worker = SlicedWork()


def bind(session: TrainingSession) -> None:
    on_action("pause", session.pause, destroys=True)
    on_action("new-shoe", partial(session.open, "table", wants_new_shoe=True), destroys=True)
    on_action("resume", partial(_after, session, _restoring, session.resume), destroys=True)
    listen(
        find("#others-count"), "change", lambda e: session.choose_habits(others=int(e.target.value))
    )
    listen(find("#shoe-ramp"), "input", partial(_type_ramp, session))
    listen(find("#mistakes"), "click", partial(_show_mistake, session))


async def start(session: TrainingSession) -> None:
    if session.screen is Screen.LESSON and view("#shoe-ramp").marks.get("aria-invalid"):
        find("#shoe-ramp").focus()
    else:
        await _after(session, lambda session: session.shoes.indices(), session.start)


async def _after(
    session: TrainingSession,
    work: Callable[[TrainingSession], Work[object]],
    act: Callable[[], None],
) -> None:
    """The long part first, in slices. Leaving the sheet meanwhile drops the press."""
    before = session.screen, session.exercise, session.shoes
    view("main").mark("data-busy", True)
    try:
        await SlicedWork().do(work(session))
    finally:
        view("main").mark("data-busy", False)
    if (session.screen, session.exercise, session.shoes) == before:
        act()


def _restoring(session: TrainingSession) -> Work[object]:
    return session.shoes.restore()


def _type_ramp(session: TrainingSession, event: Event) -> None:
    try:
        ramp = read_ramp(event.target.value)
    except Refusal:
        view("#shoe-ramp").mark("aria-invalid", "true")
        session.refresh()
    else:
        view("#shoe-ramp").mark("aria-invalid", None)
        session.choose_habits(ramp=ramp)


def _show_mistake(session: TrainingSession, event: Event) -> None:
    if (button := event.target.closest("[data-mistake]")) and not is_second_tap(event):
        session.show_mistake(int(button.dataset.mistake))


def draw_lesson(session: TrainingSession) -> None:
    habits, field, saved = session.habits, view("#shoe-ramp"), session.shoes.saved
    write_form(find("#others-count"), {"others": habits.others})
    is_wrong = bool(field.marks.get("aria-invalid"))
    if not (is_wrong or field.element.matches(":focus")):
        field.element.value = "-".join(map(str, habits.ramp))
    view("#shoe-ramp-problem").write(WANTED() if is_wrong else "")
    ramp_steps.draw(view("#shoe-bets"), habits.ramp, STAKE_IN_CHIPS)
    view("#last-shoe").mark("hidden", not (saved and saved.is_over))
    _draw_pause(session)
    run(lambda: _worker.do(_prepare(session)))


def _prepare(session: TrainingSession) -> Work[None]:
    """While the sheet is read."""
    if session.is_paused:
        yield from session.shoes.restore()
        _draw_pause(session)
    else:
        yield from session.shoes.indices()


def _draw_pause(session: TrainingSession) -> None:
    shoe = session.shoes.restored if session.is_paused else None
    view("#paused-at").write(_PAUSED(n=max(1, shoe.dealer.round)) if shoe else "")
    view("#count-then").write(_REMINDER(count=signed(shoe.dealer.running)) if shoe else "")
    if shoe:
        ramp_steps.draw(view("#paused-bets"), shoe.shoe.habits.ramp, STAKE_IN_CHIPS)


def draw_report(session: TrainingSession) -> None:
    shoe = session.run if isinstance(session.run, ShoeRun) else None
    grades, mistakes = (shoe.grades, shoe.mistakes) if shoe else ({}, [])
    view("#grades").mark("hidden", not shoe)
    for tile, part in zip(view("#grades").fill("fact", len(grades)), grades, strict=True):
        right, asked = grades[part]
        tile.mark("data-part", part)
        tile.part("dt").write(_PARTS[part]())
        tile.part("dd").write(f"{right}/{asked}" if asked else "–")
    view("#mistakes-title").mark("hidden", not mistakes)
    for number, line in enumerate(view("#mistakes").fill("mistake", len(mistakes))):
        step, _, marking = mistakes[number]
        line.part("button").mark("data-mistake", number)
        line.part("b").write(_MISTAKE(n=step.round, part=_PARTS[Part(marking.part)]))
        # The chart's rule names the hand, which tells one mistake of play from the next.
        line.part("span").write(marking.lines[1 if marking.part == Part.PLAYS else 0]())

"""An exercise under way: its question, its buttons and its correction."""

from functools import partial

from pyscript import document

from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.training.counting import signed
from tapis.blackjack.training.run import Run
from tapis.blackjack.training.session import CHART, Screen, TrainingSession
from tapis.blackjack.training.steps import NEXT, Step
from tapis.blackjack.training.wording import VERBS
from tapis.texts import Text
from tapis.web import events
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.sliced_work import SlicedWork
from tapis.web.training.views import keys, scene
from tapis.web.view import view

_PROGRESS = Text(
    "{right:juste|justes} sur {done}, pour {all}", "{right} right of {done}, out of {all}"
)
_RIGHT, _WRONG = Text("Juste.", "Right."), Text("{answer} : faux.", "{answer}: wrong.")
_ANSWERED = Text("Votre réponse : {answer}.", "Your answer: {answer}.")
_ROUND = Text("Manche {n}", "Round {n}")
_ROUND_AND_BET = Text("Manche {n} · mise {bet}", "Round {n} · bet {bet}")

_worker = SlicedWork()


def bind(session: TrainingSession) -> None:
    on_action("go-on", lambda: session.run.go_on() if session.run else None, destroys=True)
    listen(find("#choices"), "click", partial(_click, session))
    keys.bind(session)


def _click(session: TrainingSession, event: Event) -> None:
    button, run = event.target.closest("[data-choice]"), session.run
    if not (button and run) or is_second_tap(event, destroys=False):
        return
    before = run.step.choices
    run.choose(button.dataset.choice)
    if run.step.choices != before or run.marking:
        is_second_tap(event)  # Another button, or another question, comes under the finger.


def draw(session: TrainingSession) -> str:
    run = session.run
    assert run and session.screen is Screen.RUN
    step, marking = run.step, run.marking
    wrong = marking is not None and not marking.right
    _draw_progress(session, run)
    scene.draw(step)
    typed = run.typed.replace("-", "\N{MINUS SIGN}")
    view("#question").write(step.prompt())
    view("#typed").write(typed)
    view("#reminder").mark("hidden", bool(session.rules) or session.exercise not in CHART)
    _draw_choices(session, run)
    view("#choices").mark("inert", wrong)
    view("#correction").mark("hidden", not wrong)
    lines = [line() for line in marking.lines] if marking else []
    for selector, line in zip(("#right-answer", "#why"), lines, strict=False):
        view(selector).write(line)
    view("#answered").write(_ANSWERED(answer=_answer(step, run.choice)) if wrong else "")
    _keep_focus(wrong)
    if typed:
        return typed
    if marking:
        return " ".join(
            [_RIGHT() if marking.right else _WRONG(answer=_answer(step, run.choice)), *lines]
        )
    if prepare := step.prepare:
        events.run(lambda: _think(prepare()))
    return scene.spoken(step)


def _answer(step: Step, choice: str) -> Text | str:
    return (
        VERBS[Move(choice)] if choice.isalpha() else choice if step.is_bet else signed(int(choice))
    )


async def _think(work: Work[object]) -> None:
    await _worker.do(work)


def _draw_progress(session: TrainingSession, run: Run) -> None:
    pips, marks, (number, bet) = view("#pips"), run.marks, (run.step.round, run.step.bet)
    view("#run").mark("data-shoe", number is not None)
    view("[data-action=pause]").mark("hidden", number is None or session.result is not None)
    view("#round").write((_ROUND_AND_BET if bet else _ROUND)(n=number, bet=bet) if number else "")
    if number is not None:
        return
    pips.mark("aria-label", _PROGRESS(right=sum(marks), done=len(marks), all=run.length))
    for number, pip in enumerate(pips.fill("mark", run.length)):
        pip.mark("data-mark", ("right" if marks[number] else "wrong") if marks[number:] else None)


def _draw_choices(session: TrainingSession, run: Run) -> None:
    """A table's moves keep their places, so that the hand learns them."""
    choices, rules = (
        run.step.choices,
        session.rules if session.exercise in CHART else session.casino,
    )
    shown = {*choices}
    if Move.STAND in choices and rules:
        shown |= {Move.HIT, Move.DOUBLE, Move.SPLIT, *[Move.SURRENDER] * rules.surrender}
    buttons = {choice: view(f"#moves [data-choice={choice}]") for choice in (*Move, NEXT)}
    numbers = [choice for choice in choices if choice not in buttons]
    view("#choices").mark("data-pad", "bets" if run.step.is_bet else len(numbers))
    for button, number in zip(view("#pad").fill("button", len(numbers)), numbers, strict=True):
        buttons[number] = button
        button.mark("data-choice", number)
        button.write(_answer(run.step, number))
    for choice, button in buttons.items():
        button.mark("hidden", choice not in shown)
        button.mark("aria-disabled", "true" if run.marking or choice not in choices else None)
        button.mark("data-right", bool(run.marking and run.marking.answer == choice))


def _keep_focus(wrong: bool) -> None:
    if wrong:
        find("[data-action=go-on]").focus()
    elif not document.activeElement.matches("#choices button:not([hidden]), .rail *, .top *"):
        middle = document.querySelector("#pad [data-choice='0']")
        first = document.querySelector("#choices button:not([hidden], [aria-disabled])")
        (middle or first or find("#prompt")).focus()

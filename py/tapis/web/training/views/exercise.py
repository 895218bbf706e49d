"""An exercise under way: its cards, its question, its buttons and its correction."""

from collections.abc import Sequence
from functools import partial

from pyscript import document

from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.training.counting import signed
from tapis.blackjack.training.run import Run
from tapis.blackjack.training.session import CHART, Screen, TrainingSession
from tapis.blackjack.training.steps import FACE_DOWN, NEXT, Step
from tapis.blackjack.training.wording import VERBS
from tapis.card_names import card_name
from tapis.texts import Text, listed
from tapis.web import events, pictures
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.sliced_work import SlicedWork
from tapis.web.training.views import keys
from tapis.web.view import View, view

_HIDDEN = Text("carte face cachée", "face-down card")
_PROGRESS = Text(
    "{right:juste|justes} sur {done}, pour {all}", "{right} right of {done}, out of {all}"
)
_TRAY = Text("Bac : {played:g} sur {decks:jeu|jeux}.", "Tray: {played:g} of {decks:deck|decks}.")
_RIGHT, _WRONG = Text("Juste.", "Right."), Text("{answer} : faux.", "{answer}: wrong.")
_ANSWERED = Text("Votre réponse : {answer}.", "Your answer: {answer}.")
_BANK = Text("Banque : {cards}.", "Bank: {cards}.")

_worker = SlicedWork()


def picture(card: int) -> str:
    return f"images/{card or 'fondcarte'}.png"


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
    _draw_progress(run)
    _draw_scene(step)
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
    view("#answered").write(_ANSWERED(answer=_answer(run.choice)) if wrong else "")
    _keep_focus(wrong)
    if typed:
        return typed
    if marking:
        return " ".join([_RIGHT() if marking.right else _WRONG(answer=_answer(run.choice)), *lines])
    if prepare := step.prepare:
        events.run(lambda: _think(prepare()))
    return _spoken(step)


def _answer(choice: str) -> Text | str:
    return VERBS[Move(choice)] if choice.isalpha() else signed(int(choice))


async def _think(work: Work[object]) -> None:
    await _worker.do(work)


def _draw_progress(run: Run) -> None:
    pips, marks = view("#pips"), run.marks
    pips.mark("aria-label", _PROGRESS(right=sum(marks), done=len(marks), all=run.length))
    for number, pip in enumerate(pips.fill("mark", run.length)):
        pip.mark("data-mark", ("right" if marks[number] else "wrong") if marks[number:] else None)


def _draw_scene(step: Step) -> None:
    key = None if step.bank and not step.mark else step  # A round in play keeps its cards.
    view("#bank").mark("hidden", not step.bank)
    view("#bank").mark("style", f"--cards: {len(step.bank)}")
    _draw_cards(view("#bank .cards"), step.bank, key)
    player = view("#player")
    player.mark("hidden", not step.hands)
    player.mark("style", f"--hands: {len(step.hands)}; --cards: {sum(map(len, step.hands))}")
    for number, hand in enumerate(player.fill("hand", len(step.hands))):
        hand.mark("aria-current", "true" if number == step.active else None)
        _draw_cards(hand, step.hands[number], key)
    view("#plate").mark("hidden", step.plate is None)
    if step.plate:
        view("#plate dt").write(step.plate[0]())
        view("#plate dd").write(signed(step.plate[1]))
    view("#tray").mark("hidden", step.tray is None)
    if step.tray:
        played, decks = step.tray
        view("#tray").mark("style", f"--played: {played / decks:.3f}")
        view("#tray").mark("aria-label", _TRAY(played=played, decks=decks))
        view("#tray .ticks").fill("mark", decks)


def _draw_cards(hand: View, cards: Sequence[int], key: object) -> None:
    for image, card in zip(hand.fill("card", len(cards), key=key), cards, strict=True):
        image.mark("src", picture(card))
        image.mark("srcset", pictures.in_language(picture(card)))
        image.mark("alt", _named([card]))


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
    view("#choices").mark("data-pad", len(numbers))
    for button, number in zip(view("#pad").fill("button", len(numbers)), numbers, strict=True):
        buttons[number] = button
        button.mark("data-choice", number)
        button.write(signed(int(number)))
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


def _named(cards: Sequence[int]) -> str:
    return listed((_HIDDEN if c == FACE_DOWN else card_name(c) for c in cards), is_closed=False)()


def _spoken(step: Step) -> str:
    """Flashed cards leave time for their name alone."""
    parts = [f"{_named(hand)}." for hand in step.hands if hand != [FACE_DOWN]]
    parts += [_BANK(cards=_named(step.bank))] * bool(step.bank)
    if step.plate:
        parts.append(f"{step.plate[0]()} {signed(step.plate[1])}.")
    if step.tray:
        parts.append(_TRAY(played=step.tray[0], decks=step.tray[1]))
    return " ".join(parts if step.lasts else [*parts, step.prompt()])

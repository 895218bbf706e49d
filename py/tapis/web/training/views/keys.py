"""Answering by keyboard: a letter for a move, an arrow for a card's value, a typed count."""

from pyscript import document

from tapis.blackjack.training.run import Run
from tapis.blackjack.training.session import Screen, TrainingSession
from tapis.web import shell
from tapis.web.dom import Element, find, find_all
from tapis.web.events import Event, key_of, listen

_VALUES = {"ArrowLeft": -1, "-": -1, "ArrowDown": 0, "0": 0, "ArrowRight": 1, "+": 1, "1": 1}
_STEPS = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -7, "ArrowDown": 7}
_TYPED = {*"+-0123456789", "Backspace"}


def bind(session: TrainingSession) -> None:
    last_key = ""

    def press(event: Event) -> None:
        nonlocal last_key
        key, run = key_of(event), session.run
        if not (run and session.screen is Screen.RUN and shell.is_shortcut(event)):
            return
        pad = find_all("#pad button")
        if run.step.is_bet or len(pad) > len(set(_VALUES.values())):
            used = _count(run, key, pad)
        elif len(key) == 1 and not session.shortcuts:
            used = False
        elif used := bool(pad and key in _VALUES):
            if last_key + key not in ("-1", "+1"):  # The sign has answered already.
                pad[_VALUES[key] + 1].click()
        elif used := len(key) == 1 and key.isalpha():
            for button in find_all(f"[aria-keyshortcuts~='{key.upper()}']", find("#moves")):
                button.click()
        if used:
            last_key = key
            event.preventDefault()

    listen(document, "keydown", press)


def _count(run: Run, key: str, pad: list[Element]) -> bool:
    """Any other key leaves what is typed alone: on a French keyboard, digits need Shift."""
    if key in _TYPED:
        run.type(key)
    elif key in ("Enter", " ") and run.typed and not document.activeElement.closest(".rail, .top"):
        run.submit()
    elif key in _STEPS and document.activeElement in pad:
        run.type("")
        pad[(pad.index(document.activeElement) + _STEPS[key]) % len(pad)].focus()
    else:
        return False
    return True

"""Answering by keyboard: a letter for a move, an arrow for a card's value, a typed count."""

from pyscript import document

from tapis.blackjack.training.session import Screen, Session
from tapis.web import shell
from tapis.web.dom import find, find_all
from tapis.web.events import Event, listen

_VALUES = {"ArrowLeft": -1, "-": -1, "ArrowDown": 0, "0": 0, "ArrowRight": 1, "+": 1, "1": 1}
_STEPS = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -7, "ArrowDown": 7}
_TYPING_MS = 1200


def bind(session: Session) -> None:
    typed, typed_at = "", 0.0

    def press(event: Event) -> None:
        nonlocal typed, typed_at
        key = getattr(event, "key", "")
        if session.screen is not Screen.RUN or not shell.is_shortcut(event):
            return
        if len(key) == 1 and not session.shortcuts:
            return
        pad = find_all("#pad button")
        if len(pad) == 3 and key in _VALUES:
            pad[_VALUES[key] + 1].click()
        elif key in _STEPS and document.activeElement in pad:
            pad[(pad.index(document.activeElement) + _STEPS[key]) % len(pad)].focus()
        elif len(key) == 1 and key in "+-0123456789":  # Enter then presses the number typed.
            going_on = key.isdigit() and event.timeStamp - typed_at < _TYPING_MS
            typed, typed_at = typed * going_on + key.strip("+"), event.timeStamp
            for button in find_all(f"#pad [data-choice='{typed}']"):
                button.focus()
        elif len(key) == 1 and key.isalpha():
            for button in find_all(f"[aria-keyshortcuts~='{key.upper()}']", find("#moves")):
                button.click()
        else:
            typed = ""
            return
        event.preventDefault()

    listen(document, "keydown", press)

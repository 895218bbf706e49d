"""The browser's Back button leaves an exercise before it leaves the page."""

from pyscript import document, window

from tapis.blackjack.training.session import Screen, TrainingSession
from tapis.web.events import Event, listen


def bind(session: TrainingSession) -> None:
    """One entry of the history stands for every screen but the first. Bind it before the shell."""
    shown, has_entry = session.screen, False

    def follow() -> None:
        nonlocal shown, has_entry
        has_opened = shown is Screen.HOME and session.screen is not Screen.HOME
        if has_opened and not has_entry and document.querySelector("[data-state=ready]"):
            window.history.pushState(window.history.state, "")
            has_entry = True
        shown = session.screen

    def go_back(_: Event) -> None:
        nonlocal shown, has_entry
        had_entry, has_entry = has_entry, False
        if session.screen is not Screen.HOME:
            session.leave()
            shown = Screen.HOME  # From a mistake seen again, it only goes back to the report.
            follow()
        elif had_entry:  # The exercise was left by its own button.
            window.history.back()

    session.watchers.append(follow)
    listen(window, "popstate", go_back)

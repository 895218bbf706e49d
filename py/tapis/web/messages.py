"""What the page says. All of it goes through `#message`, the polite live region."""

from pyscript import document, window

from tapis.texts import Text
from tapis.web.dom import find, find_all
from tapis.web.view import view

READING_TIME_MS = 5000

_notices: list[Text] = []
_pinned: dict[Text, tuple[str, Text]] = {}
_noticed_at = 0.0


def say(shown: str, spoken: str = "", outcome: str | None = None) -> None:
    """Show the game's line. `spoken` tells screen readers first what others see on the cards."""
    view("#spoken").write(f"{spoken} " if spoken else "")
    view("#said").write(shown)
    view("#message").mark("data-outcome", outcome)


def notify(notice: Text) -> None:
    """Show a remark by the game's line, or atop the open dialog, until the player has moved on."""
    global _noticed_at
    _noticed_at = window.performance.now()
    if notice() not in [other() for other in _notices]:
        _notices.append(notice)
    draw_notices()


def pin(notice: Text, action: str, label: Text) -> None:
    """Show a notice, with a button for this action, until it is withdrawn."""
    if notice not in _pinned:
        _pinned[notice] = action, label
        draw_notices()


def withdraw(notice: Text) -> None:
    """Take a notice away, because its cause has gone."""
    _pinned.pop(notice, None)
    _notices[:] = [other for other in _notices if other() != notice()]
    draw_notices()


def draw_notices() -> None:
    notices = view("#notices")
    # Behind a modal dialog, the page is neither seen nor heard.
    dialogs = find_all("dialog[open]")
    home = dialogs[-1].querySelector("header") or dialogs[-1] if dialogs else find("#message")
    if notices.element.parentElement != home:
        notices.mark("role", "status" if dialogs else None)
        home.append(notices.element)
    shown = [*_pinned, *_notices]
    lines = notices.fill("notice", len(shown), key=[*_pinned])
    for line, notice in zip(lines, shown, strict=True):
        line.write(notice())
        if notice in _pinned:  # The button is made here: a page's template need not have one.
            button = line.element.querySelector("button") or document.createElement("button")
            button.dataset.action, button.textContent = _pinned[notice][0], _pinned[notice][1]()
            line.element.append(button)


def dismiss_notices() -> None:
    if _notices and window.performance.now() - _noticed_at > READING_TIME_MS:
        _notices.clear()
        draw_notices()

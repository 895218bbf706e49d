"""Every way the browser calls Python: listeners, timers and tasks. Each one reports its errors."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import cached_property
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from tapis.refusal import Refusal as Refusal
from tapis.visit import Tap
from tapis.web import messages
from tapis.web.dom import Element, MissingMarkup

Event = Any
Action = Callable[[], Coroutine[Any, Any, None] | None]
Handler = Callable[[Event], Coroutine[Any, Any, None] | None]

LIVE_BUTTON = "html:is([data-state=ready], [data-drawn]) [data-action]:not([aria-disabled=true])"

_actions: dict[str, tuple[Action, bool]] = {}
_destroying_click: Event = None
_tasks: set[asyncio.Future[None]] = set()  # The event loop alone would not keep a task alive.


def report(error: Exception) -> None:
    if isinstance(error, Refusal):
        messages.notify(error.reason)
        return
    if isinstance(error, MissingMarkup):
        window.tapis.fail("markup", str(error))
    else:
        window.tapis.fail("python", type(error).__name__)
    import traceback

    window.console.error("".join(traceback.format_exception(error)))


def run(action: Action) -> None:
    """Call a function, or start a coroutine function, so that no error of it goes unseen."""
    try:
        result = action()
    except Exception as error:
        report(error)
        return
    if result is not None:
        # Eager: up to its first wait it runs inside the click, as a plain function would.
        loop = asyncio.get_event_loop()
        task = asyncio.Task(_finish(result), loop=loop, eager_start=True)  # type: ignore[call-arg]
        _tasks.add(task)
        task.add_done_callback(_tasks.discard)


async def _finish(work: Awaitable[None]) -> None:
    try:
        await work
    except Exception as error:
        report(error)


def callback(handler: Handler) -> Element:
    """A function that the browser can call. It is never freed, so make each one once."""
    return create_proxy(lambda event: run(lambda: handler(event)))


def listen(target: Element, kind: str, handler: Handler) -> None:
    """Handle an event for the life of the page. For elements that come and go, use their parent."""
    target.addEventListener(kind, callback(handler))


def on_action(name: str, action: Action, destroys: bool = False) -> None:
    """Handle every `data-action="name"` button, present or future, unless it is `aria-disabled`.

    After a press that `destroys`, the second half of a double tap does nothing, on any button.
    """
    if not _actions:
        listen(document, "click", _dispatch)
    _actions[name] = action, destroys


def perform(name: str) -> None:
    run(_actions[name][0])


def tap_of(event: Event) -> Tap | None:
    """A click that comes from a key is no tap."""
    return Tap(event.clientX, event.clientY, event.timeStamp) if event.detail else None


def is_second_tap(event: Event, destroys: bool = True) -> bool:
    """Whether a click only repeats one that has just destroyed something."""
    global _destroying_click
    if _destroying_click and event == _destroying_click:  # Two listeners may ask about one click.
        return False
    if _destroying_click and (tap := tap_of(event)) and tap.repeats(tap_of(_destroying_click)):
        return True
    _destroying_click = event if destroys else None
    return False


def is_shortcut(event: Event) -> bool:
    """Whether a key press is meant for the game, not for the browser, a field or a dialog."""
    held = event.ctrlKey or event.metaKey or event.altKey or event.repeat
    return not (held or event.target.closest("dialog, input, select, textarea"))


def key_of(event: Event) -> str:
    """The key pressed. A keyboard of another script gives the Latin one in its place."""
    key, code = getattr(event, "key", ""), getattr(event, "code", "")
    is_foreign = key.isalnum() and min(key) >= "\N{GREEK CAPITAL LETTER ALPHA}"
    return str(code[-1].lower() if is_foreign and code.startswith(("Key", "Digit")) else key)


def _dispatch(event: Event) -> None:
    button = event.target.closest(LIVE_BUTTON)
    if button and (name := button.dataset.action) in _actions:
        action, destroys = _actions[name]
        if not is_second_tap(event, destroys):
            run(action)


class Timer:
    """One cancellable delay. Starting it again replaces the wait under way."""

    def __init__(self) -> None:
        self._handle = 0
        self._action: Action | None = None

    @cached_property
    def _proxy(self) -> Element:
        """Made at first use, since it is never freed."""
        return create_proxy(self._ring)

    @property
    def running(self) -> bool:
        return self._action is not None

    def start(self, milliseconds: float, action: Action) -> None:
        self.cancel()
        self._action = action
        self._handle = window.setTimeout(self._proxy, milliseconds)

    def cancel(self) -> None:
        if self._action is not None:
            window.clearTimeout(self._handle)
            self._action = None

    def _ring(self) -> None:
        action, self._action = self._action, None
        if action is not None:
            run(action)


async def next_event(target: Element, *kinds: str) -> Event:
    """Wait for the first of these events."""
    future: asyncio.Future[Event] = asyncio.get_running_loop().create_future()
    proxy = create_proxy(lambda event: None if future.done() else future.set_result(event))
    for kind in kinds:
        target.addEventListener(kind, proxy)
    try:
        return await future
    finally:
        for kind in kinds:
            target.removeEventListener(kind, proxy)
        proxy.destroy()

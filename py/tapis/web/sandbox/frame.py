"""The place where a pupil's code runs: a worker, in a frame with no origin and no network."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyscript.ffi import to_js

from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web.dom import Element
from tapis.web.events import Event, listen, run
from tapis.web.sandbox.start import started
from tapis.workshop.running.remote import Stopped

PATIENCE_S = 9  # For one request. The worker has tried to interrupt Python by then.
PATIENCE_AT_START_S = 60

UNSAFE = Text(
    "Ce navigateur ne sait pas tenir votre code à l'écart du site et du réseau : rien n'a été "
    "exécuté. Essayez un Chrome, un Firefox ou un Safari récent.",
    "This browser cannot keep your code apart from the site and the network, so nothing was run. "
    "Try a recent Chrome, Firefox or Safari.",
)
NO_START = Text(
    "Python n'a pas pu démarrer à l'écart de la page : rien n'a été exécuté. Réessayez, ou changez "
    "de navigateur.",
    "Python could not start apart from the page, so nothing was run. Try again, or use another "
    "browser.",
)


class FrameSandbox:
    """js/workshop-frame.js is the other end. Each order has a number, which its answers repeat."""

    def __init__(self) -> None:
        self._frame: Element = None  # With its `port`, and `close()`.
        self._opening = asyncio.Lock()
        self._order = 0
        self._answer: asyncio.Future[tuple[str, str]] | None = None
        self._show: Callable[[str], None] = print
        self.is_alive = False
        self._started = asyncio.Event()

    async def warm_up(self) -> None:
        """Start Python ahead of a run. If that fails, the run will try again, and say why."""
        with suppress(Refusal, TimeoutError):
            await self._open()
            await asyncio.wait_for(self._started.wait(), PATIENCE_AT_START_S)

    async def _open(self) -> None:
        async with self._opening:
            if not self._frame:
                self._frame = await started("sandbox")
                listen(self._frame.port, "message", self._hear)
                self._frame.port.start()

    async def renew(self, show: Callable[[str], None]) -> None:
        self._show, self.is_alive = show, True
        if not self._frame:  # Its files may be minutes away, and `stop` must not wait for them.
            self._answer = stopping = asyncio.get_running_loop().create_future()
            either: list[asyncio.Future[Any]] = [asyncio.ensure_future(self._open()), stopping]
            done, _ = await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            self.is_alive &= bool(self._frame)
            done.pop().result()
        kind, _ = await self._send("renew", "", PATIENCE_AT_START_S)
        if kind != "reply":
            self._close()
            raise Refusal(UNSAFE if kind == "unsafe" else NO_START)

    async def ask(self, request: str) -> str:
        kind, text = await self._send("ask", request, PATIENCE_S)
        if kind == "reply":
            return text
        self.is_alive = False
        if kind == "time":
            self._close()  # The frame itself may be what has died.
            run(self.warm_up)
        raise Stopped("time" if kind == "time" else "crash")

    def stop(self) -> None:
        self.is_alive = False
        if self._answer and not self._answer.done():
            self._answer.set_exception(Stopped("person"))
        if self._frame:
            self._post("stop")

    async def _send(self, order: str, request: str, patience: float) -> tuple[str, str]:
        if not self.is_alive:
            raise Stopped("person")
        self._answer = asyncio.get_running_loop().create_future()
        self._post(order, request)
        try:
            return await asyncio.wait_for(self._answer, patience)
        except TimeoutError:
            return "time", ""

    def _post(self, order: str, request: str = "") -> None:
        self._order += 1
        self._frame.port.postMessage(to_js({"id": self._order, "order": order, "request": request}))

    def _hear(self, event: Event) -> None:
        told = event.data
        if told.kind == "started":
            self._started.set()
        elif told.id == self._order and told.kind == "print":
            self._show(told.text)
        elif told.id == self._order and self._answer and not self._answer.done():
            self._answer.set_result((told.kind, told.text))

    def _close(self) -> None:
        self._frame.close()
        self._frame, self.is_alive = None, False

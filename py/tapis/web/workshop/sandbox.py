"""The place where a pupil's code runs: a worker, in a frame with no origin and no network."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from tapis.texts import Text
from tapis.web.dom import Element, clone
from tapis.web.events import Event, Refusal, listen, next_event, run
from tapis.web.features import PATIENCE_MS, Unavailable, fetch_bytes
from tapis.workshop.remote import Stopped

PATIENCE_S = 6  # For one request. The worker has tried to interrupt Python by then.
PATIENCE_AT_START_S = 60
POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:"
FILES = [
    "runtime/pyodide/pyodide.mjs",
    "runtime/pyodide/pyodide.asm.mjs",
    "runtime/pyodide/pyodide.asm.wasm",
    "runtime/pyodide/pyodide-lock.json",
    "runtime/pyodide/python_stdlib.zip",
    "py/tapis/workshop/runner.py",
]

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
        self._frame: Element = None
        self._port: Element = None
        self._opening = asyncio.Lock()
        self._order = 0
        self._answer: asyncio.Future[tuple[str, str]] | None = None
        self._show: Callable[[str], None] = print
        self._alive = False
        self._started = asyncio.Event()

    async def warm_up(self) -> None:
        """Start Python ahead of a run. If that fails, the run will try again, and say why."""
        with suppress(Refusal, TimeoutError):
            await self._open()
            await asyncio.wait_for(self._started.wait(), PATIENCE_AT_START_S)

    async def _open(self) -> None:
        async with self._opening:
            if self._frame:
                return
            script, worker = await asyncio.gather(
                fetch_bytes("js/workshop-frame.js"), fetch_bytes("js/workshop-worker.js")
            )
            buffers = await asyncio.gather(*map(_fetch_buffer, FILES))
            files = {
                path.rpartition("/")[2]: each for path, each in zip(FILES, buffers, strict=True)
            }
            frame, channel = clone("sandbox"), window.MessageChannel.new()
            frame.srcdoc = (
                f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
                f"<script>{script.decode()}</script>"
            )
            document.body.append(frame)
            await next_event(frame, "load")
            listen(channel.port1, "message", self._hear)
            channel.port1.start()
            message = to_js({"script": worker.decode(), "files": files})
            frame.contentWindow.postMessage(message, "*", to_js([channel.port2, *buffers]))
            self._frame, self._port = frame, channel.port1

    async def renew(self, show: Callable[[str], None]) -> None:
        self._show, self._alive = show, True
        await self._open()
        kind, _ = await self._send("renew", "", PATIENCE_AT_START_S)
        if kind != "reply":
            self._close()
            raise Refusal(UNSAFE if kind == "unsafe" else NO_START)

    async def ask(self, request: str) -> str:
        kind, text = await self._send("ask", request, PATIENCE_S)
        if kind == "reply":
            return text
        self._alive = False
        if kind == "time":
            self._close()  # The frame itself may be what has died.
            run(self.warm_up)
        raise Stopped("time" if kind == "time" else "crash")

    def stop(self) -> None:
        self._alive = False
        if self._answer and not self._answer.done():
            self._answer.set_exception(Stopped("person"))
        if self._frame:
            self._post("stop")

    async def _send(self, order: str, request: str, patience: float) -> tuple[str, str]:
        if not self._alive:
            raise Stopped("person")
        self._answer = asyncio.get_running_loop().create_future()
        self._post(order, request)
        try:
            return await asyncio.wait_for(self._answer, patience)
        except TimeoutError:
            return "time", ""

    def _post(self, order: str, request: str = "") -> None:
        self._order += 1
        self._port.postMessage(to_js({"id": self._order, "order": order, "request": request}))

    def _hear(self, event: Event) -> None:
        told = event.data
        if told.kind == "started":
            self._started.set()
        elif told.id == self._order and told.kind == "print":
            self._show(told.text)
        elif told.id == self._order and self._answer and not self._answer.done():
            self._answer.set_result((told.kind, told.text))

    def _close(self) -> None:
        self._port.close()
        self._frame.remove()
        self._frame = None


async def _fetch_buffer(path: str) -> Element:
    """Twelve megabytes that only pass through: they stay out of this Python's memory."""
    try:
        cache = "no-cache" if path.endswith(".py") else "default"  # A checkout gets edited.
        signal = window.AbortSignal.timeout(4 * PATIENCE_MS)
        response = await window.fetch(window.tapis.locate(path), signal=signal, cache=cache)
        if response.ok:
            return await response.arrayBuffer()
    except JsException:
        pass
    raise Unavailable(path)

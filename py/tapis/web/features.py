"""Code and markup that are downloaded when they are first used.

    offer_feature("tapis.web.memory.features.settings", session, "settings")

An export makes a bundle of each feature, so its name must be written out in the call.
"""

import asyncio
import sys
from functools import partial
from importlib import import_module
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import messages
from tapis.web.events import on_action, perform

UNAVAILABLE = Text(
    "Le téléchargement a échoué. Vérifiez votre connexion, puis réessayez.",
    "The download failed. Check your connection, then try again.",
)
OUTDATED = Text(
    "Ceci s'ouvrira une fois la page rechargée.", "This will open once the page is reloaded."
)
NO_LIBRARY = Text(
    "Il manque une bibliothèque pour cela. Dans le dossier du projet, lancez « python run.py » : "
    "cette commande la télécharge.",
    "This needs a library that is missing. In the project's folder, run “python run.py”, which "
    "downloads it.",
)
PATIENCE_MS = 30_000

_parts: set[str] = set()
_mounting: dict[str, asyncio.Lock] = {}
_mounted: set[str] = set()


class Unavailable(Refusal):
    def __init__(self, url: str, reason: Text = UNAVAILABLE) -> None:
        self.name = url.rpartition("/")[2]
        super().__init__(reason)


async def fetch_bytes(url: str) -> bytes:
    address = window.tapis.locate(url)
    cache = "default" if address.startswith("code/") else "no-store"  # A checkout gets edited.
    try:
        signal = window.AbortSignal.timeout(PATIENCE_MS)
        response = await window.fetch(address, signal=signal, cache=cache)
        content: bytes = (await response.arrayBuffer()).to_bytes()
    except JsException as error:
        raise Unavailable(url) from error
    # Some hosts answer for a missing file with their home page.
    is_page = "text/html" in (response.headers.get("Content-Type") or "")
    if response.ok and (url.endswith(".html") or not is_page):
        messages.withdraw(UNAVAILABLE)
        return content
    if await window.tapis.offerNewRelease():
        raise Unavailable(url, OUTDATED)
    is_absent = (response.status == 404 or response.ok) and address.startswith(
        ("libraries/", "runtime/emoji/", "runtime/formats/")
    )
    raise Unavailable(url, NO_LIBRARY if is_absent else UNAVAILABLE)


async def fetch_feature(module: str) -> None:
    bundles = sys.modules.get("tapis_bundles")
    if not bundles:
        await _fetch_sources(module)
    elif urls := bundles.missing(module):
        fetched = await asyncio.gather(*map(fetch_bytes, urls), return_exceptions=True)
        for url, content in zip(urls, fetched, strict=True):
            if isinstance(content, BaseException):
                raise content
            try:
                bundles.add(content)
            except ValueError as error:
                raise Unavailable(url) from error


async def _fetch_sources(module: str) -> None:
    """A checkout has no bundles."""
    if module not in sys.modules:
        try:
            await window.tapis.sources.fetchImports(f"import {module}")
        except JsException as error:
            raise Unavailable(error.message) from error
        messages.withdraw(UNAVAILABLE)


def keep_offline(part: str) -> None:
    """Add a part of `tapis.host.offline.LATER` to the offline copy, where there is one."""
    if hasattr(window.tapis, "keepOffline"):
        window.tapis.keepOffline(part)


async def load_feature(module: str, session: object) -> Any:
    """Fetch and import a module, and call its `mount(session)` the first time that there is one."""
    await fetch_feature(module)
    feature = import_module(module)
    async with _mounting.setdefault(module, asyncio.Lock()):
        if session and module not in _mounted and hasattr(feature, "mount"):
            if (rest := feature.mount(session)) is not None:
                await rest
            _mounted.add(module)
    return feature


async def load_library(name: str) -> None:
    """Fetch one of `tapis.libraries.LIBRARIES`, so that a plain `import` of it works."""
    async with _mounting.setdefault(name, asyncio.Lock()):
        if name in sys.modules:
            return
        await fetch_feature("tapis.libraries")
        from tapis.libraries import LIBRARIES

        library = LIBRARIES[name]
        await asyncio.gather(fetch_feature(name), *map(load_library, library.needs))
        if library.stays_a_wheel or "tapis_bundles" not in sys.modules:
            await _install(library.path)
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            raise Unavailable(library.path, NO_LIBRARY) from error


async def _install(wheel: str) -> None:
    await fetch_bytes(wheel)  # Pyodide would neither give up on a stalled line nor raise an error.
    address = window.URL.new(window.tapis.locate(wheel), document.baseURI).href
    await (await window.tapis.pyodide).loadPackage(address)


def offer_feature(module: str, session: object, *actions: str) -> None:
    """Load a feature at the first press of one of its buttons. Its `mount` takes them over."""

    async def first_press(action: str) -> None:
        await load_feature(module, session)
        perform(action)

    for action in actions:
        on_action(action, partial(first_press, action))


async def fetch_part(name: str) -> None:
    """Add `parts/NAME.html` and `css/NAME.css` to the page, once."""
    if name in _parts:
        return
    markup, look = await fetch_bytes(f"parts/{name}.html"), await fetch_bytes(f"css/{name}.css")
    if name not in _parts:
        _parts.add(name)
        style, part = document.createElement("style"), document.createElement("template")
        style.textContent, part.innerHTML = look.decode(), markup.decode()
        window.tapis.translate(part.content)
        document.head.append(style)
        document.body.append(part.content)

"""Code and markup that are downloaded when they are first used.

    await fetch_feature("tapis.web.memory.sounds")
    from tapis.web.memory import sounds

An export makes a bundle of each module of ours that is imported inside a function. The import would
work without the line above it, but it would freeze the page while it downloads.
"""

import sys

from pyodide.ffi import JsException
from pyscript import document, window

from tapis.texts import Text
from tapis.web.events import Refusal

UNAVAILABLE = Text(
    "Le téléchargement de {name} a échoué. Vérifiez votre connexion, puis réessayez.",
    "The download of {name} failed. Check your connection, then try again.",
)
PATIENCE_MS = 30_000

_parts: set[str] = set()


class Unavailable(Refusal):
    def __init__(self, url: str) -> None:
        self.name = url.rpartition("/")[2]
        super().__init__(UNAVAILABLE.filled(name=self.name))


async def fetch_bytes(url: str) -> bytes:
    try:
        signal = window.AbortSignal.timeout(PATIENCE_MS)
        address = window.tapis.locate(url)
        cache = "default" if address.startswith("code/") else "no-store"  # A checkout gets edited.
        response = await window.fetch(address, signal=signal, cache=cache)
        if response.ok:
            content: bytes = (await response.arrayBuffer()).to_bytes()
            return content
    except JsException:
        pass
    raise Unavailable(url)


async def fetch_feature(module: str) -> None:
    bundles = sys.modules.get("tapis_bundles")  # A checkout has none: it starts with every file.
    if bundles and (url := bundles.missing(module)):
        content = await fetch_bytes(url)
        try:
            bundles.add(content)
        except ValueError as error:
            raise Unavailable(url) from error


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

"""The pictures and sounds of decks, as `data:` addresses in IndexedDB."""

import re
from binascii import a2b_base64
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from functools import cache
from hashlib import sha256

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy, to_js

from tapis.web import storage
from tapis.web.dom import Element
from tapis.web.events import next_event

NAME = "pictures"
_KINDS = ("data:image/", "data:audio/")

_seen: dict[str, str] = {}  # What this page has shown stays usable, whatever storage does.
unkept: set[str] = set()  # The pictures that storage refused.
lost: set[str] = set()  # Those that were looked for, and are not there.


class _Failed(Exception):
    """IndexedDB is blocked or full, or a later release has changed the database."""


def key_of(url: str) -> str:
    """Made from the content: one picture added twice looks the same, and none replaces another."""
    return sha256(url.encode()).hexdigest()[:32]


def seen(key: str) -> str:
    """The address of a picture or a sound, once it has been found or kept."""
    return _seen.get(key, "")


def thumbnail(key: str) -> str | None:
    """A short address for a picture that has been seen: a long one is slow to hand to the page."""
    return _blob_address(key) if key in _seen else None


@cache
def _blob_address(key: str) -> str:
    kind, _, letters = _seen[key].removeprefix("data:").partition(";base64,")
    blob = window.Blob.new(window.Array.of(to_js(a2b_base64(letters))), type=kind)
    return str(window.URL.createObjectURL(blob))


async def find_pictures(keys: Iterable[str]) -> dict[str, str]:
    """Those of these pictures that are still there."""
    keys = list(keys)
    if wanted := [key for key in keys if key not in _seen]:
        with suppress(_Failed):
            async with _store("readonly") as store:
                requests = {key: store.get(key) for key in wanted}
            for key, request in requests.items():
                if isinstance(url := request.result, str) and url.startswith(_KINDS):
                    _seen[key] = url
    lost.update(key for key in wanted if key not in _seen)
    return {key: _seen[key] for key in keys if key in _seen}


async def keep(pictures: dict[str, str]) -> None:
    if not pictures:
        return
    _seen.update(pictures)
    lost.difference_update(pictures)
    try:
        async with _store("readwrite") as store:
            for key, url in pictures.items():
                store.put(url, key)
        unkept.difference_update(pictures)
    except _Failed:
        unkept.update(pictures)


async def stored_keys() -> set[str]:
    with suppress(_Failed):
        async with _store("readonly") as store:
            keys = store.getAllKeys()
        return set(keys.result)
    return set()


async def sweep() -> None:
    """Delete the pictures that no save names, be it a deck, a game or one that cannot be read."""
    with suppress(_Failed):
        if unseen := await stored_keys() - set(_seen):
            async with _store("readwrite") as store:
                saved = " ".join(window.Object.values(window.localStorage))
                for key in unseen - set(re.findall("[0-9a-f]{32}", saved)) - set(_seen):
                    store.delete(key)


@asynccontextmanager
async def _store(mode: str) -> AsyncIterator[Element]:
    """The object store, in a transaction that is complete once the block is left."""
    try:
        request = window.indexedDB.open(storage.PREFIX + NAME, 1)
        request.onupgradeneeded = _create_store
        await _succeed(request, "success", "error")
        try:
            transaction = request.result.transaction(NAME, mode)
            yield transaction.objectStore(NAME)
            await _succeed(transaction, "complete", "abort")
        finally:
            request.result.close()
    except (JsException, AttributeError) as error:
        raise _Failed from error


async def _succeed(target: Element, success: str, failure: str) -> None:
    if (await next_event(target, success, failure)).type == failure:
        raise _Failed


# The store must be made during this event, which is over by the time that an `await` resumes.
_create_store = create_proxy(lambda event: event.target.result.createObjectStore(NAME))

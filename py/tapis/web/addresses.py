"""The address bar, and the links that are given to others."""

import re
from urllib.parse import urlsplit

from pyodide.ffi import JsException
from pyscript import window

from tapis.links import Link, query
from tapis.texts import Text
from tapis.web.dialogs import open_dialog
from tapis.web.dom import find, find_all
from tapis.web.view import view

ONLY_HERE = Text(
    "Ce lien ne marche que sur cet ordinateur. Pour l'envoyer, ouvrez le jeu depuis un site en "
    "ligne, ou depuis l'adresse que donne « tapis serve --host 0.0.0.0 ».",
    "This link works only on this computer. To send it, open the game from a site online, or "
    "from the address that “tapis serve --host 0.0.0.0” gives.",
)
LOOPBACK = r"(.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]"
PAGE_PARAMETERS = ("lang", "hood")  # They are about the page, and outlast a change of game.
COPIED = Text("Lien copié.", "Link copied.")


def address(query: str = "") -> str:
    """This page's full address, with another query or fragment."""
    return f"{window.location.origin}{window.location.pathname}{query}"


def with_language(url: str) -> str:
    """A link to give to someone, which opens in this language. French needs no saying."""
    page, mark, fragment = url.partition("#")
    if Text.language == "fr" or re.search(r"[?&]lang=", page):
        return url
    return f"{page}{'&' if '?' in page else '?'}lang={Text.language}{mark}{fragment}"


def show_address(asked: str | None) -> None:
    """Put a query and a fragment in the address bar, so that a reload asks for the same."""
    if asked is None:
        return
    shown = window.location.href
    values, mark, fragment = asked.partition("#")
    kept = {k: v for k, v in Link(urlsplit(shown).query).values.items() if k in PAGE_PARAMETERS}
    values = "&".join(filter(None, [values.removeprefix("?"), query(kept)[1:]]))
    url = shown.partition("#")[0].partition("?")[0] + "?" * bool(values) + values + mark + fragment
    if url != shown:
        window.history.replaceState(window.history.state, "", url)


def set_parameter(name: str, value: object) -> None:
    """Change one parameter in the address bar. None removes it."""
    asked = query(Link(window.location.search).values | {name: value}).rstrip("?")
    window.history.replaceState(window.history.state, "", address(asked + window.location.hash))


async def share(url: str) -> None:
    """Show a link in the `#share` dialog, and copy it where the browser allows that."""
    field = find("#share input")
    field.value = url = with_language(url)
    for extra in find_all("#share-extra"):
        extra.replaceChildren()
    open_dialog("#share")
    field.select()
    status = view("#share [role=status]")
    warning = ONLY_HERE() if re.fullmatch(LOOPBACK, window.location.hostname) else ""
    status.write(warning)
    try:
        await window.navigator.clipboard.writeText(url)
    except (JsException, AttributeError):
        return
    status.write(f"{COPIED()} {warning}".strip())

"""What every page does around its session: start, choose storage, follow the browser, share."""

import gc
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from pyodide.ffi import JsException
from pyscript import document, window

from tapis import languages
from tapis.links import Link, query
from tapis.player import Player
from tapis.players.roster import Roster, roster_slot
from tapis.sessions import BaseSession, Watched
from tapis.texts import Text
from tapis.visit import Visit
from tapis.web import messages, storage
from tapis.web.dom import find, find_all
from tapis.web.events import Event, Timer, listen, next_event, on_action, run
from tapis.web.features import Unavailable, offer_feature
from tapis.web.view import view

IGNORED = Text(
    "Ceci n'a pas été compris dans le lien, et a été ignoré : {values}",
    "This part of the link makes no sense, so it was ignored: {values}",
)
ONLY_HERE = Text(
    "Ce lien ne marche que sur cet ordinateur. Pour l'envoyer, ouvrez le jeu depuis un site en "
    "ligne, ou depuis l'adresse que donne « tapis serve --host 0.0.0.0 ».",
    "This link works only on this computer. To send it, open the game from a site online, or "
    "from the address that “tapis serve --host 0.0.0.0” gives.",
)
LOOPBACK = r"(.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]"
PAGE_PARAMETERS = ("lang", "hood")  # They are about the page, and outlast a change of game.
COPIED = Text("Lien copié.", "Link copied.")
REMOVED = Text(
    "Ce joueur a été retiré dans un autre onglet : plus rien n'est enregistré ici.",
    "This player was removed in another tab: nothing more is saved here.",
)
RELOAD = Text("Changer de joueur", "Change player")

_sessions: list[BaseSession] = []


class Page(Watched, ABC):
    """`open` sets the table. A page with a session hands it to `attach`, and needs no `draw`."""

    reads_fragment = False  # Whether its links carry something after their `#`.

    @abstractmethod
    async def open(self, link: Link) -> None: ...

    async def finish(self) -> None:
        """What `ready` still waits for. A page that has set `html[data-drawn]` works meanwhile."""

    def draw(self) -> None:
        """Called when the language changes. A page that overrides it calls it last."""
        self.refresh()

    def follow_link(self) -> Coroutine[Any, Any, None] | None:
        """Another link to this page differs only by its fragment, so the browser loads nothing."""
        window.location.reload()
        return None


def start(make_page: Callable[[], Page]) -> None:
    window.tapis.started()
    run(lambda: _start(make_page))


async def _start(make_page: Callable[[], Page]) -> None:
    if getattr(document, "prerendering", False):  # Nobody is looking yet: read no save.
        await next_event(document, "prerenderingchange")
    if download := getattr(window.tapis, "translating", None):
        await download
    _take_language()
    _choose_player()
    link = Link(window.location.search)
    link.read("lang", _known_language)
    on_action("help", lambda: open_dialog("#help"))
    on_action("close", _close_top_dialog)
    offer_feature("tapis.web.people.backup", visit(), "backup-save")
    page = make_page()
    try:
        await page.open(link)
    except Unavailable as missing:
        window.tapis.fail("download", missing.name)
        return
    if link.ignored:
        messages.notify(IGNORED.filled(values=", ".join(link.ignored)))
    _bind(page)
    gc.freeze()  # All that start-up made stays for good, so later collections can skip it.
    gc.enable()
    await page.finish()
    window.tapis.ready()
    await _check_storage()


def _take_language() -> None:
    """js/language.js chooses it, and downloads its catalogue."""
    Text.language = code = document.documentElement.lang
    is_new = code not in languages.KNOWN and hasattr(window.tapis, "catalogue")
    if is_new and (catalogue := window.tapis.catalogue()):
        languages.learn(code, catalogue)


def _known_language(code: str) -> str:
    if hasattr(window.tapis, "knownLanguage") and not window.tapis.knownLanguage(code):
        raise ValueError(code)
    return code


def _choose_player() -> None:
    """js/player.js knows whose tab this is. On a page without it, the device's latest choice."""
    slot, own = roster_slot(storage.BROWSER), storage.PLAYER
    roster, tab = slot.load() or Roster(), getattr(window.tapis, "player", None)
    own.player = (tab and roster.find(tab.id)) or roster.playing

    def follow(_: Event) -> None:
        player = (slot.load() or Roster()).find(own.player.id)
        own.player, own.is_removed = player or own.player, player is None
        if player:
            messages.withdraw(REMOVED)
        else:
            messages.pin(REMOVED, "reload", RELOAD)

    listen(window, "storage", follow)
    on_action("reload", lambda: window.location.reload())


def seat(player: Player) -> None:
    """Give this tab to a player. A game's page must then be loaded again."""
    storage.PLAYER.player, storage.PLAYER.is_removed = player, False
    messages.withdraw(REMOVED)
    window.tapis.seat(player.id)


def attach(session: BaseSession) -> None:
    """From now on the session follows the language and other tabs, and the address follows it."""
    _sessions.append(session)
    session.watchers.append(lambda: show_address(session.address))
    listen(window, "storage", lambda event: _follow_storage(session, event.key))
    listen(document, "visibilitychange", lambda _: session.set_visible(not document.hidden))


def _follow_storage(session: BaseSession, key: str | None) -> None:
    if not (key and key.startswith(storage.PREFIX + storage.CHANGED)):
        session.follow_other_tabs()


def _bind(page: Page) -> None:
    def follow_language(_: Event = None) -> None:
        if Text.language != document.documentElement.lang:
            _take_language()
            messages.draw_notices()
            page.draw()
            for session in _sessions:
                session.refresh()

    follow_language()
    listen(document, "tapis:language", follow_language)
    if page.reads_fragment:
        listen(window, "hashchange", lambda _: page.follow_link())
    # Not at `pointerdown`: the table would move under the finger.
    for kind in ("click", "keydown"):
        listen(document, kind, lambda _: messages.dismiss_notices())


async def _check_storage() -> None:
    if storage.BROWSER.put(storage.CHECK, "?" * 100):
        storage.BROWSER.put(storage.CHECK, None)
    try:
        request = window.indexedDB.open(storage.PREFIX + storage.CHECK)
        await next_event(request, "success", "error")
        request.result.close()
    except (JsException, AttributeError):
        storage.BROWSER.warn(storage.PICTURES_NOT_KEPT)


def open_dialog(selector: str) -> None:
    dialog = find(selector)
    if not dialog.hasAttribute("data-bound"):
        dialog.setAttribute("data-bound", "")
        listen(dialog, "close", lambda _: messages.draw_notices())
    if not dialog.open:
        document.body.append(dialog)  # So the last open dialog in the page is the one on top.
        dialog.showModal()
        if storage.BROWSER.refused:  # « Non enregistré » stays in view.
            messages.draw_notices()


def close_dialogs() -> None:
    for dialog in find_all("dialog[open]"):
        dialog.close()


def open_alone(selector: str) -> None:
    """Open a dialog in place of the one that it was chosen in."""
    close_dialogs()
    open_dialog(selector)


def has_open_dialog() -> bool:
    return bool(document.querySelector("dialog[open]"))


def _close_top_dialog() -> None:
    for dialog in find_all("dialog[open]")[-1:]:
        dialog.close()


def is_shortcut(event: Event) -> bool:
    """Whether a key press is meant for the game, not for the browser, a field or a dialog."""
    held = event.ctrlKey or event.metaKey or event.altKey or event.repeat
    return not (held or event.target.closest("dialog, input, select, textarea"))


def key_of(event: Event) -> str:
    """The key pressed. A keyboard of another script gives the Latin one in its place."""
    key, code = getattr(event, "key", ""), getattr(event, "code", "")
    is_foreign = key.isalnum() and min(key) >= "\N{GREEK CAPITAL LETTER ALPHA}"
    return str(code[-1].lower() if is_foreign and code.startswith(("Key", "Digit")) else key)


def new_seed() -> str:
    return "".join(
        f"{byte:02x}" for byte in window.crypto.getRandomValues(window.Uint8Array.new(8))
    )


def _reloaded() -> bool:
    """Whether the page came back by a reload or the history, and not by following a link."""
    arrivals = window.performance.getEntriesByType("navigation")
    return any(arrival.type in ("reload", "back_forward") for arrival in arrivals)


@cache
def tab_id() -> str:
    """A name for this visit in this tab. A reload keeps it; another tab has another."""
    if not (_reloaded() and isinstance(window.history.state, str)):
        window.history.replaceState(new_seed(), "")
    return str(window.history.state)


def visit() -> Visit:
    """What a session needs of the browser."""
    now = window.performance.now
    return Visit(storage.PLAYER, Timer(), new_seed, now, tab_id(), _reloaded())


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

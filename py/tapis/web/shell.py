"""Starts a page, and makes its session follow the browser. A new game needs only these names."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import Any

from pyscript import document, window

from tapis import languages
from tapis.links import Link
from tapis.sessions import BaseSession, Watched
from tapis.texts import Text
from tapis.web import messages, storage
from tapis.web.addresses import share, show_address
from tapis.web.dialogs import close_top_dialog, open_dialog
from tapis.web.events import Event, is_shortcut, listen, next_event, on_action, run
from tapis.web.features import Unavailable, offer_feature
from tapis.web.tab import check_storage, choose_player, new_seed, tab_id, visit

__all__ = [
    "Page",
    "attach",
    "is_shortcut",
    "new_seed",
    "open_dialog",
    "share",
    "start",
    "tab_id",
    "visit",
]

IGNORED = Text(
    "Ceci n'a pas été compris dans le lien, et a été ignoré : {values}",
    "This part of the link makes no sense, so it was ignored: {values}",
)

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
    choose_player()
    link = Link(window.location.search)
    link.read("lang", _known_language)
    on_action("help", lambda: open_dialog("#help"))
    on_action("close", close_top_dialog)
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
    await check_storage()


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

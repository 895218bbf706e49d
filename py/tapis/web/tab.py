"""This tab: whose it is, and the storage, seeds and time that it hands to a session."""

from functools import cache

from pyodide.ffi import JsException
from pyscript import window

from tapis import saves
from tapis.player import Player
from tapis.roster import Roster, roster_slot
from tapis.texts import Text
from tapis.visit import Visit
from tapis.web import messages, storage
from tapis.web.events import Event, Timer, listen, next_event, on_action

REMOVED = Text(
    "Ce joueur a été retiré dans un autre onglet : plus rien n'est enregistré ici.",
    "This player was removed in another tab: nothing more is saved here.",
)
RELOAD = Text("Changer de joueur", "Change player")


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


def choose_player() -> None:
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
    window.tapis.seat(player.id, window.JSON.parse(saves.dump(1, player._asdict())))


async def check_storage() -> None:
    storage.BROWSER.check()
    try:
        request = window.indexedDB.open(storage.PREFIX + storage.CHECK)
        await next_event(request, "success", "error")
        request.result.close()
    except (JsException, AttributeError):
        if storage.NO_ROOM not in storage.BROWSER.warnings:  # That one says it all.
            storage.BROWSER.warn(storage.PICTURES_NOT_KEPT)

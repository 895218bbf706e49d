"""Opens a backup a little at a time, and says what came."""

import asyncio
from collections.abc import Generator, Iterator
from typing import TypeVar

from pyodide.ffi import JsException
from pyscript import window

from tapis.players.backup import LARGEST, TOO_LARGE, reading
from tapis.players.merging import Arrived, merge
from tapis.players.session import PlayersSession
from tapis.refusal import Refusal
from tapis.texts import Text, listed
from tapis.web.decks import picture_store
from tapis.web.dom import Element
from tapis.web.files import UNREADABLE
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

T = TypeVar("T")

PIECE = 500_000  # Bytes of the file, or characters of pictures, that are handled in one go.

OPENING = Text("Ouverture de la sauvegarde…", "Opening the backup…")
NOTHING = Text(
    "Rien de nouveau : tout ce que contient cette sauvegarde est déjà ici.",
    "Nothing new: all that this backup holds is already here.",
)
ADDED = Text("{n:joueur ajouté|joueurs ajoutés} : {names}.", "{n:player|players} added: {names}.")
UPDATED = Text(
    "{n:joueur mis|joueurs mis} à jour : {names}.", "{n:player|players} updated: {names}."
)
DECKS = Text("{n:paquet reçu|paquets reçus}.", "{n:deck|decks} received.")
MEDIA = Text(
    "{n:image ou son reçu|images ou sons reçus}.",
    "{n:picture or sound|pictures or sounds} received.",
)
RESULTS = Text("Le carnet de notes a été complété.", "The mark book has been added to.")
MEDIA_NOT_KEPT = Text(
    "Ce navigateur n'a pas pu garder {n:image ou son|images ou sons} : conservez ce fichier.",
    "This browser could not keep {n:picture or sound|pictures or sounds}: hold on to this file.",
)
MOST_NAMES = 12

_report: list[Text] = []
_one_at_a_time = asyncio.Lock()


def mount(session: PlayersSession) -> None:
    session.watchers.append(_draw_report)


async def restore(session: PlayersSession, file: Element) -> None:
    async with _one_at_a_time:
        _report[:] = [OPENING]
        _draw_report()
        _show_progress(0)
        try:
            _report[:] = await _open(session, file)
        except Refusal as refusal:
            _report[:] = [refusal.reason]
        _show_progress(None)
        if not session.members.roster.find(session.visit.player.id or "?"):
            session.choose(session.members.roster.playing)  # On a new device, whoever made it.
        session.follow_other_tabs()


async def _open(session: PlayersSession, file: Element) -> list[Text]:
    if file.size > LARGEST:
        raise Refusal(TOO_LARGE)
    try:
        content = await file.arrayBuffer()
    except JsException as error:
        raise Refusal(UNREADABLE.filled(name=file.name[:60])) from error
    backup = await _in_slices(reading(_pieces(content), file.size), 0, 0.4)
    arrived = await _in_slices(merge(session.visit, backup), 0.4, 0.7)
    known = await picture_store.stored_keys()
    new, batch = [key for key in backup.media if key not in known], {}
    for done, key in enumerate(new, start=1):
        batch[key] = backup.media.pop(key)
        if done == len(new) or sum(map(len, batch.values())) > PIECE:
            await picture_store.keep(batch)
            batch.clear()
            _show_progress(0.7 + 0.3 * done / len(new))
    return _lines(arrived, len(new), len(picture_store.unkept.intersection(new)))


def _pieces(content: Element) -> Iterator[bytes]:
    whole = window.Uint8Array.new(content)
    return (whole.subarray(at, at + PIECE).to_bytes() for at in range(0, whole.length, PIECE))


async def _in_slices(steps: Generator[float, None, T], start: float, end: float) -> T:
    def shown() -> Generator[None, None, T]:
        while True:
            try:
                _show_progress(start + next(steps) * (end - start))
            except StopIteration as stop:
                answer: T = stop.value
                return answer
            yield

    return await SlicedWork().do(shown())


def _show_progress(share: float | None) -> None:
    view("#backup-progress").mark("hidden", share is None)
    view("#backup-progress").mark("value", round(share or 0, 2))


def _draw_report() -> None:
    view("#backup-status").write(" ".join(line() for line in _report))


def _lines(arrived: Arrived, media: int, unkept: int) -> list[Text]:
    lines = []
    for line, players in ((ADDED, arrived.added), (UPDATED, arrived.updated)):
        names = [player.label for player in players[:MOST_NAMES]] + ["…"] * (
            len(players) > MOST_NAMES
        )
        if players:
            lines.append(line.filled(n=len(players), names=listed(names, is_closed=False)))
    counted = [
        (DECKS, arrived.decks),
        (MEDIA, media - unkept),
        (RESULTS, arrived.has_results),
        (MEDIA_NOT_KEPT, unkept),
    ]
    return lines + [line.filled(n=n) for line, n in counted if n] or [NOTHING]

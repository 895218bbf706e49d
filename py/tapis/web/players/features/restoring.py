"""Opens a backup, and says what came."""

from tapis.players.backup import LARGEST, TOO_LARGE, read_backup
from tapis.players.merging import Arrived, merge
from tapis.players.session import PlayersSession
from tapis.refusal import Refusal
from tapis.texts import Text, listed
from tapis.web.decks import picture_store
from tapis.web.dom import Element
from tapis.web.files import content_of
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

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

_report: list[Text] = []


def mount(session: PlayersSession) -> None:
    session.watchers.append(lambda: view("#backup-status").write(" ".join(t() for t in _report)))


async def restore(session: PlayersSession, file: Element) -> None:
    _report.clear()
    session.refresh()
    try:
        if file.size > LARGEST:
            raise Refusal(TOO_LARGE)
        backup = read_backup(await content_of(file, LARGEST))
        arrived = await SlicedWork().do(merge(session.visit, backup))
    except Refusal as refusal:
        _report.append(refusal.reason)
    else:
        known = await picture_store.find_pictures(backup.media)
        media = {key: url for key, url in backup.media.items() if key not in known}
        await picture_store.keep(media)
        _report.extend(_lines(arrived, len(media), len(picture_store.unkept & media.keys())))
    if not session.visit.player.id:  # On a new device, whoever made the backup is playing.
        session.choose(session.members.roster.playing)
    session.follow_other_tabs()


def _lines(arrived: Arrived, media: int, unkept: int) -> list[Text]:
    lines = [
        line.filled(n=len(players), names=listed((p.label for p in players), is_closed=False))
        for line, players in ((ADDED, arrived.added), (UPDATED, arrived.updated))
        if players
    ]
    counted = [
        (DECKS, arrived.decks),
        (MEDIA, media - unkept),
        (RESULTS, arrived.has_results),
        (MEDIA_NOT_KEPT, unkept),
    ]
    return lines + [line.filled(n=n) for line, n in counted if n] or [NOTHING]

"""What is the whole device's: the date of its last backup, and its offline copy."""

from contextlib import suppress
from time import localtime

from tapis import saves
from tapis.backups import last_backup
from tapis.player import name_of
from tapis.players.session import PlayersSession
from tapis.slots import Storage
from tapis.texts import Text, written_date
from tapis.web.features import keep_offline
from tapis.web.view import view

NEVER = Text("Aucune sauvegarde n'a encore été faite ici.", "No backup has been made here yet.")
LAST = Text("Dernière sauvegarde : {date}.", "Last backup: {date}.")
# By the start of a key, the part of the site that opens it.
PARTS = {"workshop": "workshop", "device.workshop.": "workshop", "memory.library": "editor"}


def bind(session: PlayersSession) -> None:
    def draw() -> None:
        at = last_backup(session.visit.device).at
        view("#last-backup").write(LAST(date=written_date(*localtime(at)[:3])) if at else NEVER())

    session.watchers.append(draw)


def keep_what_is_used_offline(device: Storage) -> None:
    """A backup brings work whose page has never been opened here."""
    parts = set()
    for key in device.stored_keys():
        name = name_of(key)
        parts |= {part for start, part in PARTS.items() if name.startswith(start)}
        if name == "language":
            with suppress(saves.Damaged):
                parts.add(f"locales/{saves.parse(device.get(key) or '', 1).get('language')}")
    for part in sorted(parts):
        keep_offline(part)

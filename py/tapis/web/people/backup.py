"""Downloads a backup, from any page: even of what storage has refused."""

from pyscript import document

from tapis.backups import note_backup
from tapis.players.backup import backup_of, share_of, write_backup
from tapis.players.members import Members
from tapis.visit import Visit
from tapis.web import files, storage
from tapis.web.decks import picture_store
from tapis.web.events import on_action


def mount(visit: Visit) -> None:
    async def save() -> None:
        roster, backup = Members(visit).with_ids(), backup_of(visit.device)
        is_pupils = bool(document.querySelector("button#player-link"))  # A page of schoolwork.
        if is_pupils:
            backup = share_of(backup, roster.find(visit.player.id) or visit.player)
        backup.media.update(await picture_store.find_pictures(backup.media_keys))
        files.download(f"tapis-vert-{visit.today}.json", write_backup(backup), "application/json")
        note_backup(visit.device, backup.values, 0 if is_pupils else int(visit.clock()))
        storage.announce()

    on_action("backup-save", save)

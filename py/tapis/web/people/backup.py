"""Downloads everything as one file, from any page: even what storage has refused."""

from tapis.backups import note_backup
from tapis.players.backup import backup_of, write_backup
from tapis.players.members import Members
from tapis.visit import Visit
from tapis.web import files, storage
from tapis.web.decks import picture_store
from tapis.web.events import on_action


def mount(visit: Visit) -> None:
    async def save() -> None:
        Members(visit).with_ids()
        backup = backup_of(visit.device)
        backup.media.update(await picture_store.find_pictures(backup.media_keys))
        files.download(f"tapis-vert-{visit.today}.json", write_backup(backup), "application/json")
        note_backup(visit.device, backup.values, int(visit.clock()))
        storage.announce()

    on_action("backup-save", save)

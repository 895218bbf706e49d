"""One file with all that a browser keeps: its storage as it is, and the decks' pictures."""

import json
import re
from typing import NamedTuple
from zlib import crc32

from tapis import backups, removed, saves
from tapis.refusal import Refusal
from tapis.saves import Data
from tapis.slots import Storage
from tapis.texts import Text

FORMAT, VERSION = "tapis-vert-backup", 1
LARGEST = 100_000_000
LEFT_OUT = ("check", "warmed", "device.erased", backups.KEY, removed.PREFIX)
MEDIA_KEY = re.compile(removed.MEDIA_KEY)
MEDIA = re.compile(r"data:(image|audio)/[\w.+;=-]+;base64,[\w+/=]*", re.ASCII)

TOO_LARGE = Text(
    "Une sauvegarde ne peut pas dépasser 100 Mo. Emportez les plus gros paquets dans leur propre "
    "fichier. Rien n'a changé.",
    "A backup cannot be over 100 MB. Carry the largest decks in their own files. Nothing has "
    "changed.",
)
NOT_A_BACKUP = Text(
    "Ce fichier n'est pas une sauvegarde de Tapis Vert. Le fichier d'un paquet s'ouvre dans « Mes "
    "cartes ». Rien n'a changé.",
    "This file is not a Tapis Vert backup. A deck's file opens in “My cards”. Nothing has changed.",
)
DAMAGED = Text(
    "Cette sauvegarde est abîmée ou incomplète. Téléchargez-la de nouveau. Rien n'a changé.",
    "This backup is damaged or incomplete. Download it again. Nothing has changed.",
)
NEWER = Text(
    "Cette sauvegarde vient d'une version plus récente. Rechargez la page en ligne. Rien n'a "
    "changé.",
    "This backup comes from a newer version. Reload the page while online. Nothing has changed.",
)


class Backup(NamedTuple):
    values: dict[str, str]
    times: dict[str, int]
    media: dict[str, str]

    @property
    def media_keys(self) -> list[str]:
        """Whatever may name a picture or a sound, in any save."""
        return sorted({key for value in self.values.values() for key in MEDIA_KEY.findall(value)})

    def as_storage(self) -> Storage:
        storage = Storage()
        storage.values.update(self.values)
        for key, at in self.times.items():
            storage.note_change(key, at)
        return storage


def backup_of(device: Storage) -> Backup:
    """With no media yet."""
    values = {key: device.get(key) for key in device.stored_keys()}
    kept = {key: value for key, value in values.items() if value and not key.startswith(LEFT_OUT)}
    return Backup(kept, device.change_times(), {})


def write_backup(backup: Backup) -> bytes:
    data: Data = {"format": FORMAT, "check": _check(backup), **backup._asdict()}
    content = saves.dump(VERSION, data).encode()
    if len(content) > LARGEST:
        raise Refusal(TOO_LARGE)
    return content


def read_backup(content: bytes) -> Backup:
    if len(content) > LARGEST:
        raise Refusal(TOO_LARGE)
    source = content.decode("utf-8-sig", errors="replace")
    if FORMAT not in source:
        raise Refusal(NOT_A_BACKUP)
    try:
        data = saves.parse(source, VERSION)
        values, times, media = (saves.record(data.get(name)) for name in Backup._fields)
        backup = Backup(
            {saves.text(key): saves.text(value, LARGEST) for key, value in values.items()},
            {saves.text(key): saves.integer(at) for key, at in times.items()},
            {saves.text(key): saves.text(url, LARGEST) for key, url in media.items()},
        )
        saves.require(data.get("check") == _check(backup), "what was written")
        saves.require(all(map(MEDIA.fullmatch, backup.media.values())), "embedded media")
    except saves.Damaged as error:
        raise Refusal(NEWER if isinstance(error, saves.Newer) else DAMAGED) from error
    return backup


def _check(backup: Backup) -> int:
    return crc32(json.dumps(backup, sort_keys=True).encode())

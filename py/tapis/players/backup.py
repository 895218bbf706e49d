"""One file with all that a browser keeps: its storage as it is, and the decks' pictures."""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

from tapis import backups, removed, saves
from tapis.player import Player, PlayerStorage
from tapis.players.json_in_pieces import JsonInPieces
from tapis.refusal import Refusal
from tapis.roster import Roster, write_roster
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


def share_of(backup: Backup, player: Player) -> Backup:
    """What is one player's, with the words of their lessons: no mark book, and nobody else."""
    own = PlayerStorage(backup.as_storage(), player).stored_keys()
    words = (f"device.lesson.{k.split('.', 2)[-1]}" for k in own if k.startswith("memory.lesson"))
    keys = {*(player.prefix + key for key in own), *words, f"players/{player.id}"}
    values = {key: value for key, value in backup.values.items() if key in keys}
    values["players"] = saves.dump(1, write_roster(Roster((player,), player.id)))
    return Backup(values, {key: at for key, at in backup.times.items() if key in keys}, {})


def write_backup(backup: Backup) -> bytes:
    *_, check = _checking(backup)
    content = saves.dump(VERSION, {"format": FORMAT, "check": check, **backup._asdict()}).encode()
    if len(content) > LARGEST:
        raise Refusal(TOO_LARGE)
    return content


def reading(pieces: Iterable[bytes], size: int) -> Generator[float, None, Backup]:
    """A small step at a time. Each says what share is done."""
    if size > LARGEST:
        raise Refusal(TOO_LARGE)
    file, backup, head, read = JsonInPieces(pieces), Backup({}, {}, {}), {}, 0
    if FORMAT not in file.text:
        raise Refusal(NOT_A_BACKUP)
    try:
        for name in file.names():
            if name not in Backup._fields:
                head[name] = file.value()
                if name == "version" and saves.integer(head[name], 1) > VERSION:
                    raise Refusal(NEWER)
                continue
            for key in file.names():
                if name == "times":
                    backup.times[key] = saves.integer(file.value())
                else:
                    text = getattr(backup, name)[key] = saves.text(file.value(), LARGEST)
                    saves.require(name != "media" or MEDIA.fullmatch(text), "embedded media")
                    read += len(text)
                yield 0.7 * read / size
        count = len(backup.values) + len(backup.times) + len(backup.media) + 1
        for done, check in enumerate(_checking(backup)):  # noqa: B007
            yield 0.7 + 0.3 * min(1, done / count)
        saves.require(head.get("check") == check, "what was written")
    except saves.Damaged as error:
        raise Refusal(DAMAGED) from error
    return backup


def _checking(backup: Backup) -> Iterator[int]:
    """The last is the CRC-32 of `json.dumps(backup, sort_keys=True)`."""
    check = 0
    for number, part in enumerate(backup._asdict().values()):
        check = crc32(b"}, {" if number else b"[{", check)
        for place, key in enumerate(sorted(part)):
            member = ", " * bool(place) + f"{json.dumps(key)}: {json.dumps(part[key])}"
            yield (check := crc32(member.encode(), check))
    yield crc32(b"}]", check)

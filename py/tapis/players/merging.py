"""Brings a backup into this browser: all of it or nothing, and nothing newer is overwritten."""

from contextlib import suppress
from typing import NamedTuple

from tapis import saves, slots
from tapis.decks.library import library_slot
from tapis.player import OF_THE_DEVICE, Player, PlayerStorage
from tapis.players.backup import DAMAGED, LEFT_OUT, NEWER, Backup, backup_of
from tapis.players.joins import JOINS
from tapis.players.roster import MOST_PLAYERS, Roster, roster_slot
from tapis.refusal import Refusal
from tapis.slots import Storage
from tapis.texts import Text
from tapis.visit import Visit

LIBRARY = "memory.library"
ANY_VERSION = 2**53  # Values travel as they are. Their own readers judge them.
UNUSED = {"language", "memory.games"}  # All that a first look at the site leaves.

NUMBERED = Text("Joueur {n}", "Player {n}")
TOO_MANY = Text(
    "Avec cette sauvegarde, cet appareil aurait {n} joueurs, et la limite est de {most}. "
    "Retirez-en d'abord. Rien n'a changé.",
    "With this backup, this device would have {n} players, and the limit is {most}. Remove some "
    "first. Nothing has changed.",
)
NO_ROOM = Text(
    "Ce navigateur n'a pas la place de garder cette sauvegarde. Rien n'a changé.",
    "This browser has no room to keep this backup. Nothing has changed.",
)


class Arrived(NamedTuple):
    added: list[Player]
    updated: list[Player]
    decks: int
    has_results: bool


def merge(visit: Visit, backup: Backup) -> Arrived:
    """The work is done on a copy, which is then stored."""
    before = backup_of(visit.device, {})
    mine, theirs = before.as_storage(), backup.as_storage()
    added, updated = _merge_players(mine, theirs, visit.new_seed())
    shared = [key for key in theirs.stored_keys() if key.startswith(OF_THE_DEVICE)]
    results = [key for key in shared if not key.startswith((LIBRARY, "players", *LEFT_OUT))]
    arrived = Arrived(added, updated, _merge_decks(mine, theirs), _merge(mine, theirs, results))
    if theirs.warnings:
        raise Refusal(NEWER if slots.NEWER in theirs.warnings else DAMAGED)
    _store(visit.device, before, backup_of(mine, {}))
    return arrived


def _merge_players(
    mine: Storage, theirs: Storage, new_id: str
) -> tuple[list[Player], list[Player]]:
    slot, coming = roster_slot(mine), roster_slot(theirs).load()
    if coming is None or not all(player.id for player in coming.players):
        raise Refusal(DAMAGED)
    roster = slot.load() or Roster((Player(new_id),))
    players, added, updated = {player.id: player for player in roster.players}, [], []
    (first, *others), ids = roster.players, {player.id for player in coming.players}
    is_unused = set(PlayerStorage(mine, first).stored_keys()) <= UNUSED
    if is_unused and not (others or first.name or first.id in ids):  # Nobody plays here yet.
        players, roster = {}, roster._replace(current=coming.current)
    for player in coming.players:
        known, mark = players.get(player.id), f"players/{player.id}"
        here = player._replace(is_first=known.is_first if known else not players)
        if not (here.name or here.is_first):  # Each device's first player may have no name.
            here = here._replace(name=known.name if known else NUMBERED(n=len(players) + 1))
        if known is None or theirs.changed_at(mark) > mine.changed_at(mark):
            players[player.id] = here
            mine.note_change(mark, theirs.changed_at(mark))
        source = PlayerStorage(theirs, player)
        has_news = _merge(PlayerStorage(mine, here), source, source.stored_keys())
        if known is None:
            added.append(here)
        elif has_news or players[player.id] != known:
            updated.append(players[player.id])
    if len(players) > MOST_PLAYERS:
        raise Refusal(TOO_MANY.filled(n=len(players), most=MOST_PLAYERS))
    slot.save(roster._replace(players=tuple(players.values())))
    return added, updated


def _merge(mine: Storage, theirs: Storage, keys: list[str]) -> bool:
    """True if anything came."""
    changed = False
    for key in keys:
        here, there = mine.get(key), theirs.get(key) or ""
        times = mine.changed_at(key), theirs.changed_at(key)
        if here is None:
            value = there
        else:
            value = _joined(key, here, there) if times[1] > times[0] else _joined(key, there, here)
        if value != here:
            changed = True
            mine.put(key, value)
            mine.note_change(key, times[1] if here is None else max(times))
    return changed


def _joined(key: str, older: str, newer: str) -> str:
    for join in (join for start, join in JOINS.items() if key.startswith(start)):
        with suppress(saves.Damaged):
            old, new = saves.parse(older, ANY_VERSION), saves.parse(newer, ANY_VERSION)
            joined = join(old, new)
            if joined != join(new, new):
                return saves.dump(
                    max(saves.integer(each["version"]) for each in (old, new)), joined
                )
    return newer


def _merge_decks(mine: Storage, theirs: Storage) -> int:
    """Deck by deck. Gives the number that came."""
    slot, coming = library_slot(mine), {}
    decks = slot.load() or {}
    for key, deck in (library_slot(theirs).load() or {}).items():
        mark = f"{LIBRARY}/{key}"
        is_newer = theirs.changed_at(mark) > mine.changed_at(mark)
        if key not in decks or (is_newer and deck != decks[key]):
            coming[key] = deck
            mine.note_change(mark, theirs.changed_at(mark))
    if coming:
        slot.save(decks | coming)
    return len(coming)


def _store(device: Storage, before: Backup, after: Backup) -> None:
    keys = [key for key, value in after.values.items() if value != before.values.get(key)]
    is_kept = all(device.put(key, after.values[key]) for key in keys)
    for key in [] if is_kept else keys:
        device.put(key, before.values.get(key))
    for key, at in (after if is_kept else before).times.items():
        if at != device.changed_at(key):
            device.note_change(key, at)
    if not is_kept:
        raise Refusal(NO_ROOM)

"""Brings a backup into this browser: all of it or nothing, and it only ever adds."""

from collections import defaultdict
from collections.abc import Generator
from typing import NamedTuple

from tapis import saves, slots
from tapis.backups import note_backup
from tapis.decks.library import library_slot
from tapis.player import OF_THE_DEVICE, Player, PlayerStorage, name_of
from tapis.players.backup import DAMAGED, LEFT_OUT, NEWER, Backup
from tapis.players.joining import Changes, is_work
from tapis.refusal import Refusal
from tapis.removed import Removed
from tapis.roster import MOST_PLAYERS, Roster, roster_slot, write_roster
from tapis.texts import Text
from tapis.visit import Visit

LIBRARY = "memory.library"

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


def merge(visit: Visit, backup: Backup) -> Generator[float, None, Arrived]:
    """A small step at a time. Each says what share is done."""
    device, changes = visit.device, Changes(visit.device)
    keys = defaultdict[str, list[str]](list)  # By the prefix of their player.
    for key in sorted(backup.values):
        if not key.startswith((*OF_THE_DEVICE, *LEFT_OUT)):
            keys[key.partition("~")[0].removesuffix(name_of(key))].append(key)
    before, library = roster_slot(device).load() or Roster(), library_slot(device)
    decks = {*(library.load() or {}).values()}
    seats = _seats(visit, backup, changes, keys)

    moves: list[tuple[Player | None, str, str]] = [
        (here, key, here.prefix + key.removeprefix(there.prefix))
        for there, here in seats.items()
        for key in keys[there.prefix]
    ]
    shared = (key for key in sorted(backup.values) if key.startswith(OF_THE_DEVICE))
    moves += [(None, key, key) for key in shared if not key.startswith(("players", *LEFT_OUT))]
    with_news, has_results = set[Player](), False
    for done, (player, key, place) in enumerate(moves):
        yield done / len(moves) / 2
        source = backup.values[key]
        if changes.add(place, source, backup.times.get(key, 0)):
            with_news |= {player} if player and is_work(key, source) else set()
            has_results |= not player and not key.startswith(LIBRARY) and is_work(key, source)

    for done, is_kept in enumerate(changes.storing()):
        if not is_kept:
            raise Refusal(NO_ROOM)
        yield (1 + done / (len(changes.values) + 1)) / 2
    note_backup(device, backup.values)
    known = {player.id: player for player in before.players}
    return Arrived(
        [here for here in seats.values() if here.id not in known],
        [p for p in seats.values() if p.id in known and (p in with_news or p != known[p.id])],
        len({*(library.load() or {}).values()} - decks),
        has_results,
    )


def _seats(
    visit: Visit, backup: Backup, changes: Changes, keys: dict[str, list[str]]
) -> dict[Player, Player]:
    """Who each of the backup's players is on this device, whose roster is changed to match."""
    device, theirs = visit.device, backup.as_storage()
    coming = roster_slot(theirs).load()
    if coming is None or not all(player.id for player in coming.players):
        raise Refusal(NEWER if slots.NEWER in theirs.warnings else DAMAGED)
    slot = roster_slot(device)
    roster = slot.load() or Roster((Player(visit.new_seed()),))
    players, seats = {player.id: player for player in roster.players}, {}
    if is_new := _is_unused(visit, roster) and not coming.find(roster.players[0].id):
        players, roster = {}, roster._replace(current=coming.current)
    for player in coming.players:
        known, mark = players.get(player.id), f"players/{player.id}"
        has_work = (is_work(key, backup.values[key]) for key in keys[player.prefix])
        if not (is_new or known or player.name or any(has_work)):
            continue  # Somebody only looked at that device's pages.
        here = player._replace(is_first=known.is_first if known else is_new and player.is_first)
        if not (here.name or here.is_first):  # Each device's first player may have no name.
            here = here._replace(name=known.name if known else NUMBERED(n=len(players) + 1))
        if known is None or theirs.changed_at(mark) > device.changed_at(mark):
            players[player.id] = here
            if at := theirs.changed_at(mark):
                changes.times[mark] = at
        seats[player] = players[player.id]
    if len(players) > MOST_PLAYERS:
        raise Refusal(TOO_MANY.filled(n=len(players), most=MOST_PLAYERS))
    if (joined := roster._replace(players=tuple(players.values()))) != slot.load():
        changes.replace(slot.key, saves.dump(1, write_roster(joined)))
    return seats


def _is_unused(visit: Visit, roster: Roster) -> bool:
    """Nobody plays on this device yet, though its pages may have been looked at."""
    first, *others = roster.players
    if others or first.name or not first.is_first or Removed(visit).erasing_of(first):
        return False
    own = PlayerStorage(visit.device, first)
    return not any(is_work(key, own.get(key) or "") for key in own.stored_keys())

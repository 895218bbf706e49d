"""Undoes a removal: adds back what was taken, and replaces nothing that has been done since."""

from tapis import saves
from tapis.lessons.kept import tell_the_menu
from tapis.player import PlayerStorage
from tapis.players.joining import Changes
from tapis.players.members import FULL
from tapis.refusal import Refusal
from tapis.removed import PREFIX, Removed
from tapis.roster import MOST_PLAYERS, Roster, read_roster, roster_slot
from tapis.texts import Text
from tapis.visit import Visit

NO_ROOM = Text(
    "Ce navigateur n'a pas la place de le remettre. Rien n'a changé.",
    "This browser has no room to bring it back. Nothing has changed.",
)
DAMAGED = Text(
    "Cet élément est abîmé, et ne peut pas être remis.",
    "This item is damaged, and cannot be brought back.",
)


def bring_back(visit: Visit, id: str) -> None:
    """Nothing happens for what is already back."""
    device, slot = visit.device, Removed(visit).slots[id]
    if (removal := slot.load()) is None:
        return
    try:
        values, times = removal.contents()
        coming = read_roster(saves.parse(values["players"], 1)) if "players" in values else None
    except saves.Damaged as error:
        raise Refusal(DAMAGED) from error
    roster = roster_slot(device).load() or Roster()
    if coming and len(roster.players) >= MOST_PLAYERS and not roster.find(coming.players[0].id):
        raise Refusal(FULL)
    changes = Changes(device)
    for key, source in values.items():
        changes.add(key, source, times.get(key, 0))
    was_unsaved = PREFIX + id in device.unsaved
    slot.erase()  # First, to make room.
    if was_unsaved:  # It is no safer where it was.
        for key, source in changes.values.items():
            device.put(key, source)
    elif not changes.store():
        slot.save(removal)
        raise Refusal(NO_ROOM)
    if removal.kind == "lesson":
        for player in roster.players:
            if any(key.startswith(player.prefix + "memory.lesson") for key in values):
                tell_the_menu(PlayerStorage(device, player))

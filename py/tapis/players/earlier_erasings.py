"""What an earlier release had erased, and could still undo, joins what is removed."""

from tapis import saves
from tapis.removed import Removed
from tapis.roster import Roster, read_player, roster_slot, write_roster
from tapis.visit import Visit

KEY = "device.erased"
UNDO_S = 15 * 60  # After that, it was promised to be gone.


def take_in_erasings(visit: Visit) -> None:
    if (source := visit.device.get(KEY)) is None:
        return
    roster, found = roster_slot(visit.device).load() or Roster(), []
    try:
        for each in map(saves.record, saves.items(saves.parse(source, 1).get("erased"))):
            player = read_player(each.get("player"))
            values, times = saves.record(each.get("values")), saves.record(each.get("times"))
            if visit.clock() - saves.integer(each.get("at")) < UNDO_S:
                found.append(
                    (
                        player,
                        {player.prefix + k: saves.text(v, 10**8) for k, v in values.items()},
                        {player.prefix + k: saves.integer(at) for k, at in times.items()},
                    )
                )
    except saves.Damaged:
        return
    visit.device.put(KEY, None)
    for player, sources, changed in found:
        listed = roster.find(player.id)
        if not listed:
            sources["players"] = saves.dump(1, write_roster(Roster((player,))))
        id = (listed or player).id
        Removed(visit).store("work" if listed else "player", player.name, sources, changed, id)

"""What has been removed, for 30 days. `tapis.players.bringing_back` joins it in again."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tapis import saves
from tapis.packing import pack, unpack
from tapis.player import Player, PlayerStorage
from tapis.roster import Roster, roster_slot, with_ids, write_roster
from tapis.saves import Data
from tapis.slots import Slots
from tapis.visit import Visit

PREFIX = "device.removed."
DAY_S = 86_400
KEPT_S = 30 * DAY_S
LONGEST_LABEL = 200
MEDIA_KEY = "[0-9a-f]{32}"


class Removal(NamedTuple):
    kind: str  # `tapis.web.players.views.removed` has a word for each.
    label: str  # Anyone on the device can read it.
    at: int  # In seconds since 1970.
    packed: str  # Its values and their times, deflated: removing something makes room.
    media: list[str]  # The pictures and sounds that it names, which must not be swept.
    player: str = ""  # The id of the one whose work it all was.
    expired: int = 0  # When it was first found to be too old.

    def contents(self) -> tuple[dict[str, str], dict[str, int]]:
        data = saves.parse(unpack(self.packed, "", 10**8), 1)
        values, times = saves.record(data.get("values")), saves.record(data.get("times"))
        return (
            {key: saves.text(value, 10**8) for key, value in values.items()},
            {key: saves.integer(at) for key, at in times.items()},
        )


class Removed:
    """Keys are the device's: a player's own start with `visit.player.prefix`."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._device = visit, visit.device
        self.slots = Slots(PREFIX, 1, _read, Removal._asdict, visit.device)

    @property
    def latest(self) -> dict[str, Removal]:
        """What can be brought back, by id, the latest first."""
        now = self._visit.clock()
        found = sorted(self.slots.load().items(), key=lambda item: (item[1].at, item[0]))
        return {id: removal for id, removal in reversed(found) if now - removal.at < KEPT_S}

    def keep(self, kind: str, label: str, values: Mapping[str, str]) -> str:
        """Call it once something has been taken out of these keys. Gives the id to undo it by.

        A value is a whole save, from `saves.dump`, but need hold only what was taken out.
        """
        return self.store(kind, label, values, {})

    def take(self, kind: str, label: str, names: Iterable[str]) -> str:
        """Remove whole slots, and keep them."""
        wanted = set(names)
        keys = [key for key in self._device.stored_keys() if key.partition("~")[0] in wanted]
        return self.store(kind, label, *self._taken(keys))

    def erase_player(self, player: Player, removes: bool = False) -> str:
        """Their name, animal and language stay, unless they are removed from the device."""
        slot, own = roster_slot(self._device), PlayerStorage(self._device, player)
        keys = [player.prefix + key for key in own.stored_keys() if removes or key != "language"]
        values, times = self._taken(keys)
        roster = with_ids(slot, self._visit.new_seed)
        if listed := roster.find(player.id):
            player, values["players"] = listed, saves.dump(1, write_roster(Roster((listed,))))
            if removes:
                slot.save(roster._replace(players=tuple(p for p in roster.players if p != listed)))
        return self.store("player" if removes else "work", player.name, values, times, player.id)

    def erasing_of(self, player: Player) -> str | None:
        """The id of the last time that this player was erased."""
        player = (roster_slot(self._device).load() or Roster()).find(player.id) or player
        latest = self.latest.items()
        return next((id for id, r in latest if (r.kind, r.player) == ("work", player.id)), None)

    def store(
        self,
        kind: str,
        label: str,
        values: Mapping[str, str],
        times: Mapping[str, int],
        player: str = "",
    ) -> str:
        self.sweep()
        source = saves.dump(1, {"values": dict(values), "times": dict(times)})
        media = sorted({*re.findall(MEDIA_KEY, source)})
        now, ids = int(self._visit.clock()), self.slots.ids
        id = f"{len(ids):04}{self._visit.new_seed()}"  # In order, within one second.
        self.slots[id].save(Removal(kind, label[:LONGEST_LABEL], now, pack(source), media, player))
        return id

    def empty(self) -> None:
        for key in self._device.stored_keys():
            if key.startswith(PREFIX):
                self._device.put(key, None)

    def sweep(self) -> None:
        """What is too old goes for good when it still is a day later: a clock can be wrong."""
        now = int(self._visit.clock())
        for id, removal in self.slots.load().items():
            expired = (removal.expired or now) if now - removal.at >= KEPT_S else 0
            if expired and now - expired >= DAY_S:
                self.slots[id].erase()
            elif expired != removal.expired:
                self.slots[id].save(removal._replace(expired=expired))

    def _taken(self, keys: list[str]) -> tuple[dict[str, str], dict[str, int]]:
        values = {key: self._device.get(key) or "" for key in keys}
        times = {key: self._device.changed_at(key) for key in keys}
        for key in keys:
            self._device.put(key, None)
        return values, times


def _read(data: Data) -> Removal:
    return Removal(
        saves.text(data.get("kind")),
        saves.text(data.get("label")),
        saves.integer(data.get("at"), 0, 2**35),
        saves.text(data.get("packed"), 10**8),
        [*map(saves.text, saves.items(data.get("media")))],
        saves.text(data.get("player")),
        saves.integer(data.get("expired")),
    )

"""Erases or removes a player, and can undo that for a while, a reload included."""

from typing import NamedTuple

from tapis import saves
from tapis.player import Player, PlayerStorage
from tapis.players.roster import MOST_PLAYERS, Roster, read_player, roster_slot
from tapis.refusal import Refusal
from tapis.saves import Data
from tapis.slots import Slot
from tapis.texts import Text
from tapis.visit import Visit

KEY = "device.erased"
UNDO_S = 15 * 60

FULL = Text(
    "Cet appareil a déjà {n} joueurs, et c'est la limite. Retirez-en un d'abord.",
    "This device already has {n} players, which is the limit. Remove one first.",
).filled(n=MOST_PLAYERS)


class Erased(NamedTuple):
    player: Player
    place: int  # In the roster.
    values: dict[str, str]
    times: dict[str, int]
    at: int


class Erasing:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._roster = visit, roster_slot(visit.device)
        self._slot = Slot(KEY, 1, _read, _write, visit.device)

    @property
    def latest(self) -> list[Erased]:
        """What can still be undone, the latest last."""
        stored = self._slot.load() or []
        recent = [erased for erased in stored if self._visit.clock() - erased.at < UNDO_S]
        if recent != stored:
            self._keep(recent)
        return recent

    def erase(self, player: Player) -> None:
        """The name, the animal and the language stay."""
        self._take(player, keeping="language")

    def remove(self, player: Player) -> None:
        roster = self._roster.load() or Roster()
        self._take(player)
        others = tuple(other for other in roster.players if other.id != player.id)
        self._roster.save(roster._replace(players=others))

    def undo(self) -> Player | None:
        """Gives the player who is back."""
        if not (earlier := self.latest):
            return None
        player, place, values, times, _ = earlier[-1]
        roster = self._roster.load() or Roster()
        if roster.find(player.id) is None:
            if len(roster.players) == MOST_PLAYERS:
                raise Refusal(FULL)
            players = (*roster.players[:place], player, *roster.players[place:])
            self._roster.save(roster._replace(players=players))
        self._keep(earlier[:-1])  # First, to make room.
        own = PlayerStorage(self._visit.device, player)
        for key, value in values.items():
            own.put(key, value)
            own.note_change(key, times.get(key, 0))
        return player

    def _take(self, player: Player, keeping: str = "") -> None:
        own, roster = PlayerStorage(self._visit.device, player), self._roster.load() or Roster()
        values = {key: own.get(key) or "" for key in own.stored_keys() if key != keeping}
        times = {key: own.changed_at(key) for key in values}
        for key in values:
            own.put(key, None)
        place = next((n for n, other in enumerate(roster.players) if other.id == player.id), 0)
        self._keep([*self.latest, Erased(player, place, values, times, int(self._visit.clock()))])

    def _keep(self, erased: list[Erased]) -> None:
        if erased:
            self._slot.save(erased)
        else:
            self._slot.erase()


def _write(erased: list[Erased]) -> Data:
    return {"erased": [each._asdict() | {"player": each.player._asdict()} for each in erased]}


def _read(data: Data) -> list[Erased]:
    return [
        Erased(
            read_player(each.get("player")),
            saves.integer(each.get("place")),
            {key: saves.text(v, 10**8) for key, v in saves.record(each.get("values")).items()},
            {key: saves.integer(at) for key, at in saves.record(each.get("times")).items()},
            saves.integer(each.get("at")),
        )
        for each in map(saves.record, saves.items(data.get("erased")))
    ]

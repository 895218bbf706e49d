"""The people who share this browser."""

from collections.abc import Callable
from typing import NamedTuple

from tapis import saves
from tapis.player import ANIMALS, LONGEST_NAME, Player
from tapis.saves import Data
from tapis.slots import Slot, Storage

MOST_PLAYERS = 200


class Roster(NamedTuple):
    players: tuple[Player, ...] = (Player(),)
    current: str = ""

    def find(self, id: str) -> Player | None:
        """With no id, the first player."""
        return next((p for p in self.players if p.id == id or (p.is_first and not id)), None)

    @property
    def playing(self) -> Player:
        return self.find(self.current) or self.players[0]


def roster_slot(device: Storage) -> Slot[Roster]:
    return Slot("players", 1, read_roster, write_roster, device)


def write_roster(roster: Roster) -> Data:
    return {"players": [player._asdict() for player in roster.players], "current": roster.current}


def read_roster(data: Data) -> Roster:
    players = tuple(map(read_player, saves.items(data.get("players"), MOST_PLAYERS)))
    saves.require(0 < len(players) == len({player.id for player in players}), "distinct players")
    saves.require(sum(player.is_first for player in players) < 2, "one first player")
    return Roster(players, saves.text(data.get("current")))


def read_player(value: object) -> Player:
    data = saves.record(value)
    id = saves.text(data.get("id"), 32)
    saves.require(id.isascii() and id.isalnum() if id else data.get("is_first"), "an id")
    name, animal = saves.text(data.get("name"), LONGEST_NAME), data.get("animal")
    return Player(id, name, saves.integer(animal, 1, ANIMALS), saves.flag(data.get("is_first")))


def with_ids(slot: Slot[Roster], new_id: Callable[[], str]) -> Roster:
    """Someone alone gets an id when they first need one."""
    roster = slot.load() or Roster()
    if not roster.players[0].id:
        slot.save(roster := Roster((Player(new_id()),)))
    return roster

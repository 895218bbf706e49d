"""Who sits down together, at either game: some of the device's players, and guests.

A game stores each seat's key: a player's id or `guest-N`. Names and animals are read afresh.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tapis import saves
from tapis.player import ANIMALS, Player, PlayerStorage
from tapis.roster import roster_slot
from tapis.slots import Slot, Storage
from tapis.texts import Text
from tapis.under_way import UnderWay
from tapis.visit import Visit

MOST_SEATS = 4
_GUEST_ANIMALS = (1, 13, 5, 8)

NUMBERED = Text("Joueur {n}", "Player {n}")
_NAMED_TURN = Text("À {name} de jouer.", "{name} to play.")
_NUMBERED_TURN = Text("Au joueur {n} de jouer.", "Player {n} to play.")
_THE_PLAYER = Text("Le joueur {n}", "Player {n}")

Keys = tuple[str, ...]


class Seat(NamedTuple):
    key: str
    player: Player
    storage: Storage | None  # Where what it wins goes. A guest has none.
    number: int = 1  # It stands for a missing name.

    @property
    def name(self) -> str:
        return self.player.name or NUMBERED(n=self.number)

    @property
    def subject(self) -> str:
        """The name, to start a sentence with."""
        return self.player.name or _THE_PLAYER(n=self.number)

    @property
    def turn(self) -> str:
        return (_NAMED_TURN if self.player.name else _NUMBERED_TURN)(name=self.name, n=self.number)


class Seating:
    """The choice belongs to whoever made it, so the next person on the device starts afresh."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._roster = visit, roster_slot(visit.device)
        self._chosen = Slot("seats", 1, _read_chosen, lambda keys: {"seats": keys}, visit.storage)
        self._names = Slot("memory.players", 1, _read_names, lambda n: {"names": n}, visit.storage)

    @property
    def players(self) -> list[Seat]:
        """The one who has the tab comes first."""
        me, roster = self._visit.player, self._roster.load()
        others = [p for p in roster.players if p != roster.find(me.id)] if roster else []
        seats = (Seat(p.id, p, PlayerStorage(self._visit.device, p)) for p in others)
        return [Seat(me.id, me, self._visit.storage), *seats]

    @property
    def guests(self) -> list[Seat]:
        """One for each seat, with a free animal, and the name that Memory once kept for it."""
        taken, guests = {seat.player.animal for seat in self.players}, []
        for number, name in enumerate(self._names.load() or [""] * MOST_SEATS, start=1):
            usual = _GUEST_ANIMALS[number - 1]
            free = (n for n in (usual, *range(ANIMALS, 0, -1)) if n not in taken)
            taken.add(animal := next(free, usual))
            guests.append(Seat(f"guest-{number}", Player("", name, animal, False), None, number))
        return guests

    @property
    def everyone(self) -> list[Seat]:
        """Someone always has the tab, so there is a first guest only if they have a name."""
        return self.players + [seat for seat in self.guests if seat.number > 1 or seat.player.name]

    @property
    def chosen(self) -> Keys:
        """Without those who have been removed since."""
        known = {seat.key for seat in self.everyone}
        return tuple(key for key in self.current(self._chosen.load() or ()) if key in known)

    def choose(self, keys: Sequence[str]) -> None:
        if tuple(keys) != self.chosen:
            self._chosen.save(tuple(keys))
            UnderWay(self._visit.storage).drop("match")  # Its link leads to these people's now.

    def current(self, keys: Keys) -> Keys:
        """Someone who was alone on the device had no id yet."""
        return tuple(key or self._visit.player.id for key in keys)

    def keys_for(self, count: int) -> Keys:
        """Those who were chosen, then whoever would sit there unasked."""
        return tuple(dict.fromkeys([*self.chosen, *self.unasked(count)]))[:count]

    def unasked(self, count: int) -> Keys:
        """The device's players if there is room for them all, or else guests. Names come first."""
        players, guests = self.players, self.guests[:count]
        room = sum(not guest.player.name for guest in guests)
        coming = players if len(players) <= room else players[: not guests[0].player.name]
        return tuple(
            (guest if guest.player.name or not coming else coming.pop(0)).key for guest in guests
        )

    def seats(self, keys: Keys) -> list[Seat]:
        """A player who has been removed finishes the game as a guest."""
        known = {seat.key: seat for seat in self.everyone}
        spare = [seat for seat in self.guests if seat.key not in keys]
        return [known.get(key) or spare.pop() for key in self.current(keys)]


def read_keys(value: object) -> Keys:
    keys = tuple(saves.text(key, 32) for key in saves.items(value, MOST_SEATS))
    saves.require(len(keys) == len(set(keys)), "different people")
    return keys


def _read_chosen(data: saves.Data) -> Keys:
    return read_keys(data.get("seats"))


def _read_names(data: saves.Data) -> list[str]:
    names = saves.items(data.get("names"), MOST_SEATS)
    saves.require(len(names) == MOST_SEATS, "a name for each seat")
    return [saves.text(name, 16) for name in names]

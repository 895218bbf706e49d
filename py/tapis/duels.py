"""A duel by link, at any game. The link holds all of it, so nobody has to keep anything.

One person plays a deal and sends it. The other plays it and replies. The first reads the result,
plays the next deal, and sends that. A game adds its own code for what the sender did.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Generic, NamedTuple, Protocol, TypeVar

from tapis import saves
from tapis.packing import pack, unpack
from tapis.player import ANIMALS, LONGEST_NAME, Player
from tapis.slots import Slot
from tapis.visit import Visit

VERSION = 2
LONGEST = 6000


class Duel(NamedTuple):
    """As whoever holds it sees it, before the deal that it comes with."""

    id: str
    name: str = ""  # The rival's.
    animal: int = 1
    won: int = 0
    lost: int = 0
    played: int = 0  # Ties count here, and so do deals that someone won after seeing the cards.
    answered: str = ""  # In a reply, the game's code for what the holder did on this deal.
    sender: str = ""  # The rival's mark, by which they know their own link.
    holder_name: str = ""  # As far as the rival knows.
    holder_animal: int = 1

    @property
    def picture(self) -> str:
        return Player(animal=self.animal).picture

    @property
    def next_deal(self) -> str:
        return f"{self.id}-{self.played + 1}"

    def after(self, point: int) -> "Duel":
        """With one more deal played: 1 if the holder takes its point, -1 if the rival does."""
        won, lost = self.won + (point > 0), self.lost + (point < 0)
        return self._replace(won=won, lost=lost, played=self.played + 1, answered="")

    def turned(self) -> "Duel":
        """From the other side."""
        other = Duel(self.id, self.holder_name, self.holder_animal, self.lost, self.won)
        return other._replace(played=self.played, holder_name=self.name, holder_animal=self.animal)


class Opened(NamedTuple):
    """A link, from its reader's side."""

    challenge: str  # The game's code for what the rival did, if they have played.
    duel: str
    mine: str = ""  # The same for the reader.
    is_own: bool = False


class Sender:
    """Marks a player's links, and knows them again. Each of their devices adds a mark."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._slot = Slot("duels.sender", 1, read_marks, write_marks, visit.storage)

    def send(self, held: Duel, answering: str) -> str:
        """The `duel` of a link for the rival. `answering` is their own code, in a reply."""
        if not (marks := self._slot.load()):
            self._slot.save(marks := [self._visit.new_seed()])
        me = self._visit.player
        sent = held._replace(holder_name=me.name, holder_animal=me.animal).turned()
        return write_duel(sent._replace(answered=answering, sender=marks[0]))

    def open(self, challenge: str, duel: str) -> Opened:
        with suppress(saves.Damaged):  # The game says so, when it reads the duel.
            read = read_duel(duel)
            if challenge and read.sender in (self._slot.load() or ()):
                return Opened(read.answered, write_duel(read.turned()), challenge, True)
            return Opened(challenge, duel, read.answered)
        return Opened(challenge, duel)


class Side(Protocol):
    """What one person did on a deal."""

    @property
    def helped(self) -> bool: ...


S = TypeVar("S", bound=Side)


class Rivalry(ABC, Generic[S]):
    """One deal of a duel. `rival` is None while they have still to play it."""

    def __init__(self, mine: S, duel: Duel, rival: S | None = None) -> None:
        self.mine, self.duel, self.rival = mine, duel, rival

    @abstractmethod
    def cost(self, side: S) -> tuple[float, ...] | None:
        """The lower wins. None until that side has finished."""

    @property
    def is_reply(self) -> bool:
        return bool(self.rival and self.duel.answered)

    @property
    def lead(self) -> int | None:
        """1 if mine is the better, -1 if the rival's is. None until both have finished."""
        mine, theirs = self.cost(self.mine), self.rival and self.cost(self.rival)
        return (mine < theirs) - (mine > theirs) if mine and theirs else None

    @property
    def point(self) -> int:
        """Whoever wins after seeing the cards takes no point."""
        winner = self.rival if self.rival and self.lead == -1 else self.mine
        return 0 if winner.helped else self.lead or 0

    @property
    def standing(self) -> Duel:
        return self.duel if self.lead is None else self.duel.after(self.point)


def write_duel(duel: Duel) -> str:
    return pack(saves.dump(VERSION, {"duel": duel}))


def read_duel(letters: str) -> Duel:
    """Raises `Damaged`.

    >>> read_duel(write_duel(Duel("a1", "Léa", won=2))).turned().lost
    2
    """
    data = saves.parse(unpack(letters, "", LONGEST), VERSION)
    fields = saves.items(data.get("duel")) + (["", "", 1] if data["version"] == 1 else [])
    saves.require(len(fields) == len(Duel._fields), "a whole duel")
    id, name, animal, won, lost, played, answered, sender, holder_name, holder_animal = fields
    return Duel(
        saves.text(id, 32),
        saves.text(name, LONGEST_NAME),
        saves.integer(animal, 1, ANIMALS),
        saves.integer(won),
        saves.integer(lost),
        saves.integer(played),
        saves.text(answered, LONGEST),
        saves.text(sender, 32),
        saves.text(holder_name, LONGEST_NAME),
        saves.integer(holder_animal, 1, ANIMALS),
    )


def write_marks(marks: list[str]) -> saves.Data:
    return {"marks": marks}


def read_marks(data: saves.Data) -> list[str]:
    return [saves.text(mark, 32) for mark in saves.items(data.get("marks"))]


def joined_marks(one: saves.Data, other: saves.Data) -> saves.Data:
    return write_marks(sorted({*read_marks(one), *read_marks(other)}))

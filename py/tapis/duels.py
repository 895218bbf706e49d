"""A duel by link, at any game. The link holds all of it, so nobody has to keep anything.

One person plays a deal and sends it. The other plays it and replies. The first reads the result,
plays the next deal, and sends that. A game adds its own code for what the sender did.
"""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, Protocol, TypeVar

from tapis import saves
from tapis.packing import pack, unpack
from tapis.player import ANIMALS, LONGEST_NAME, Player

VERSION = 1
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

    def sent_by(self, player: Player, answering: str = "") -> "Duel":
        """As the rival will see it. `answering` is the rival's own code, in a reply."""
        return Duel(
            self.id, player.name, player.animal, self.lost, self.won, self.played, answering
        )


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

    >>> read_duel(write_duel(Duel("a1", won=2).sent_by(Player(name="Léa", animal=5))))
    Duel(id='a1', name='Léa', animal=5, won=0, lost=2, played=0, answered='')
    """
    fields = saves.items(saves.parse(unpack(letters, "", LONGEST), VERSION).get("duel"))
    saves.require(len(fields) == len(Duel._fields), "a whole duel")
    id, name, animal, won, lost, played, answered = fields
    return Duel(
        saves.text(id, 32),
        saves.text(name, LONGEST_NAME),
        saves.integer(animal, 1, ANIMALS),
        saves.integer(won),
        saves.integer(lost),
        saves.integer(played),
        saves.text(answered, LONGEST),
    )

"""A duel by link, at any game. The link holds all of it, so nobody has to keep anything.

One person plays a deal and sends it. The other plays it and replies. The first reads the result,
plays the next deal, and sends that. A game adds its own code for what the sender did.
"""

from typing import NamedTuple

from tapis import saves
from tapis.packing import pack, unpack
from tapis.player import ANIMALS, LONGEST_NAME, Player
from tapis.texts import Text

VERSION = 1
LONGEST = 6000

_YOU_LEAD = Text("Vous menez {won} à {lost}.", "You lead {won} to {lost}.")
_LEADS = Text("{name} mène {lost} à {won}.", "{name} leads {lost} to {won}.")
_LEVEL = Text("Le score est de {won} partout.", "The score is {won} all.")
_RIVAL = Text("Votre adversaire", "Your rival")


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
    def rival(self) -> str:
        """A name to start a sentence with."""
        return self.name or _RIVAL()

    @property
    def picture(self) -> str:
        return Player(animal=self.animal).picture

    @property
    def next_deal(self) -> str:
        return f"{self.id}-{self.played + 1}"

    @property
    def score(self) -> str:
        line = _YOU_LEAD if self.won > self.lost else _LEADS if self.won < self.lost else _LEVEL
        return line(name=self.rival, won=self.won, lost=self.lost)

    def after(self, point: int) -> "Duel":
        """With one more deal played: 1 if the holder takes its point, -1 if the rival does."""
        won, lost = self.won + (point > 0), self.lost + (point < 0)
        return self._replace(won=won, lost=lost, played=self.played + 1, answered="")

    def sent_by(self, player: Player, answering: str = "") -> "Duel":
        """As the rival will see it. `answering` is the rival's own code, in a reply."""
        return Duel(
            self.id, player.name, player.animal, self.lost, self.won, self.played, answering
        )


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

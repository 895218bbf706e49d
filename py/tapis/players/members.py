"""Adds, changes and chooses players. Each change reads the roster again: other tabs write too."""

from collections import Counter

from tapis.decks.deck import tidy
from tapis.player import ANIMALS, LONGEST_NAME, Player
from tapis.players.erasing import FULL
from tapis.players.roster import MOST_PLAYERS, Roster, roster_slot
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.visit import Visit

NO_NAME = Text("Écrivez d'abord un prénom.", "Write a name first.")
TOO_LONG = Text(
    "Un prénom compte au plus {n} caractères.", "A name has at most {n} characters."
).filled(n=LONGEST_NAME)
NOT_KEPT = Text(
    "Ce navigateur ne peut pas garder un joueur de plus.",
    "This browser cannot keep another player.",
)


class Members:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._slot = visit, roster_slot(visit.device)

    @property
    def roster(self) -> Roster:
        return self._slot.load() or Roster()

    def with_ids(self) -> Roster:
        """Someone alone gets an id when they first need one."""
        roster = self.roster
        if not roster.players[0].id:
            self._slot.save(Roster((Player(self._visit.new_seed()),)))
        return self.roster

    def add(self, name: str) -> Player:
        name, roster = _tidied(name), self.with_ids()
        if not name:
            raise Refusal(NO_NAME)
        if len(roster.players) == MOST_PLAYERS:
            raise Refusal(FULL)
        taken = Counter(player.animal for player in roster.players)
        animal = min(range(1, ANIMALS + 1), key=taken.__getitem__)
        player = Player(self._visit.new_seed(), name, animal, is_first=False)
        if not self._slot.save(roster._replace(players=(*roster.players, player))):
            self._slot.save(roster)
            raise Refusal(NOT_KEPT)
        return player

    def change(self, player: Player, name: str, animal: int) -> Player:
        name, roster = _tidied(name), self.with_ids()
        old = roster.find(player.id) or player
        new = old._replace(name=name or old.name, animal=animal)
        players = tuple(new if other == old else other for other in roster.players)
        self._slot.save(roster._replace(players=players))
        self._visit.device.note_change(f"players/{new.id}")
        return new

    def choose(self, player: Player) -> None:
        if player.id:
            self._slot.save(self.roster._replace(current=player.id))


def _tidied(name: str) -> str:
    name = tidy(name.encode(errors="replace").decode())
    if len(name) > LONGEST_NAME:
        raise Refusal(TOO_LONG)
    return name

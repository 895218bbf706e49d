"""Adds, changes and chooses players. Each change reads the roster again: other tabs write too."""

from collections import Counter

from tapis.names import tidy_name
from tapis.player import ANIMALS, LONGEST_NAME, Player
from tapis.refusal import Refusal
from tapis.roster import MOST_PLAYERS, Roster, roster_slot, with_ids
from tapis.texts import Text
from tapis.visit import Visit

NO_NAME = Text("Écrivez d'abord un prénom.", "Write a name first.")
TOO_LONG = Text(
    "Un prénom compte au plus {n} caractères.", "A name has at most {n} characters."
).filled(n=LONGEST_NAME)
FULL = Text(
    "Cet appareil a déjà {n} joueurs, et c'est la limite. Retirez-en un d'abord.",
    "This device already has {n} players, which is the limit. Remove one first.",
).filled(n=MOST_PLAYERS)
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
        return with_ids(self._slot, self._visit.new_seed)

    def add(self, name: str, even_unsaved: bool = False) -> Player:
        """An unsaved player lasts as long as the page, which is enough to hand work in."""
        name, roster = _tidied(name), self.with_ids()
        if not name:
            raise Refusal(NO_NAME)
        if len(roster.players) == MOST_PLAYERS:
            raise Refusal(FULL)
        taken = Counter(player.animal for player in roster.players)
        animal = min(range(1, ANIMALS + 1), key=taken.__getitem__)
        player = Player(self._visit.new_seed(), name, animal, is_first=False)
        if (
            not self._slot.save(roster._replace(players=(*roster.players, player)))
            and not even_unsaved
        ):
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
    name = tidy_name(name, LONGEST_NAME + 2)
    if len(name) > LONGEST_NAME:
        raise Refusal(TOO_LONG)
    return name

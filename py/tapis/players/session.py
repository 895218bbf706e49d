"""The players' page without the browser: who plays, and what a press or a backup does."""

from collections.abc import Callable

from tapis.lessons.entries import Entry, lessons_of
from tapis.memory.collection import Collection, collection_slot
from tapis.memory.records import Records, records_slot
from tapis.names import alphabetical, words_of
from tapis.player import Player, PlayerStorage
from tapis.players.earlier_erasings import take_in_erasings
from tapis.players.members import Members
from tapis.removed import Removal, Removed
from tapis.sessions import BaseSession
from tapis.visit import Visit

FEW = 12  # Players, beyond which the list has a search.


class PlayersSession(BaseSession):
    def __init__(self, visit: Visit, seat: Callable[[Player], None]) -> None:
        """`seat` gives this tab, and so `visit.storage`, to a player."""
        super().__init__()
        self.visit, self._seat = visit, seat
        self.members, self.removed = Members(visit), Removed(visit)
        take_in_erasings(visit)
        self.removed.sweep()

    @property
    def player(self) -> Player:
        roster = self.members.roster
        return roster.find(self.visit.player.id) or roster.playing

    @property
    def is_crowded(self) -> bool:
        return len(self.members.roster.players) > FEW

    def found(self, typed: str) -> list[Player]:
        """The browser's first player, then the others: by name, once there are many."""
        players = self.members.roster.players
        if not self.is_crowded:
            return [*players]
        wanted = words_of(typed)
        found = (p for p in players if all(w in " ".join(words_of(p.label)) for w in wanted))
        return sorted(found, key=lambda player: (not player.is_first, alphabetical(player.name)))

    @property
    def records(self) -> Records:
        return records_slot(self._own).load() or Records()

    @property
    def collection(self) -> Collection:
        return collection_slot(self._own).load() or Collection({})

    @property
    def lessons(self) -> list[Entry]:
        return lessons_of(self._own)

    def catch_up(self) -> None:
        self._seat(self.player)

    def choose(self, player: Player) -> None:
        self.members.choose(player)
        self._seat(player)
        self.refresh()

    def add(self, name: str) -> None:
        self.choose(self.members.add(name))

    def change(self, name: str, animal: int) -> None:
        self._seat(self.members.change(self.player, name, animal))
        self.refresh()

    def erase(self) -> None:
        self.removed.erase_player(self.player)
        self.follow_other_tabs()

    def remove(self) -> None:
        """The last player can only be erased."""
        if len(self.members.roster.players) > 1:
            self.removed.erase_player(self.player, removes=True)
            self.choose(self.members.roster.players[0])

    @property
    def last_erasing(self) -> tuple[str, Removal] | None:
        """The id and the removal that « Annuler » is for: the latest, if it is a player's."""
        return next((each for each in [*self.removed.latest.items()][:1] if each[1].player), None)

    @property
    def _own(self) -> PlayerStorage:
        return PlayerStorage(self.visit.device, self.player)

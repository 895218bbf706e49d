"""Who is doing this work: the answer to that question, and the one name that signs a hand-in."""

from collections.abc import Callable

from tapis.names import same_name, tidy_name
from tapis.player import Player, PlayerStorage
from tapis.players.members import NO_NAME, Members
from tapis.refusal import Refusal
from tapis.slots import Storage
from tapis.texts import Text
from tapis.visit import Visit

HasWork = Callable[[Storage], bool]

TAKEN = Text(
    "Il y a déjà un joueur nommé {name} ici. Il faut compléter ce nom : une initiale, une classe…",
    "There is already a player called {name} here. Add to that name: an initial, a class…",
)


def player_called(
    visit: Visit, name: str, even_unsaved: bool = False, has_work: HasWork = lambda _: False
) -> Player:
    """The player of that name, or a new one. Nobody is given what an unnamed player has done.

    A backup may have brought a second of that name: the one who has this work is meant.
    """
    members = Members(visit)
    if known := _bearers(members, name):
        return max(known, key=lambda player: has_work(PlayerStorage(visit.device, player)))
    first = members.roster.players[0]
    if first.name or set(PlayerStorage(visit.device, first).stored_keys()) - {"language"}:
        return members.add(name, even_unsaved)
    return members.change(first, name, first.animal)


def renamed(visit: Visit, name: str) -> Player:
    """The one who is playing, who signs for the first time or corrects their name."""
    members = Members(visit)
    known, player = _bearers(members, name), visit.player
    if known and all(each.id != player.id for each in known):
        raise Refusal(TAKEN.filled(name=known[0].name))
    return members.change(player, name, player.animal)


def _bearers(members: Members, name: str) -> list[Player]:
    if not (name := tidy_name(name)):
        raise Refusal(NO_NAME)
    return [player for player in members.roster.players if same_name(player.name, name)]

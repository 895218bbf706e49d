"""What is said of a duel by link: who sent it, and the true verdict."""

from functools import lru_cache

from tapis.memory.game import Game
from tapis.memory.rivalry import Rivalry, rivalry_of
from tapis.memory.session import MemorySession
from tapis.saves import Damaged
from tapis.texts import Text
from tapis.web import messages

DAMAGED = Text(
    "Ce défi est abîmé ou incomplet : voici la donne seule.",
    "This challenge is damaged or cut off: here is the plain deal.",
)
CHALLENGES = Text(
    "{name} vous défie : {n:coup|coups} à battre.", "{name} challenges you: {n:move|moves} to beat."
)
CHALLENGED = Text(
    "On vous défie : {n:coup|coups} à battre.", "You are challenged: {n:move|moves} to beat."
)
FIRST_TO_PLAY = Text("Jouez cette donne, puis envoyez-la.", "Play this deal, then send it.")
WON = Text(
    "Défi gagné : {mine:coup|coups} contre {theirs} !", "You win: {mine:move|moves} to {theirs}!"
)
LOST = Text(
    "Défi perdu : {mine:coup|coups} contre {theirs}.", "You lose: {mine:move|moves} to {theirs}."
)
TIED = Text("Égalité : {mine:coup|coups} contre {theirs}.", "A tie: {mine:move|moves} to {theirs}.")
VOID = Text(
    "Pas de point : {mine:coup|coups} contre {theirs}.", "No point: {mine:move|moves} to {theirs}."
)
I_SAW = Text("Vous aviez vu les cartes.", "You had seen the cards.")
THEY_SAW = Text("{name} avait vu les cartes.", "{name} had seen the cards.")
TITLES = {
    WON: Text("Bravo !", "Well done!"),
    LOST: Text("{name} gagne", "{name} wins"),
    TIED: Text("Égalité !", "A draw!"),
    VOID: Text("Cartes déjà vues", "Cards already seen"),
}
OUTCOMES = {WON: "win", LOST: "loss", TIED: "tie", VOID: "tie"}


@lru_cache(maxsize=1)
def _rivalry(game: Game, challenge: str, duel: str) -> Rivalry | None:
    try:
        return rivalry_of(game, challenge, duel)
    except Damaged:
        messages.notify(DAMAGED)
        return None


def rivalry(session: MemorySession) -> Rivalry | None:
    return _rivalry(session.game, session.entry.challenge, session.entry.duel)


def opening(duel: Rivalry) -> str:
    if not duel.rival:
        return FIRST_TO_PLAY()
    line = CHALLENGES if duel.duel.name else CHALLENGED
    return line(name=duel.duel.name, n=duel.rival.rules.moves)


def title(duel: Rivalry) -> str:
    return TITLES[_verdict(duel)](name=duel.duel.rival)


def outcome(duel: Rivalry) -> str:
    return OUTCOMES[_verdict(duel)]


def result(duel: Rivalry) -> str:
    assert duel.rival
    return _verdict(duel)(mine=duel.game.rules.moves, theirs=duel.rival.rules.moves)


def who_saw(duel: Rivalry) -> str:
    saw = [(I_SAW, duel.game), (THEY_SAW, duel.rival)]
    return " ".join(line(name=duel.duel.rival) for line, game in saw if game and game.helped)


def _verdict(duel: Rivalry) -> Text:
    if not duel.lead:
        return TIED
    if duel.standing.won > duel.duel.won:
        return WON
    return LOST if duel.standing.lost > duel.duel.lost else VOID

"""What is said of a duel by link, at either game."""

from typing import Any

from tapis.duels import Duel, Rivalry
from tapis.texts import Text

DAMAGED = Text(
    "Ce défi est abîmé ou incomplet : voici ses cartes seules.",
    "This challenge is damaged or cut off: here are its cards alone.",
)
OWN_LINK = Text(
    "Ce lien est le vôtre : c'est à votre adversaire de l'ouvrir.",
    "This is your own link: it is for your rival to open.",
)
OUTCOMES = {1: "win", 0: "tie", -1: "loss"}  # By the point that a deal gives.
_RIVAL = Text("Votre adversaire", "Your rival")
_CHALLENGES = Text(
    "{name} vous défie : {score} à battre.", "{name} challenges you: {score} to beat."
)
DRAW, WINS = Text("Égalité !", "A draw!"), Text("{name} gagne !", "{name} wins!")
_VERDICTS = {1: Text("Défi gagné !", "You win!"), 0: DRAW, -1: WINS}
_VOID = Text("Pas de point : cartes déjà vues.", "No point: cards already seen.")
_I_SAW = Text("Vous aviez vu les cartes.", "You had seen the cards.")
_THEY_SAW = Text("{name} avait vu les cartes.", "{name} had seen the cards.")
_YOU_LEAD = Text("Vous menez {won} à {lost}.", "You lead {won} to {lost}.")
_LEADS = Text("{name} mène {lost} à {won}.", "{name} leads {lost} to {won}.")
_LEVEL = Text("Le score est de {won} partout.", "The score is {won} all.")
_CHALLENGE = Text("Lancer un défi", "Challenge a friend")
_SEND = Text("Envoyer le défi", "Send the challenge")
_REPLY = Text("Répondre au défi", "Reply to the challenge")


def rival(duel: Duel) -> str:
    return duel.name or _RIVAL()


def challenge(duel: Duel, score: Text) -> Text:
    return _CHALLENGES.filled(name=duel.name or _RIVAL, score=score)


def verdict(rivalry: Rivalry[Any]) -> str:
    text = _VERDICTS[rivalry.point] if rivalry.point == rivalry.lead else _VOID
    return text(name=rival(rivalry.duel))


def who_saw(rivalry: Rivalry[Any]) -> str:
    sides = (_I_SAW, rivalry.mine), (_THEY_SAW, rivalry.rival)
    return " ".join(text(name=rival(rivalry.duel)) for text, side in sides if side and side.helped)


def score(duel: Duel) -> str:
    text = _YOU_LEAD if duel.won > duel.lost else _LEADS if duel.won < duel.lost else _LEVEL
    return text(name=rival(duel), won=duel.won, lost=duel.lost)


def button(rivalry: Rivalry[Any] | None) -> str:
    """The label of the one that makes the link."""
    return (_CHALLENGE if not rivalry else _REPLY if rivalry.rival else _SEND)()

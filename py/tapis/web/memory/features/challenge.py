"""A friend's challenge: the moves to beat, then who did better, pair by pair."""

from functools import lru_cache

from tapis.memory.challenge import duels, read_challenge
from tapis.memory.decks.lettering import with_soft_hyphens
from tapis.memory.game import Game
from tapis.memory.session import Session
from tapis.saves import Damaged
from tapis.texts import Text
from tapis.web import messages
from tapis.web.cards import faces
from tapis.web.view import view

DAMAGED = Text(
    "Ce défi est abîmé ou incomplet : voici la donne seule.",
    "This challenge is damaged or cut off: here is the plain deal.",
)
WON = Text(
    "Défi gagné : {mine:coup|coups} contre {theirs} !", "You win: {mine:move|moves} to {theirs}!"
)
LOST = Text(
    "Défi perdu : {mine:coup|coups} contre {theirs}.", "You lose: {mine:move|moves} to {theirs}."
)
TIED = Text("Égalité : {mine:coup|coups} contre {theirs}.", "A tie: {mine:move|moves} to {theirs}.")
HELPED = Text("Votre adversaire avait vu les cartes.", "Your rival had seen the cards.")


def mount(session: Session) -> None:
    session.watchers.append(lambda: _draw(session.game, session.entry.challenge))
    session.refresh()


@lru_cache(maxsize=1)
def _rival(game: Game, challenge: str) -> Game | None:
    try:
        return read_challenge(challenge, game) if challenge else None
    except Damaged:
        messages.notify(DAMAGED)
        return None


def _draw(game: Game, challenge: str) -> None:
    rival = _rival(game, challenge)
    view("#to-beat").mark("hidden", not rival)
    view("#ending").mark("data-duel", bool(rival))
    if rival:
        view("#to-beat dd").write(rival.rules.moves)
    if rival and game.rules.is_over():
        mine, theirs = game.rules.moves, rival.rules.moves
        line = WON if mine < theirs else LOST if mine > theirs else TIED
        view("#duel h3").write(line(mine=mine, theirs=theirs))
        view("#duel-helped").write(HELPED() if rival.helped else "")
        items = view("#duel ol").fill("duel-pair", game.pairs)
        for item, (motif, mine, theirs) in zip(items, duels(game, rival), strict=True):
            face = faces.loaded[game].motifs[motif]
            is_text = face.picture.startswith(faces.TEXT_CARD)  # Too small to read on its card.
            faces.show(item.part("img"), face.picture)
            item.part("img").mark("alt", face.name())
            item.part("img").mark("hidden", is_text)
            item.part("span").write(with_soft_hyphens(face.name()) if is_text else "")
            item.part("b").write(f"{mine}–{theirs}")
            item.mark("data-better", "me" if mine < theirs else mine > theirs and "rival")

"""A note for each card, and a tune for each result."""

from tapis.blackjack.moves import Outcome
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import Session
from tapis.web import sounds

TUNES = {Outcome.WIN: sounds.FANFARE, Outcome.TIE: sounds.CARD * 2, Outcome.LOSS: sounds.FALLING}


def mount(session: Session) -> None:
    heard = session.scene

    def follow() -> None:
        nonlocal heard
        scene, before, heard = session.scene, heard, session.scene
        if session.options.sounds and scene is not before and scene.round:
            outcome = scene.round.outcome if scene.phase is Phase.OVER else None
            sounds.play(TUNES[outcome] if outcome else sounds.CARD)

    session.watchers.append(follow)

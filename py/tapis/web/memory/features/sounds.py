"""A card for each card that is turned, and a tune for a pair."""

from tapis.memory.rules import Result
from tapis.memory.session import MemorySession
from tapis.web import sounds

AFTER_THE_CARD_S = 0.12


def mount(session: MemorySession) -> None:
    def follow() -> None:
        if not session.setup.options.sounds or session.play.news in (None, Result.NOTHING):
            return
        sounds.card()
        if session.play.news is Result.PAIR:
            tune = sounds.FANFARE if session.game.all_found else sounds.RISING
            sounds.play(tune, AFTER_THE_CARD_S)

    session.watchers.append(follow)

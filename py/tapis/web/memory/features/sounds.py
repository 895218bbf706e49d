"""A card for each card that is turned, and a tune for a pair."""

from tapis.memory.rules import Result
from tapis.memory.session import MemorySession
from tapis.web import sounds

AFTER_THE_CARD_S = 0.12


def mount(session: MemorySession) -> None:
    def follow() -> None:
        if not session.options.sounds or session.news in (None, Result.NOTHING):
            return
        sounds.card()
        if session.news is Result.PAIR:
            sounds.play(sounds.FANFARE if session.all_found else sounds.RISING, AFTER_THE_CARD_S)

    session.watchers.append(follow)

"""A tune for each card that is turned."""

from tapis.memory.rules import Result
from tapis.memory.session import Session
from tapis.web import sounds

TUNES = {Result.FIRST: sounds.CARD, Result.PAIR: sounds.RISING, Result.MISS: sounds.FALLING}


def mount(session: Session) -> None:
    def follow() -> None:
        if session.options.sounds and session.news in TUNES:
            sounds.play(sounds.FANFARE if session.all_found else TUNES[session.news])

    session.watchers.append(follow)

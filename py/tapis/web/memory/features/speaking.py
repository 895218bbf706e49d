"""Says each card of a deck as it is turned."""

from tapis.memory.session import Session
from tapis.web.decks import speech


def mount(session: Session) -> None:
    def speak() -> None:
        if session.news and session.game.deck and session.game.rules.cartes_retournees:
            speech.say_card(session.game, session.game.turned[-1])

    session.watchers.append(speak)

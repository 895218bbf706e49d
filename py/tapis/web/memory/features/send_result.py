"""« Envoyer mon résultat », at the end of a game with a deck."""

from tapis.lessons.codes import result_of_game
from tapis.lessons.words import Words
from tapis.memory.session import MemorySession
from tapis.web.events import on_action
from tapis.web.people.send_result import Sender


def mount(session: MemorySession) -> None:
    async def send() -> None:
        if session.game.deck and session.game.all_found:
            await sender.offer(
                result_of_game(session.game, Words(session.deck or session.game.deck))
            )

    sender = Sender()
    on_action("send-result", send)

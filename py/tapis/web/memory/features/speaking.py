"""Says each card of a deck as it is turned, and to a child the name of each pair found."""

from tapis.memory.rules import Result
from tapis.memory.session import MemorySession
from tapis.texts import Text
from tapis.web import speech
from tapis.web.cards import faces
from tapis.web.decks.speech import say_card
from tapis.web.events import run


def mount(session: MemorySession) -> None:
    def speak() -> None:
        game, news, setup = session.game, session.play.news, session.setup
        if news and game.deck and game.rules.cartes_retournees:
            say_card(game, game.turned[-1])
        elif news is Result.PAIR and setup.for_child and setup.options.sounds:
            motif = faces.loaded[game].motifs[game.rules.motifs_cartes[game.turned[-1]]]
            run(lambda: _say(motif.name()))

    session.watchers.append(speak)


async def _say(name: str) -> None:
    if speech.has_voice(Text.language) or await speech.find_voice(Text.language):
        speech.say(name, Text.language)

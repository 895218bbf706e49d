"""The lesson's page: find the deck, then open the lesson or the class's results."""

from pyscript import window

from tapis.links import Link
from tapis.memory.deck import Deck
from tapis.memory.decks.link import PREFIX, read_fragment
from tapis.memory.lesson.session import Session
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import messages, shell
from tapis.web.features import load_feature
from tapis.web.lesson.table import binding
from tapis.web.view import view

NOT_HERE = Text(
    "Ce paquet n'est pas dans ce navigateur, ou il a moins de deux paires. Demandez son lien ou "
    "son fichier.",
    "That deck is not in this browser, or has fewer than two pairs. Ask for its link or its file.",
)


class Lesson(shell.Page):
    reads_fragment = True

    async def open(self, link: Link) -> None:
        deck = None
        try:
            deck = await _find_deck(link.read("deck", str), window.location.hash)
        except Refusal as refusal:
            messages.notify(refusal.reason)
        if link.switch("results") or window.location.hash.startswith("#result"):
            results = await load_feature("tapis.web.lesson.features.results", None)
            shell.attach(results.Results(deck))
        elif deck:
            session = Session(shell.visit(), deck)
            shell.attach(session)
            await binding.bind(session)
        else:
            view("main").mark("data-screen", "none")


async def _find_deck(key: str | None, fragment: str) -> Deck | None:
    if fragment.startswith(PREFIX):
        return read_fragment(fragment)
    if key is None:
        return None
    library = await load_feature("tapis.web.decks.open_deck", None)
    deck: Deck | None = await library.playable_deck(key)
    if deck is None:
        raise Refusal(NOT_HERE)
    return deck

"""Memory in the page: make the session, bind the table, name the features."""

from pyscript import window

from tapis.decks.deck import Deck
from tapis.links import Link
from tapis.memory.request import read_request
from tapis.memory.session import MemorySession
from tapis.web import addresses, dialogs, shell
from tapis.web.cards import faces
from tapis.web.events import perform, run
from tapis.web.features import load_feature, offer_feature
from tapis.web.memory.views import binding


class Memory(shell.Page):
    reads_fragment = True

    async def open(self, link: Link) -> None:
        session = MemorySession(shell.visit(), faces.load, _find_deck, dialogs.has_open_dialog)
        request = read_request(link)
        if window.location.hash.startswith("#deck"):
            links = await load_feature("tapis.web.decks.links", session)
            request = links.with_deck(request, window.location.hash)
        await session.open(request)
        shell.attach(session)
        binding.bind(session)
        offer_feature("tapis.web.memory.features.settings", session, "settings")
        offer_feature("tapis.web.memory.features.share", session, "share", "challenge")
        offer_feature("tapis.web.memory.features.send_result", session, "send-result")
        offer_feature("tapis.web.memory.features.hood", session, "hood")
        offer_feature("tapis.web.memory.features.editor", session, "decks")
        offer_feature("tapis.web.memory.features.seats", session, "seats")
        session.watchers.append(lambda: run(lambda: _mount_wanted(session)))
        await _mount_wanted(session)
        if link.switch("hood"):
            perform("hood")
        if seats := link.choice("seats", {"choose": "choose", "chosen": "chosen"}):
            addresses.set_parameter("seats", None)
            if seats == "chosen":
                await session.seat_chosen()
            else:
                await load_feature("tapis.web.memory.features.seats", session)
                perform("seats")
        if link.switch("decks"):
            addresses.set_parameter("decks", None)
            perform("decks")


async def _mount_wanted(session: MemorySession) -> None:
    if session.setup.options.sounds:
        await load_feature("tapis.web.memory.features.sounds", session)
    if session.play.entry.is_duel:
        await load_feature("tapis.web.memory.features.challenge", session)
    if session.game.deck or session.setup.for_child:
        await load_feature("tapis.web.memory.features.speaking", session)


async def _find_deck(key: str) -> Deck | None:
    library = await load_feature("tapis.web.decks.open_deck", None)
    deck: Deck | None = await library.playable_deck(key)
    return deck

"""The link to the deal on the table, alone or as a challenge."""

from tapis.memory.request import Request
from tapis.memory.sending import send
from tapis.memory.session import MemorySession
from tapis.texts import Text
from tapis.web import addresses, shell
from tapis.web.decks import links
from tapis.web.dom import clone, find
from tapis.web.events import on_action, run
from tapis.web.features import load_feature
from tapis.web.memory.views.duel import rivalry
from tapis.web.view import View

SAME_CARDS = Text(
    "Qui ouvre ce lien joue avec les mêmes cartes.",
    "Whoever opens this link plays with the same cards.",
)
TO_BEAT = Text(
    "Qui ouvre ce lien joue la même donne, avec vos {n:coup|coups} à battre.",
    "Whoever opens this link plays the same deal, with your {n:move|moves} to beat.",
)
REPLY = Text(
    "Votre adversaire y verra le résultat et le score, puis pourra jouer la donne suivante.",
    "Your rival will see the result and the score, and can then play the next deal.",
)


def mount(session: MemorySession) -> None:
    async def share() -> None:
        game = session.game
        await share_request(Request(game.seed, game.settings, await session.latest_deck()))

    async def challenge() -> None:
        is_reply = (duel := rivalry(session)) and duel.rival
        gives = REPLY if is_reply else TO_BEAT.filled(n=session.game.rules.moves)
        await share_request(send(session), gives)

    on_action("share", share)
    on_action("challenge", challenge)


async def share_request(request: Request, gives: Text = SAME_CARDS) -> None:
    fragment = links.fragment_of(request.deck) if request.deck else ""
    language = f"&lang={Text.language}" if request.duel else ""
    url = addresses.address(request._replace(fragment="").address + language + fragment)
    run(lambda: shell.share(url))  # It empties the dialog, and copies the link.
    line = View(clone("share-says"))
    line.write(gives())
    find("#share-extra").append(line.element)
    if request.deck:
        panel = await load_feature("tapis.web.decks.share_panel", None)
        await panel.add_code(url)

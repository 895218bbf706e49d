"""The link to the deal on the table, alone or as a challenge."""

from tapis.duels import Duel
from tapis.memory.game import deal
from tapis.memory.request import LONGEST_CHALLENGE, Request
from tapis.memory.rivalry import Rivalry
from tapis.memory.session import MemorySession
from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.web import addresses, shell
from tapis.web.decks import links
from tapis.web.dom import clone, find
from tapis.web.events import on_action, run
from tapis.web.features import load_feature
from tapis.web.memory.views import duel_words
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
NO_CHALLENGE = Text(
    "Cette partie ne tient pas dans un défi : elle est trop longue, ou son paquet a changé.",
    "This game does not fit in a challenge: it is too long, or its deck has changed.",
)


def mount(session: MemorySession) -> None:
    async def share() -> None:
        await share_request(await session.deal_on_table())

    async def challenge() -> None:
        game, new = session.game, Rivalry(session.game, Duel(session.visit.new_seed()[:8]))
        rivalry = duel_words.rivalry(session) or new
        code, duel = rivalry.to_send(session.visit.player)
        if (
            deal(game.seed, game.settings, session.deck).deck != game.deck
            or len(code) > LONGEST_CHALLENGE
        ):
            raise Refusal(NO_CHALLENGE)
        request = Request(game.seed, game.settings, session.deck, challenge=code, duel=duel)
        gives = REPLY if rivalry.rival else TO_BEAT.filled(n=game.rules.moves)
        await share_request(request, gives)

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

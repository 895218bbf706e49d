"""The link to the deal on the table, alone or as a challenge."""

from tapis.memory.challenge import write_challenge
from tapis.memory.game import deal
from tapis.memory.request import LONGEST_CHALLENGE, Request
from tapis.memory.session import Session
from tapis.texts import Text
from tapis.web import shell
from tapis.web.events import Refusal, on_action
from tapis.web.features import load_feature
from tapis.web.memory.features.decks import links

NO_CHALLENGE = Text(
    "Cette partie ne tient pas dans un défi : elle est trop longue, ou son paquet a changé.",
    "This game does not fit in a challenge: it is too long, or its deck has changed.",
)


def mount(session: Session) -> None:
    async def share() -> None:
        await share_request(await session.deal_on_table())

    async def challenge() -> None:
        game, code = session.game, write_challenge(session.game)
        if (
            deal(game.seed, game.settings, session.deck).deck != game.deck
            or len(code) > LONGEST_CHALLENGE
        ):
            raise Refusal(NO_CHALLENGE)
        await share_request(Request(game.seed, game.settings, session.deck, challenge=code))

    on_action("share", share)
    on_action("challenge", challenge)


async def share_request(request: Request) -> None:
    fragment = links.fragment_of(request.deck) if request.deck else ""
    url = shell.address(request._replace(fragment=fragment).address)
    await shell.share(url)
    if request.deck:
        panel = await load_feature("tapis.web.memory.features.decks.share_panel", None)
        await panel.add_code(url)

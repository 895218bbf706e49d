"""The link to the deal on the table."""

from tapis.memory.request import Request
from tapis.memory.session import Session
from tapis.web import shell
from tapis.web.events import on_action
from tapis.web.memory.features.decks import links


def mount(session: Session) -> None:
    async def share() -> None:
        game, deck = session.game, await session.latest_deck()
        fragment = links.fragment_of(deck) if deck else ""
        await shell.share(shell.address(Request(game.seed, game.settings, deck, fragment).address))

    on_action("share", share)

"""The parts of the page that are downloaded when they are first used."""

import asyncio
from typing import TYPE_CHECKING

from tapis.web.events import on_action
from tapis.web.features import fetch_feature

if TYPE_CHECKING:
    from tapis.web.blackjack.casino import Casino
    from tapis.web.blackjack.page import BlackjackPage


def bind(page: "BlackjackPage") -> None:
    on_action("coach", lambda: _toggle_coach(page))
    on_action("hood", lambda: _toggle_hood(page))
    on_action("settings", lambda: _open_settings(page))
    on_action("strategy", lambda: _open_strategy(page))
    on_action("statistics", lambda: _open_statistics(page))
    on_action("drill", lambda: drill(page))


async def open_casino(page: "BlackjackPage") -> "Casino":
    await fetch_feature("tapis.web.blackjack.casino")
    from tapis.web.blackjack import casino

    return casino.Casino(page.draw)


async def start_coach(page: "BlackjackPage", on: bool) -> None:
    await fetch_feature("tapis.web.blackjack.coach")
    from tapis.web.blackjack import coach

    await asyncio.sleep(0)  # Importing and drawing are two short tasks, not one long one.
    coach.attach(page)
    page.options = page.options._replace(coach=on)
    page.draw()


async def drill(page: "BlackjackPage") -> None:
    await fetch_feature("tapis.web.blackjack.drill")
    from tapis.web.blackjack import drill

    await start_coach(page, page.options.coach)
    await drill.next_round(page)


async def _toggle_coach(page: "BlackjackPage") -> None:
    await start_coach(page, on=not page.options.coach)
    page.choose(coach=page.options.coach)
    page.show_address()


async def _open_settings(page: "BlackjackPage") -> None:
    await fetch_feature("tapis.web.blackjack.settings")
    from tapis.web.blackjack import settings

    settings.open_settings(page)


async def _open_strategy(page: "BlackjackPage") -> None:
    await fetch_feature("tapis.web.blackjack.strategy")
    from tapis.web.blackjack import strategy

    await strategy.open_strategy(page)


async def _open_statistics(page: "BlackjackPage") -> None:
    await fetch_feature("tapis.web.blackjack.statistics")
    from tapis.web.blackjack import statistics

    await statistics.open_statistics(page)


async def _toggle_hood(page: "BlackjackPage") -> None:
    await fetch_feature("tapis.web.blackjack.hood")
    from tapis.web.blackjack import hood

    await hood.hood_of(page).toggle()

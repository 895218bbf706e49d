"""Blackjack in the page: make the session, bind the table, name the features."""

from contextlib import suppress

from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.links import Link
from tapis.web import shell
from tapis.web.blackjack.views import binding
from tapis.web.events import on_action, perform, run
from tapis.web.features import Unavailable, load_feature, offer_feature


class Blackjack(shell.Page):
    async def open(self, link: Link) -> None:
        if "shoe" in link.values:
            shoe = await load_feature("tapis.web.blackjack.features.shoe", None)
            session = shoe.ShoeSession(shell.visit(), link)
        elif "players" in link.values:
            match = await load_feature("tapis.web.blackjack.features.match", None)
            session = match.MatchSession(shell.visit(), link)
        else:
            session = BlackjackSession(shell.visit(), link)
        shell.attach(session)
        await binding.bind(session)
        offer_feature("tapis.web.blackjack.features.settings", session, "settings")
        offer_feature("tapis.web.blackjack.features.help", session, "help")
        offer_feature("tapis.web.blackjack.features.hood", session, "hood")
        offer_feature("tapis.web.blackjack.features.coach", session, "coach")
        offer_feature("tapis.web.blackjack.features.strategy", session, "strategy")
        offer_feature("tapis.web.blackjack.features.statistics", session, "statistics")
        offer_feature("tapis.web.blackjack.features.drill", session, "drill")
        offer_feature("tapis.web.blackjack.features.doors", session, "doors")
        offer_feature("tapis.web.blackjack.features.seats", session, "seats")
        on_action("again", lambda: _again(session))
        session.watchers.append(lambda: run(lambda: _follow(session)))
        if session.practice_kind == "shoe":
            await load_feature("tapis.web.blackjack.features.shoe", session)
        if session.seats:
            await load_feature("tapis.web.blackjack.features.match", session)
        if session.is_drilling:
            await load_feature("tapis.web.blackjack.features.drill", session)
        if session.options.coach:
            await load_feature("tapis.web.blackjack.features.coach", session)
        run(lambda: _follow(session))
        if link.switch("hood"):
            perform("hood")


def _again(session: BlackjackSession) -> None:
    if session.is_drilling and session.scene.phase is Phase.OVER:
        perform("drill")
    else:
        session.again()


async def _follow(session: BlackjackSession) -> None:
    if session.options.coach:
        await load_feature("tapis.web.blackjack.features.coach", session)
    if session.options.sounds:
        await load_feature("tapis.web.blackjack.features.sounds", session)
    if session.scene.phase is Phase.OVER and not session.practice:
        with suppress(Unavailable):  # Whatever needs the round will judge it instead.
            judge = await load_feature("tapis.web.blackjack.features.judge", session)
            await judge.judge(session.stored)

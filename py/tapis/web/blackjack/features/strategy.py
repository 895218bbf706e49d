"""The strategy chart, opened from the table, with the hand in play marked."""

from tapis.blackjack.odds.advice import Position, position_in
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.web.chart.dialog import make_chart_dialog
from tapis.web.events import on_action


async def mount(session: BlackjackSession) -> None:
    dialog = await make_chart_dialog(session.visit.storage, session.watchers)
    on_action("strategy", lambda: dialog.show(session.table.rules, _in_play(session)))


def _in_play(session: BlackjackSession) -> Position | None:
    round, playing = session.scene.round, session.scene.phase is Phase.PLAYER
    return position_in(round, session.table.unseen_at_deal) if round and playing else None

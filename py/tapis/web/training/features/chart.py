"""The strategy chart, opened from the training."""

from tapis.blackjack.training.session import TrainingSession
from tapis.web.chart.dialog import make_chart_dialog
from tapis.web.events import on_action


async def mount(session: TrainingSession) -> None:
    dialog = await make_chart_dialog(session.visit.storage, session.watchers)
    on_action("strategy", lambda: dialog.show(session.rules))

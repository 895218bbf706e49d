"""The table's « Exercices » in the page."""

from functools import partial

from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.training.table_drill import TableDrill
from tapis.web import dialogs
from tapis.web.blackjack.views import controls
from tapis.web.events import on_action, run
from tapis.web.features import load_feature
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

_dealer = SlicedWork()


async def mount(session: BlackjackSession) -> None:
    await load_feature("tapis.web.blackjack.features.coach", session)
    drill = TableDrill(session)
    on_action("drill", partial(_deal, session, drill))
    session.watchers.append(partial(_mark, drill))
    _mark(drill)


def _mark(drill: TableDrill) -> None:
    if work := drill.follow():
        run(lambda: SlicedWork().do(work))  # The next round must not drop it.


async def _deal(session: BlackjackSession, drill: TableDrill) -> None:
    dialogs.close_dialogs()
    view("#busy").mark("hidden", session.is_drilling)
    try:
        await _dealer.do(drill.deal())
    finally:
        view("#busy").mark("hidden", True)
    controls.focus_next(session.scene)

"""The drill in the page: judge the round just played, then deal the next."""

from tapis.blackjack.drill import Drill
from tapis.blackjack.odds.verdict import judge
from tapis.blackjack.review import Review, before_move, situation_of
from tapis.blackjack.rules import Rules
from tapis.blackjack.session import Session
from tapis.blackjack.stored import Stored
from tapis.blackjack.training.coaching import own_decisions
from tapis.chance import Chance
from tapis.web.blackjack.features.judge import keep_judgements
from tapis.web.blackjack.table import controls
from tapis.web.events import on_action
from tapis.web.features import load_feature
from tapis.web.shell import close_dialogs
from tapis.web.sliced_work import SlicedWork
from tapis.web.view import view

_drills: dict[Rules | None, Drill] = {}
_worker = SlicedWork()


async def mount(session: Session) -> None:
    await load_feature("tapis.web.blackjack.features.coach", session)
    on_action("drill", lambda: _next_round(session))


async def _next_round(session: Session) -> None:
    close_dialogs()
    stored, round, drilling = session.stored, session.scene.round, session.is_drilling
    decisions = own_decisions(session) if drilling else {}
    if not (drilling and stored.rules in _drills):
        _drills[stored.rules] = await _new_drill(stored)
    drill = _drills[stored.rules]
    for place, (position, move) in decisions.items():
        assert round
        verdict = await _worker.do(judge(position, move))
        drill.mark(situation_of(position), not verdict.cost, before_move(round, place))
    if session.stored is stored:  # The player has not gone to another table meanwhile.
        table = stored.new_table()
        drill.deal(table, Chance(session.visit.new_seed()))
        session.practise(table, asked=None)
        controls.focus_next(session.scene)


async def _new_drill(stored: Stored) -> Drill:
    review, bar = Review(stored.rules), view("#busy")
    bar.mark("hidden", False)
    try:
        journal = stored.journal.load() or []
        await _worker.do(review.read(journal, lambda done: bar.mark("value", round(done, 2))))
    finally:
        bar.mark("hidden", True)
    keep_judgements(review, stored)
    return Drill(bool(stored.rules), review.mistakes, review.replays)

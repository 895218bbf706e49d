"""The drill in the page: judge the round just played, then deal the next."""

from tapis.blackjack.drill import Drill
from tapis.blackjack.odds.advice import advise
from tapis.blackjack.review import situation_of
from tapis.blackjack.rules import Rules
from tapis.blackjack.session import Session
from tapis.chance import Chance
from tapis.web.blackjack.features import learning
from tapis.web.blackjack.features.coach import own_decisions
from tapis.web.blackjack.table import controls
from tapis.web.events import on_action
from tapis.web.features import load_feature
from tapis.web.view import view

_drills: dict[Rules | None, Drill] = {}


async def mount(session: Session) -> None:
    await load_feature("tapis.web.blackjack.features.coach", session)
    on_action("drill", lambda: _next_round(session))


async def _next_round(session: Session) -> None:
    learning.close_dialogs()
    rules, stored, bar = session.table.rules, session.stored, view("#busy")
    drilling = session.is_drilling
    if not (drilling and rules in _drills):
        bar.mark("hidden", False)
        try:
            review = await learning.review_of(rules, stored, bar)
        finally:
            bar.mark("hidden", True)
        _drills[rules] = Drill(bool(rules), review.mistakes)
    for position, move in own_decisions(session) if drilling else []:
        advice = await learning.worker.do(advise(position))
        _drills[rules].mark(situation_of(position), right=not advice.cost(move))
    if session.stored is stored:  # The player has not gone to another table meanwhile.
        table = stored.new_table()
        _drills[rules].deal(table, Chance(session.visit.new_seed()))
        session.practise(table, asked=None)
        controls.focus_next(session.scene)

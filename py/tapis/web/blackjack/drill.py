"""The drill in the page: judge the round just played, then deal the next."""

from tapis.blackjack.drill import Drill
from tapis.blackjack.odds.advice import advise
from tapis.blackjack.review import situation_of
from tapis.blackjack.rules import Rules
from tapis.chance import Chance
from tapis.web import shell
from tapis.web.blackjack import controls, learning
from tapis.web.blackjack.coach import own_decisions
from tapis.web.blackjack.page import BlackjackPage
from tapis.web.dom import find, mark

_drills: dict[Rules | None, Drill] = {}


async def next_round(page: BlackjackPage) -> None:
    learning.close_dialogs()
    rules, stored, bar = page.table.rules, page.stored, find("#busy")
    drilling = page.is_drilling
    if not (drilling and rules in _drills):
        mark(bar, "hidden", False)
        try:
            review = await learning.review_of(rules, stored, bar)
        finally:
            mark(bar, "hidden", True)
        _drills[rules] = Drill(bool(rules), review.mistakes)
    for position, move in own_decisions(page) if drilling else []:
        advice = await learning.worker.do(advise(position))
        _drills[rules].mark(situation_of(position), right=not advice.cost(move))
    if page.stored is stored:  # The player has not gone to another table meanwhile.
        table = stored.new_table()
        _drills[rules].deal(table, Chance(shell.new_seed()))
        page.practise(table, asked=None)
        page.show_address()
        controls.focus_next(page.scene)

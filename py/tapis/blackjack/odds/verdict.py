"""Was a move right? It was if the chart gives it, and it was if the cards seen made it the best."""

from typing import NamedTuple

from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import Advice, Position, advise
from tapis.blackjack.odds.charts import chart_for


class Verdict(NamedTuple):
    made: Move
    charted: Move
    advice: Advice

    @property
    def cost(self) -> float:
        """Of a mistake, in stakes."""
        return 0 if self.made is self.charted else self.advice.cost(self.made)


def charted_move(position: Position) -> Move:
    rules = position.rules
    return chart_for(rules).move(rules, position.hand, position.up, position.moves)


def judge(position: Position, move: Move) -> Work[Verdict]:
    return Verdict(move, charted_move(position), (yield from advise(position)))

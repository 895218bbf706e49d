"""What a finished shoe comes to: its mistakes, and play set apart from luck."""

from typing import NamedTuple

from tapis.blackjack.daily.attempts import ROUNDS, Attempt, Score
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.advice import decisions_in
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.odds.verdict import charted_move
from tapis.blackjack.review import Situation, situation_of
from tapis.blackjack.rounds import STAKE


class Mistake(NamedTuple):
    round: int
    place: int  # Among that round's moves.
    situation: Situation
    made: Move
    charted: Move
    cost: float


class Report(NamedTuple):
    """Amounts are in stakes: `net` is `edge`, less the score's cost, plus `luck`."""

    score: Score
    mistakes: list[Mistake]
    net: float
    edge: float
    luck: float


def report_on(attempt: Attempt) -> Report | None:
    if (score := attempt.score) is None:
        return None
    mistakes, tenths = [], 0
    for number, played in enumerate(attempt.rounds):
        table = attempt.table(number)
        assert table.round
        tenths += table.round.net or 0
        decisions = decisions_in(table.round, table.unseen_at_deal)
        for place, cost in enumerate(played.costs or ()):
            if cost:
                position, made = decisions[place]
                situation, charted = situation_of(position), charted_move(position)
                mistakes.append(Mistake(number, place, situation, made, charted, cost))
    net, edge = tenths / STAKE, ROUNDS * chart_for(attempt.rules).edge
    return Report(score, mistakes, net, edge, net - edge + score.cost)

"""A session on the chart: which hands are asked, and what a wrong answer is told."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from tapis.blackjack.cards import DECK, count_values
from tapis.blackjack.casino import may_surrender
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work, finish
from tapis.blackjack.odds.advice import Position, advise, position_in
from tapis.blackjack.odds.chart import cell_results
from tapis.blackjack.odds.verdict import charted_move
from tapis.blackjack.review import Situation, situation_of
from tapis.blackjack.rules import Rules, decks
from tapis.blackjack.training import wording
from tapis.blackjack.training.schedule import RETURNS_AFTER, Question, Schedule, is_short_of_chips
from tapis.blackjack.training.steps import Marking, Step, Steps
from tapis.chance import Chance
from tapis.texts import Text

HANDS = 20
MOST_TIMES = 2
"""In one session, so that a few hard hands cannot fill it."""

_REAL = Text("Votre erreur à la table : {hand}", "Your mistake at the table: {hand}")


class ChartQuiz:
    def __init__(self, rules: Rules | None, schedule: Schedule) -> None:
        self._rules, self._schedule = rules, schedule
        self._results: dict[Situation, dict[Move, float]] = {}
        self._missed = False

    def steps(self, chance: Chance, asked: list[Situation]) -> Steps:
        """`asked` holds the hands of earlier sessions, and gets this one's."""
        returning: dict[int, Question] = {}
        times: Counter[Situation] = Counter()
        for number in range(HANDS):
            waiting = [situation for situation, _ in returning.values()]
            worn = [situation for situation, n in times.items() if n >= MOST_TIMES]
            left_out = asked[-RETURNS_AFTER:] + waiting + worn
            question = returning.pop(number, None) or self._schedule.pick(chance, left_out)
            asked.append(question.situation)
            times[question.situation] += 1
            yield self._step(question, chance)
            if self._missed and times[question.situation] < MOST_TIMES:
                returning[number + RETURNS_AFTER + 1] = question

    def _step(self, question: Question, chance: Chance) -> Step:
        rules, name = self._rules, wording.situation_name(question.situation)
        round = self._schedule.deal(question, chance).round(rules)
        position = position_in(round, count_values([*DECK] * decks(rules)))
        results = partial(self._work_out, question, position)
        return Step(
            _REAL.filled(hand=name) if question.real else name,
            position.moves,
            partial(self._mark, question, position, results),
            hands=[round.hand.cards],
            bank=round.bank,
            prepare=results,
        )

    def _work_out(self, question: Question, position: Position) -> Work[dict[Move, float]]:
        situation, real = question
        if real:
            return (yield from advise(position)).results
        if situation not in self._results:
            self._results[situation] = yield from cell_results(self._rules, *situation[:2])
        return self._results[situation]

    def _mark(
        self,
        question: Question,
        position: Position,
        results: Callable[[], Work[dict[Move, float]]],
        choice: str,
    ) -> Marking:
        made, charted, cost = Move(choice), charted_move(position), 0.0
        if made is not charted:
            worth = finish(results())
            cost = worth[charted] - worth[made]
        self._missed = cost > 0  # A real hand's own cards can make another move as good.
        self._schedule.mark(question, position, not self._missed)
        if not self._missed:
            return Marking(True, made)
        rule = rule_of(position, question.situation)
        return Marking(False, charted, [wording.correction(charted, cost), rule])


def rule_of(position: Position, situation: Situation | None = None) -> Text:
    """The hand's row of the chart, in one line."""
    situation, short = situation or situation_of(position), is_short_of_chips(position)
    is_tie = wording.forces_a_tie(position.rules, sum(position.hand), position.up)
    if is_tie and charted_move(position) is Move.STAND:
        return wording.FORCES_A_TIE
    return wording.row_rule(situation, partial(_move_against, position), short)


def _move_against(position: Position, up: int) -> Move:
    """The chart's move for the same hand against another card, which may decide on surrender."""
    rules, moves = position.rules, position.moves
    if rules and len(position.hand) == 2 and position.hands == 1 and may_surrender(rules, up):
        moves = (*moves, Move.SURRENDER)
    return charted_move(position._replace(up=up, moves=moves))

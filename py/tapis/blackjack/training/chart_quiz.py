"""A session on the chart: which hands are asked, and what a wrong answer is told."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from tapis.blackjack.cards import DECK, TEN, count_values
from tapis.blackjack.casino import may_surrender
from tapis.blackjack.drill import first_decision, weighted_pick
from tapis.blackjack.journal import Journal, costly
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work, finish
from tapis.blackjack.odds.advice import Position, advise, position_in
from tapis.blackjack.odds.chart import COLUMNS, cell_results, hands_in
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.odds.verdict import charted_move
from tapis.blackjack.review import Review, Situation
from tapis.blackjack.rules import Rules, decks
from tapis.blackjack.training import wording
from tapis.blackjack.training.mastery import Level, Mastery, cells_of, key_of
from tapis.blackjack.training.steps import Marking, Step, Steps
from tapis.chance import Chance
from tapis.slots import Slot
from tapis.texts import Text

HANDS = 20
RETURNS_AFTER = 3
"""A missed hand comes back once this many others have been asked."""
MOST_TIMES = 2
"""In one session, so that a few hard hands cannot fill it."""
MENDED_AFTER = 2
"""The right answers that a mistake made at the table asks for."""
NEED = {Level.NEW: 1, Level.MISSED: 100, Level.LEARNING: 5, Level.KNOWN: 2}
RESTING = 0.05
BORDER = 4
"""How much more often a cell is asked when the move changes beside it."""
REAL_MISTAKE = 500

_REAL = Text("Votre erreur à la table : {hand}", "Your mistake at the table: {hand}")


def interest(rules: Rules | None, cell: Situation) -> float:
    """Frequent cells count more, and so do those where the move changes."""
    dealt = sum(len(set(hand)) * 4 ** hand.count(TEN) for hand in hands_in(rules, cell.row))
    row, column = chart_for(rules).rows[cell.row], COLUMNS.index(cell.up)
    border = len({code[0] for code in row[max(0, column - 1) : column + 2]}) > 1
    frequency: float = (dealt * (4 if cell.up == TEN else 1) / 10) ** 0.5
    return frequency * (BORDER if border else 1)


class ChartQuiz:
    """`part` is "hard", "soft", "pair", or empty for the whole chart."""

    def __init__(
        self, rules: Rules | None, part: str, slot: Slot[Mastery], journal: Journal, today: int
    ) -> None:
        self._rules, self._slot, self._today = rules, slot, today
        self._interest = {cell: interest(rules, cell) for cell in cells_of(rules, part)}
        review = Review(rules)
        finish(review.replay(costly(journal)))
        self._replays = review.replays
        self._owed = {each: MENDED_AFTER * n for each, n in review.mistakes.items()}
        self._part = part
        self._results: dict[Situation, dict[Move, float]] = {}
        self._missed = False

    def steps(self, chance: Chance, asked: list[Situation]) -> Steps:
        """`asked` holds the hands of earlier sessions, and gets this one's."""
        returning: dict[int, tuple[Situation, bool]] = {}
        times: Counter[Situation] = Counter()
        for number in range(HANDS):
            waiting = [situation for situation, _ in returning.values()]
            worn = [situation for situation, n in times.items() if n >= MOST_TIMES]
            due = number in returning
            left_out = asked[-RETURNS_AFTER:] + waiting + worn
            situation, real = returning.pop(number) if due else self._pick(chance, left_out)
            asked.append(situation)
            times[situation] += 1
            yield self._step(situation, real, chance)
            if self._missed and times[situation] < MOST_TIMES:
                returning[number + RETURNS_AFTER + 1] = situation, real

    def _pick(self, chance: Chance, left_out: list[Situation]) -> tuple[Situation, bool]:
        """A hand, and whether it is a mistake made at the table."""
        mastery = self._slot.load() or Mastery()
        weights = {
            (cell, False): interest
            * (NEED[mastery.level(cell)] if mastery.is_due(cell, self._today) else RESTING)
            for cell, interest in self._interest.items()
        }
        for mistake, owed in self._owed.items():
            if mistake.row.startswith(self._part) and mastery.mended.get(key_of(mistake), 0) < owed:
                weights[mistake, True] = REAL_MISTAKE
        near = {situation[:2] for situation in left_out}
        return weighted_pick(weights, chance, but={key for key in weights if key[0][:2] in near})

    def _step(self, situation: Situation, real: bool, chance: Chance) -> Step:
        rules, name = self._rules, wording.situation_name(situation)
        replay = self._replays[situation] if real else first_decision(rules, *situation[:2], chance)
        round = replay.round(rules)
        position = position_in(round, count_values([*DECK] * decks(rules)))
        results = partial(self._work_out, situation, real, position)
        return Step(
            _REAL.filled(hand=name) if real else name,
            position.moves,
            partial(self._mark, situation, real, position, results),
            hands=[round.hand.cards],
            bank=round.bank,
            prepare=results,
        )

    def _work_out(
        self, situation: Situation, real: bool, position: Position
    ) -> Work[dict[Move, float]]:
        if real:
            return (yield from advise(position)).results
        if situation not in self._results:
            self._results[situation] = yield from cell_results(self._rules, *situation[:2])
        return self._results[situation]

    def _mark(
        self,
        situation: Situation,
        real: bool,
        position: Position,
        results: Callable[[], Work[dict[Move, float]]],
        choice: str,
    ) -> Marking:
        made, charted, cost = Move(choice), charted_move(position), 0.0
        if made is not charted:
            worth = finish(results())
            cost = worth[charted] - worth[made]
        self._missed = cost > 0  # A real hand's own cards can make another move as good.
        short = _is_short_of_chips(position)
        self._remember(situation, real, is_cell=situation in self._interest and not short)
        if not self._missed:
            return Marking(True, made)
        rule = wording.row_rule(situation, partial(_move_against, position), short)
        return Marking(False, charted, [wording.correction(charted, cost), rule])

    def _remember(self, situation: Situation, real: bool, is_cell: bool) -> None:
        mastery = self._slot.load() or Mastery()
        if is_cell:
            mastery.mark(situation, not self._missed, self._today)
        owed = {key_of(mistake): count for mistake, count in self._owed.items()}
        # What was mended is forgotten as its mistakes leave the journal.
        mastery.mended = {k: min(n, owed[k]) for k, n in mastery.mended.items() if k in owed}
        if real and not self._missed:
            mastery.mended[key_of(situation)] = mastery.mended.get(key_of(situation), 0) + 1
        self._slot.save(mastery)


def _is_short_of_chips(position: Position) -> bool:
    """Two cards that can be neither doubled nor split, so their row of the chart does not hold."""
    offer = Move.INSURE in position.moves
    return bool(position.rules) and len(position.hand) == 2 and not (position.spare or offer)


def _move_against(position: Position, up: int) -> Move:
    """The chart's move for the same hand against another card, which may decide on surrender."""
    rules, moves = position.rules, position.moves
    if rules and len(position.hand) == 2 and position.hands == 1 and may_surrender(rules, up):
        moves = (*moves, Move.SURRENDER)
    return charted_move(position._replace(up=up, moves=moves))

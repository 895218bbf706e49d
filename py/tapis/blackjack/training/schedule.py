"""Which hand to practise next, in the training and at the table: mistakes, then weak cells."""

from collections.abc import Iterable
from typing import NamedTuple

from tapis.blackjack.cards import DECK, TEN, count_values
from tapis.blackjack.daily.attempts import mistaken_rounds
from tapis.blackjack.drill import first_decision, weighted_pick
from tapis.blackjack.journal import Journal, costly
from tapis.blackjack.judging import judge_waiting
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import Position, position_in
from tapis.blackjack.odds.chart import COLUMNS, hands_in
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.review import Replay, Review, Situation, situation_of
from tapis.blackjack.rules import Rules
from tapis.blackjack.stored import Stored
from tapis.blackjack.training.mastery import Level, Mastery, cells_of, key_of
from tapis.blackjack.training.shoe_saves import missed_at
from tapis.chance import Chance
from tapis.slots import Slot, Storage

RETURNS_AFTER = 3
"""A hand comes back once this many others have been asked."""
MENDED_AFTER = 2
"""The right answers that a mistake made at the table asks for."""
NEED = {Level.NEW: 1, Level.MISSED: 100, Level.LEARNING: 5, Level.KNOWN: 2}
"""How much a cell that is due weighs."""
RESTING = 0.05
BORDER = 4
"""How much more often a cell is asked when the move changes beside it."""
REAL_MISTAKE = 500


class Question(NamedTuple):
    situation: Situation
    real: bool  # A mistake made in play, which comes back with its own cards, moves and chips.


def interest(rules: Rules | None, cell: Situation) -> float:
    """Frequent cells count more, and so do those where the move changes."""
    dealt = sum(len(set(hand)) * 4 ** hand.count(TEN) for hand in hands_in(rules, cell.row))
    row, column = chart_for(rules).rows[cell.row], COLUMNS.index(cell.up)
    border = len({code[0] for code in row[max(0, column - 1) : column + 2]}) > 1
    frequency: float = (dealt * (4 if cell.up == TEN else 1) / 10) ** 0.5
    return frequency * (BORDER if border else 1)


def mistakes_at(rules: Rules | None, storage: Storage) -> Work[Journal]:
    stored = Stored(rules, storage)
    yield from judge_waiting(stored)
    in_shoes = yield from mistaken_rounds(rules, storage)
    return costly([*(stored.journal.load() or []), *in_shoes])


class Schedule:
    """`part` is "hard", "soft", "pair", or empty for the whole chart."""

    def __init__(self, rules: Rules | None, part: str, slot: Slot[Mastery], today: int) -> None:
        self._rules, self._part, self._slot, self._today = rules, part, slot, today
        self._interest = {cell: interest(rules, cell) for cell in cells_of(rules, part)}
        self.replays: dict[Situation, Replay] = {}
        self._owed: dict[Situation, int] = {}

    def read(self, storage: Storage) -> Work[None]:
        """Take in the mistakes made at the table, and while counting a whole shoe."""
        review = Review(self._rules)
        yield from review.replay((yield from mistakes_at(self._rules, storage)))
        self.replays, mistakes = review.replays, review.mistakes
        for _, hand, departure in missed_at(self._rules, storage):
            if not departure:
                situation = situation_of(position_in(hand.round(self._rules), count_values(DECK)))
                self.replays[situation] = hand
                mistakes[situation] += 1
        self._owed = {each: MENDED_AFTER * n for each, n in mistakes.items()}

    def pick(
        self, chance: Chance, left_out: Iterable[Situation], mistakes_first: bool = False
    ) -> Question:
        mastery, near = self._slot.load() or Mastery(), {each[:2] for each in left_out}
        weights: dict[Question, float] = {
            Question(mistake, True): REAL_MISTAKE
            for mistake, owed in self._owed.items()
            if mistake.row.startswith(self._part) and mistake[:2] not in near
            if mastery.mended.get(key_of(mistake), 0) < owed
        }
        if not (weights and mistakes_first):
            weights |= {
                Question(cell, False): interest
                * (NEED[mastery.level(cell)] if mastery.is_due(cell, self._today) else RESTING)
                for cell, interest in self._interest.items()
                if cell[:2] not in near
            }
        return weighted_pick(weights, chance)

    def deal(self, question: Question, chance: Chance) -> Replay:
        situation, real = question
        if real:
            return self.replays[situation]
        return first_decision(self._rules, situation.row, situation.up, chance)

    def mark(self, question: Question, position: Position, right: bool) -> None:
        (situation, real), mastery = question, self._slot.load() or Mastery()
        if situation in self._interest and not is_short_of_chips(position):
            mastery.mark(situation, right, self._today)
        owed = {key_of(mistake): count for mistake, count in self._owed.items()}
        # What was mended is forgotten as its mistakes leave the journal.
        mastery.mended = {k: min(n, owed[k]) for k, n in mastery.mended.items() if k in owed}
        if real and right:
            mastery.mended[key_of(situation)] = mastery.mended.get(key_of(situation), 0) + 1
        self._slot.save(mastery)


def is_short_of_chips(position: Position) -> bool:
    """Two cards that can be neither doubled nor split, so their row of the chart does not hold."""
    offer = Move.INSURE in position.moves
    return bool(position.rules) and len(position.hand) == 2 and not (position.spare or offer)

"""What is right at the table, for a counter who reads the tray by eye and rounds as they like."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import ceil, floor, trunc
from typing import NamedTuple

from tapis.blackjack.cards import DECK, count_values
from tapis.blackjack.casino import CasinoRound
from tapis.blackjack.evening.ramp import Ramp, stakes_at
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.advice import position_in
from tapis.blackjack.odds.indices import Indices
from tapis.blackjack.odds.verdict import charted_move
from tapis.blackjack.review import Situation, situation_of
from tapis.blackjack.training import wording
from tapis.blackjack.training.chart_quiz import rule_of
from tapis.blackjack.training.counting import IT_WAS, signed, tray_parts
from tapis.blackjack.training.steps import Marking
from tapis.texts import Text, listed

STAKE_IN_CHIPS = 10

_DIVIDED = Text(
    "Compte courant {running}, et il reste {left:jeu|jeux} : compte réel {true}.",
    "Running count {running}, with {left:deck|decks} left: true count {true}.",
)
_SINCE = Text(
    "Depuis {start}, manche par manche : {changes}. Repartez de {count}.",
    "From {start}, round by round: {changes}. Go on from {count}.",
)
_BET = Text("Votre échelle dit de miser {bet}.", "Your ramp says to bet {bet}.")
_CHART = Text("Selon le tableau, il fallait {move}.", "The chart says to {move}.")
_AT_COUNT = Text(
    "Au compte réel {true}, il fallait {move}.", "At a true count of {true}, better to {move}."
)


class Part(StrEnum):
    COUNT = "count"
    BETS = "bets"
    PLAYS = "plays"
    DEPARTURES = "departures"


class Count(NamedTuple):
    running: int
    unseen: int  # How many cards.
    decks: int

    @property
    def left(self) -> float:
        """The decks left, as the tray is read."""
        parts = tray_parts(self.decks)
        return max(1, round(self.unseen / len(DECK) * parts)) / parts

    @property
    def true(self) -> int:
        return floor(self.running / self.left)

    @property
    def readings(self) -> set[int]:
        """Every true count that a usual way of reading the tray and of rounding gives."""
        exact, parts = max(1, self.unseen) / len(DECK), tray_parts(self.decks)
        lefts = [exact, floor(exact * parts) / parts, ceil(exact * parts) / parts]
        lefts.append(round(exact * parts / 2) * 2 / parts)
        trues = [round(self.running / left, 9) for left in lefts if left]
        return {n for t in trues for n in (floor(t), trunc(t), floor(t + 0.5), ceil(t - 0.5))}

    @property
    def explained(self) -> Text:
        left = int(self.left) if self.left % 1 == 0 else self.left
        return _DIVIDED.filled(running=signed(self.running), left=left, true=signed(self.true))


def mark_running(start: int, changes: Sequence[int], choice: str) -> Marking:
    """`changes` are those of each round since the count was last known to be `start`."""
    count = signed(start + sum(changes))
    each = listed(map(signed, changes), is_closed=False)
    lines = [IT_WAS.filled(n=count), _SINCE.filled(start=signed(start), changes=each, count=count)]
    right = str(start + sum(changes))
    return _marking(Part.COUNT, choice, right, {right}, lines)


def mark_true(count: Count, choice: str) -> Marking:
    """As in the exercise on the true count, rounding up is right too."""
    rights = {*count.readings, ceil(count.running / count.left)}
    lines = [IT_WAS.filled(n=signed(count.true)), count.explained]
    return _marking(Part.COUNT, choice, str(count.true), {*map(str, rights)}, lines)


def mark_bet(count: Count, ramp: Ramp, choice: str) -> Marking:
    bet = STAKE_IN_CHIPS * stakes_at(ramp, count.true)
    rights = {str(STAKE_IN_CHIPS * stakes_at(ramp, true)) for true in count.readings}
    return _marking(Part.BETS, choice, str(bet), rights, [_BET.filled(bet=bet), count.explained])


class Decision:
    """The chart's move is right, unless the count has passed one of the indices that we teach."""

    def __init__(self, game: CasinoRound, count: Count, known: Mapping[Situation, Indices]) -> None:
        self._position = position_in(game, count_values(DECK))  # The chart ignores the cards left.
        self._count, self._known = count, known

    @property
    def cell(self) -> Situation | None:
        """The taught departure that this hand comes under."""
        row, up, *_ = situation_of(self._position)
        row = "hard 10" if row == "pair 5" else row
        cells = [Situation(row, up)]
        if Move.SURRENDER not in self._position.moves:
            cells.insert(0, Situation(row, up, cards=3))
        return next((cell for cell in cells if cell in self._known), None)

    def mark(self, choice: str) -> Marking:
        made, charted, count = Move(choice), charted_move(self._position), self._count
        if cell := self.cell:
            indices = self._known[cell]
            playable = {move: move for move in self._position.moves}

            def at(true: int) -> Move:
                return playable.get(indices.in_whole_counts().move_at(true), charted)

            rights = {*map(at, count.readings)}
            if charted not in rights or (made is not charted and made in indices.moves):
                best = at(count.true)
                lines = [
                    _AT_COUNT.filled(true=signed(count.true), move=wording.VERBS[best]),
                    wording.departure_rule(cell, indices),
                ]
                return _marking(Part.DEPARTURES, made, best, {*rights}, lines)
        if made is charted:
            return Marking(True, made, part=Part.PLAYS)
        lines = [_CHART.filled(move=wording.VERBS[charted]), rule_of(self._position)]
        return Marking(False, charted, lines, Part.PLAYS)


def _marking(part: Part, choice: str, usual: str, rights: set[str], lines: list[Text]) -> Marking:
    if choice in rights:
        return Marking(True, choice, part=part)
    return Marking(False, usual, lines, part)

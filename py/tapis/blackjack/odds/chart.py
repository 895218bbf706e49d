"""The strategy chart and the house edge, for the first round from a shoe.

A cell is the move that does best on average over the first hands that belong to its row: H(it),
S(tand), D(ouble), P (split) or R (surrender). A small letter after D or R says what to do when
that move is not allowed. A pair that is split is always resplit.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from tapis.blackjack.cards import ACE, DECK, TEN, VALUES, Counts, count_values
from tapis.blackjack.casino import MOST_HANDS, points
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import NOISE, Position, advise, remove
from tapis.blackjack.odds.bank import bank_for
from tapis.blackjack.odds.column import Column, first_moves
from tapis.blackjack.odds.presets import CHARTS
from tapis.blackjack.rules import Rules, decks, label

COLUMNS = (*range(2, TEN + 1), ACE)
INSURANCE = "insurance"
"""A decision that has no row."""
LETTERS = {Move.STAND: "S", Move.HIT: "H", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


class Chart(NamedTuple):
    edge: float  # The player's expected result for one stake, with the best play of every hand.
    rows: dict[str, list[str]]  # One cell for each of COLUMNS.

    def move(
        self, rules: Rules | None, hand: Sequence[int], up: int, legal: Sequence[Move]
    ) -> Move:
        """What the chart says to do, among the legal moves. It never takes insurance."""
        if Move.DECLINE in legal:
            return Move.DECLINE
        if Move.HIT not in legal:  # Split aces, and one more: the only card is by splitting again.
            return Move.SPLIT
        cell = self.cell(row_of(rules, hand, Move.SPLIT in legal), up)
        return next(move for move in moves_of(cell) if move in legal)

    def cell(self, row: str, up: int) -> str:
        return self.rows[row][COLUMNS.index(up)]


@cache
def moves_of(cell: str) -> list[Move]:
    """A cell's move, then its fallback if it has one."""
    return [move for letter in cell.upper() for move in LETTERS if LETTERS[move] == letter]


def preset_chart(rules: Rules | None) -> Chart | None:
    """The presets' charts are computed ahead."""
    if label(rules) not in CHARTS:
        return None
    edge, rows = CHARTS[label(rules)]
    return Chart(edge, {name: cells.split() for name, cells in rows.items()})


def row_names(rules: Rules | None) -> list[str]:
    kinds = {"hard": range(5, 20), "soft": range(13, 21), "pair": COLUMNS}
    rows = kinds if rules else {"total": range(1, 21)}
    return [f"{kind} {number}" for kind, numbers in rows.items() for number in numbers]


def row_of(rules: Rules | None, hand: Sequence[int], may_split: bool = True) -> str:
    """A total that has no row of its own is played like the nearest one.

    >>> [row_of(Rules(), hand) for hand in ([8, 8], [1, 6], [1, 6, 10], [4, 6, 10])]
    ['pair 8', 'soft 17', 'hard 17', 'hard 19']
    """
    hard = sum(hand)
    if rules is None:
        return f"total {hard}"
    if may_split and len(hand) == 2 and hand[0] == hand[1]:
        return f"pair {hand[0]}"
    total = points(hard, ACE in hand)
    return f"soft {max(total, 13)}" if total != hard else f"hard {min(max(total, 5), 19)}"


def first_hands(rules: Rules | None) -> list[tuple[int, ...]]:
    """The hands that make up the rows: two cards, or in the classic game one or two."""
    pairs = [*combinations_with_replacement(VALUES, 2)]
    return [*pairs] if rules else [*((value,) for value in VALUES), *pairs]


def hands_in(rules: Rules | None, row: str) -> list[tuple[int, ...]]:
    """
    >>> hands_in(Rules(), "hard 16"), hands_in(None, "total 3")
    ([(6, 10), (7, 9)], [(3,), (1, 2)])
    """
    return _rows(rules is not None)[row]


@cache
def _rows(casino: bool) -> dict[str, list[tuple[int, ...]]]:
    rules = Rules() if casino else None
    hands = first_hands(rules)
    return {row: [hand for hand in hands if row_of(rules, hand) == row] for row in row_names(rules)}


def compute_chart(
    rules: Rules | None,
    report: Callable[[float], object] = lambda done: None,
    shoe: Counts | None = None,
    most_hands: int = MOST_HANDS,
    columns: dict[int, Column] | None = None,
) -> Work[Chart]:
    """`report` is told how far the work has got, from 0 to 1.

    `columns` keeps the work, for other rules that a `Column` can also serve.
    """
    shoe = shoe or count_values([*DECK] * decks(rules))
    rows: dict[str, list[str]] = {name: [] for name in row_names(rules)}
    edge = 0.0
    for done, up in enumerate(COLUMNS):
        report(done / len(COLUMNS))
        kept = {} if columns is None else columns
        if up not in kept:
            kept[up] = Column(rules, (yield from bank_for(rules, up)), shoe, most_hands)
        for hand in first_hands(rules):
            if rules or len(hand) == 1:
                edge += yield from kept[up].share_of_edge(rules, hand)
        for name, cells in rows.items():
            cells.append(_cell((yield from kept[up].average(rules, hands_in(rules, name)))))
    return Chart(edge, rows)


def cell_results(rules: Rules | None, row: str, up: int) -> Work[dict[Move, float]]:
    """What each move is worth in one cell of the chart, in stakes.

    A pair has the coach's figures: a split that is a mistake need not be made again.
    """
    shoe = count_values([*DECK] * decks(rules))
    if row.startswith("pair"):
        [hand] = hands_in(rules, row)
        moves = first_moves(rules, hand, points(sum(hand), ACE in hand), up)
        position = Position(rules, hand, up, remove(shoe, [*hand, up]), tuple(moves))
        return (yield from advise(position)).results
    column = Column(rules, (yield from bank_for(rules, up)), shoe)
    return (yield from column.average(rules, hands_in(rules, row)))


def _cell(results: dict[Move, float]) -> str:
    def best(moves: Iterable[Move]) -> Move:
        top = max(results[move] for move in moves)
        return next(move for move in moves if results[move] >= top - NOISE)

    first = best(results)
    if first not in (Move.DOUBLE, Move.SURRENDER):
        return LETTERS[first]
    others = [move for move in (Move.STAND, Move.HIT, Move.SPLIT) if move in results]
    return LETTERS[first] + LETTERS[best(others)].lower()

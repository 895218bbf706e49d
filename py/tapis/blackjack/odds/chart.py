"""The strategy chart and the house edge, for the first round from a shoe.

A cell is the move that does best on average over the first hands that belong to its row: H(it),
S(tand), D(ouble), P (split) or R (surrender). A small letter after D or R says what to do when
that move is not allowed. A pair that is split is always resplit.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from tapis import saves
from tapis.blackjack.cards import ACE, DECK, TEN, VALUES, Counts, count_values
from tapis.blackjack.casino import MOST_HANDS, may_double, may_surrender, points
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import NOISE, expected
from tapis.blackjack.odds.bank import bank_for
from tapis.blackjack.odds.presets import CHARTS
from tapis.blackjack.odds.search import Search, Spot, without
from tapis.blackjack.odds.splits import split
from tapis.blackjack.rules import Rules, decks, label

COLUMNS = (*range(2, TEN + 1), ACE)
LETTERS = {Move.STAND: "S", Move.HIT: "H", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
CELLS = ("S", "H", "P", "Ds", "Dh", "Rs", "Rh")


class Chart(NamedTuple):
    edge: float  # The player's expected result for one stake, with the best play of every hand.
    rows: dict[str, list[str]]  # One cell for each of COLUMNS.

    def move(
        self, rules: Rules | None, hand: Sequence[int], up: int, legal: Sequence[Move]
    ) -> Move:
        """What the chart says to do, among the legal moves. It never takes insurance."""
        if Move.DECLINE in legal:
            return Move.DECLINE
        cell = self.rows[row_of(rules, hand, Move.SPLIT in legal)][COLUMNS.index(up)].upper()
        return next(move for letter in cell for move in legal if LETTERS[move] == letter)


def preset_chart(rules: Rules | None) -> Chart | None:
    """The presets' charts are computed ahead."""
    if label(rules) not in CHARTS:
        return None
    edge, rows = CHARTS[label(rules)]
    return Chart(edge, {name: cells.split() for name, cells in rows.items()})


def read_chart(rules: Rules | None, data: saves.Data) -> Chart:
    stored = saves.record(data.get("rows"))
    rows = {
        name: [saves.one_of(cell, CELLS) for cell in saves.items(stored.get(name))]
        for name in row_names(rules)
    }
    saves.require(all(len(cells) == len(COLUMNS) for cells in rows.values()), "full rows")
    return Chart(saves.number(data.get("edge"), -1, 1), rows)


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


def compute_chart(
    rules: Rules | None,
    report: Callable[[float], object] = lambda done: None,
    shoe: Counts | None = None,
    most_hands: int = MOST_HANDS,
) -> Work[Chart]:
    """`report` is told how far the work has got, from 0 to 1."""
    shoe = shoe or count_values([*DECK] * decks(rules))
    rows: dict[str, list[str]] = {name: [] for name in row_names(rules)}
    hands = first_hands(rules)
    edge = 0.0
    for column, up in enumerate(COLUMNS):
        search = Search(rules, (yield from bank_for(rules, up)))
        empty = search.start([], without(shoe, up))
        sums: dict[str, dict[Move, float]] = {name: defaultdict(float) for name in rows}
        for done, hand in enumerate(hands):
            report((column + done / len(hands)) / len(COLUMNS))
            spot, chance = empty, shoe[up - 1] / sum(shoe) * len(set(hand))  # In either order.
            for value in hand:
                chance *= spot.unseen[value - 1] / sum(spot.unseen)
                spot = search.draw(spot, value)
            results = yield from _results(search, spot, hand, most_hands)
            blackjack = rules is not None and hand == (ACE, TEN)
            if rules or len(hand) == 1:
                lost_at_peek = 0 if blackjack else 1 - search.at_risk(spot)
                edge += chance * (search.at_risk(spot) * max(results.values()) - lost_at_peek)
            if not blackjack:
                for move, result in results.items():
                    sums[row_of(rules, hand)][move] += chance * result
        for name, results in sums.items():
            rows[name].append(_cell(results))
    return Chart(edge, rows)


def _results(
    search: Search, spot: Spot, hand: tuple[int, ...], most_hands: int
) -> Work[dict[Move, float]]:
    rules = search.rules
    moves = [Move.STAND] if search.total(spot) == 21 else [Move.STAND, Move.HIT]
    if rules and Move.HIT in moves:
        if may_double(rules, search.total(spot)):
            moves.append(Move.DOUBLE)
        if may_surrender(rules, search.bank.up):
            moves.append(Move.SURRENDER)
    results = {}
    for move in moves:
        results[move] = yield from expected(search, spot, move)
    if rules and hand[0] == hand[1]:
        _, always = yield from split(search, hand[0], spot.unseen, most_hands)
        results[Move.SPLIT] = always / search.at_risk(spot)
    return results


def _cell(results: dict[Move, float]) -> str:
    plain = Move.HIT if results[Move.HIT] > results[Move.STAND] + NOISE else Move.STAND
    best = max(results, key=results.__getitem__)
    if best in (Move.DOUBLE, Move.SURRENDER):
        return LETTERS[best] + LETTERS[plain].lower()
    return LETTERS[best if best is Move.SPLIT else plain]

"""What a whole shoe stores: the last one at each table, and the hands that were misplayed."""

from functools import partial
from typing import NamedTuple

from tapis import saves
from tapis.blackjack.cards import DECK
from tapis.blackjack.casino import AMPLE, CasinoRound
from tapis.blackjack.evening.habits import Habits, read_habits
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.indices import Indices
from tapis.blackjack.review import Replay, Situation
from tapis.blackjack.rules import Rules, label
from tapis.blackjack.table import read_cards, replay
from tapis.slots import Slot, Storage

MOST_MISSED = 40


class Shoe(NamedTuple):
    """Its cards and the answers given, from which every step is played again."""

    id: str
    begun: int  # In seconds since 1970.
    cards: list[int]
    habits: Habits
    indices: dict[Situation, Indices]  # The departures that it is marked by.
    answers: tuple[str, ...] = ()
    step: int = 0  # The one on show.
    milliseconds: int = 0
    is_over: bool = False


class Missed(NamedTuple):
    id: str  # Its shoe's start, its shoe's id and its step, so that they sort by age.
    replay: Replay
    departure: Situation | None  # None for a mistake against the chart.


def shoe_slot(rules: Rules, storage: Storage) -> Slot[Shoe]:
    return Slot(f"blackjack.counted.{label(rules)}", 1, partial(_read, rules), _write, storage)


def missed_slot(rules: Rules, storage: Storage) -> Slot[list[Missed]]:
    name = f"blackjack.misplayed.{label(rules)}"
    return Slot(name, 1, partial(_read_missed, rules), _write_missed, storage)


def missed_at(rules: Rules | None, storage: Storage) -> list[Missed]:
    return (rules and missed_slot(rules, storage).load()) or []


def _write(shoe: Shoe) -> saves.Data:
    indices = [[cell[:3], *each] for cell, each in shoe.indices.items()]
    return shoe._asdict() | {"habits": shoe.habits._asdict(), "indices": indices}


def _read(rules: Rules, data: saves.Data) -> Shoe:
    cards = read_cards(data.get("cards"))
    saves.require(sorted(cards) == sorted([*DECK] * rules.decks), "whole decks")
    return Shoe(
        saves.text(data.get("id")),
        saves.integer(data.get("begun")),
        cards,
        read_habits(saves.record(data.get("habits"))),
        dict(map(_read_indices, saves.items(data.get("indices"), 100))),
        tuple(saves.text(answer, 10) for answer in saves.items(data.get("answers"), 2000)),
        saves.integer(data.get("step")),
        saves.integer(data.get("milliseconds")),
        saves.flag(data.get("is_over")),
    )


def _read_indices(stored: object) -> tuple[Situation, Indices]:
    saves.require(len(fields := saves.items(stored)) == 3, "a cell, its counts and its moves")
    counts = [saves.number(count, -100, 100) for count in saves.items(fields[1])]
    moves = [saves.one_of(move, [*Move]) for move in saves.items(fields[2])]
    saves.require(len(moves) == len(counts) + 1, "a move on each side of each count")
    return _read_cell(fields[0]), Indices(counts, moves)


def _read_cell(stored: object) -> Situation:
    saves.require(len(fields := saves.items(stored)) == 3, "a row, an up card and a size")
    return Situation(saves.text(fields[0]), saves.integer(fields[1]), saves.integer(fields[2]))


def _write_missed(missed: list[Missed]) -> saves.Data:
    hands = [
        {"id": id, "cards": hand.cards, "moves": hand.moves, "departure": cell and cell[:3]}
        for id, hand, cell in missed[-MOST_MISSED:]
    ]
    return {"hands": hands}


def _read_missed(rules: Rules, data: saves.Data) -> list[Missed]:
    missed = []
    for hand in map(saves.record, saves.items(data.get("hands"), MOST_MISSED)):
        cards, cell = read_cards(hand.get("cards")), hand.get("departure")
        game = CasinoRound(rules, [*cards, *DECK, *DECK])
        replay(game, hand.get("moves"))
        saves.require(game.legal_moves and game.dealt == cards, "a hand that waits for a move")
        saves.require(max(map(cards.count, cards)) <= rules.decks, "cards of this shoe")
        again = Replay(cards, game.moves, AMPLE)
        missed.append(Missed(saves.text(hand.get("id")), again, _read_cell(cell) if cell else None))
    return missed

"""How two copies of what the training stores are joined."""

from collections import Counter

from tapis import saves
from tapis.blackjack.training.results import RECENT, Scores, read_results, write_results
from tapis.blackjack.training.shoe_saves import MOST_MISSED
from tapis.copies import best_of_each, spelled
from tapis.saves import Data


def masteries(one: Data, other: Data) -> Data:
    """Each cell in the higher of its two boxes."""
    cells: dict[str, list[int]] = {}
    mended = Counter[str]()
    for data in (one, other):
        for cell, box in saves.record(data.get("cells")).items():
            cells[cell] = max(cells.get(cell, []), [*map(saves.integer, saves.items(box))])
        mended |= {key: saves.integer(n) for key, n in saves.record(data.get("mended")).items()}
    return {"cells": dict(sorted(cells.items())), "mended": dict(sorted(mended.items()))}


def shoes(one: Data, other: Data) -> Data:
    """The one begun last, as far as it got. An earlier one's score and mistakes are kept apart."""

    def rank(shoe: Data) -> tuple[object, ...]:
        begun, step = saves.integer(shoe.get("begun")), saves.integer(shoe.get("step"))
        answers, is_over = saves.items(shoe.get("answers")), saves.flag(shoe.get("is_over"))
        return begun, saves.text(shoe.get("id")), step, len(answers), is_over, spelled(shoe)

    return max(one, other, key=rank)


def misplayed(one: Data, other: Data) -> Data:
    hands = [saves.record(hand) for data in (one, other) for hand in saves.items(data.get("hands"))]
    return {"hands": best_of_each(hands, lambda hand: saves.text(hand.get("id")))[-MOST_MISSED:]}


def results(older: Data, newer: Data) -> Data:
    """The speed and the table are preferences."""
    old, new = read_results(older), read_results(newer)
    scores = {}
    for name in sorted(old.scores | new.scores):
        one, other = (a.scores.get(name) or b.scores[name] for a, b in ((old, new), (new, old)))
        best = max(one.best, other.best, key=lambda result: (result.rank, result))
        recent = sorted((Counter(one.recent) | Counter(other.recent)).elements())
        scores[name] = Scores(best, recent[-RECENT:])
    day = max(old.day, new.day)
    # A streak that ended the day before the other began is the same streak.
    first, last = sorted((old, new), key=lambda each: (each.day, each.streak))
    is_unbroken = first.day >= last.day - last.streak
    streak = max(last.streak, (day - first.day + first.streak) * is_unbroken)
    return write_results(new._replace(scores=scores, day=day, streak=streak))

"""The Blackjack challenge: the exact expected result of a pupil's way of playing a classic round.

The pupil's function is asked about its 200 cases. Chance is then carried through every hand that
can be held against each bank's card. What standing is worth there does not depend on the player,
and is the slow part, so it comes from a file: `python run.py tool workshop_standing` writes it.
"""

import struct
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tapis.blackjack.cards import DECK, VALUES, count_values
from tapis.texts import Text
from tapis.workshop.checking import cases
from tapis.workshop.running.remote import Call, Remote
from tapis.workshop.running.verdicts import Verdict, try_calls

# A float for each bank's card, then each of `hands()`.
STANDING_RESULTS = "py/tapis/workshop/checking/standing_results.bin"
TOTALS = range(1, 21)
IN_DECK = count_values(DECK)
NOISE = 1e-12
OPTIMUM = -0.10840701785443187  # For a player who sees each of its cards, not just their total.

Cell = tuple[int, int]  # The player's total, and the value of the bank's card.

SCORE = Text(
    "En moyenne, votre joueur fait exactement {score:+.2%} de sa mise par manche.",
    "On average, your player makes exactly {score:+.2%} of its stake a round.",
)
YES_OR_NO = Text("il faut rendre True ou False", "it should return True or False")
FICKLE = Text(
    "{call} ne rend pas toujours la même réponse. Pour un calcul exact, elle ne doit dépendre que "
    "de total et de banque, sans hasard ni mémoire.",
    "{call} does not always give the same answer. For an exact result, it must depend only on "
    "total and banque, with no chance and no memory.",
)


class Hand(NamedTuple):
    cards: tuple[int, ...]  # Their values, in rising order.
    total: int
    draws: list[
        tuple[int, int, int]
    ]  # A safe value, how many are left, and the hand that it makes.


class Chart(NamedTuple):
    draws: Mapping[Cell, bool]
    score: float
    costs: dict[Cell, float]  # What each wrong choice loses, in stakes a round, the dearest first.


@cache
def hands() -> list[Hand]:
    """Every hand up to 21, from the empty one. A hand comes after all those that lead to it."""
    found = [Hand((), 0, [])]
    places: dict[tuple[int, ...], int] = {}
    for cards, total, draws in found:
        for value in VALUES[: 21 - total]:
            if left := IN_DECK[value - 1] - cards.count(value):
                grown = tuple(sorted((*cards, value)))
                if grown not in places:
                    places[grown] = len(found)
                    found.append(Hand(grown, total + value, []))
                draws.append((value, left, places[grown]))
    return found


async def score(remote: Remote, standing: bytes) -> Verdict:
    cells = [(total, bank) for total in TOTALS for bank in VALUES]
    asked = [*cells, *reversed(cells)]
    outcomes = await try_calls(remote, [Call("veut_une_carte", cell) for cell in asked])
    draws: dict[Cell, bool] = {}
    silent = []
    for cell, outcome in zip(asked, outcomes, strict=True):
        if outcome.value is None:  # As after `if total < 15: return True`, which does mean no.
            silent.append(outcome)
        elif outcome.value not in (True, False):
            raise cases.wrong_value(outcome, YES_OR_NO)
        if draws.setdefault(cell, bool(outcome.value)) != bool(outcome.value):
            raise cases.failure(outcome, FICKLE.filled(call=str(outcome.call)))
    if len(silent) == len(asked):
        raise cases.wrong_value(silent[0], YES_OR_NO)
    chart = evaluate(draws, standing)
    return Verdict("pass", SCORE.filled(score=chart.score), score=chart.score, report=chart)


def evaluate(draws: Mapping[Cell, bool], standing: bytes) -> Chart:
    result = 0.0
    costs: dict[Cell, float] = defaultdict(float)
    for bank in VALUES:
        stay, hit = _worths(standing, bank)
        share = IN_DECK[bank - 1] / len(DECK)
        reach = [share] + [0.0] * (len(hands()) - 1)
        result -= share  # The stake. A hand that stands pays back 1 more than its worth.
        for place, (cards, total, safe) in enumerate(hands()):
            if not (chance := reach[place]):
                continue
            drawing = draws.get((total, bank), total == 0)
            if 0 < total < 21:
                # Against the other choice here, followed by the best play.
                costs[total, bank] += chance * (stay[place] - hit[place]) * (1 if drawing else -1)
            if drawing:
                chance /= len(DECK) - 1 - len(cards)
                for value, left, grown in safe:
                    reach[grown] += chance * (left - (value == bank))
            else:
                result += chance * (stay[place] + 1)
    dearest = sorted(costs.items(), key=lambda item: -item[1])
    return Chart(draws, result, {cell: cost for cell, cost in dearest if cost > NOISE})


@cache
def _worths(standing: bytes, bank: int) -> tuple[tuple[float, ...], list[float]]:
    """For each hand, the expected result of standing, and of one card followed by the best play."""
    count = len(hands())
    stay = struct.unpack_from(f"<{count}d", standing, 8 * count * (bank - 1))
    hit, payback = [0.0] * count, [0.0] * count
    for place in reversed(range(count)):
        cards, _, safe = hands()[place]
        back = 0.0
        for value, left, grown in safe:
            back += (left - (value == bank)) * payback[grown]
        hit[place] = back / (len(DECK) - 1 - len(cards)) - 1
        payback[place] = max(stay[place], hit[place]) + 1
    return stay, hit

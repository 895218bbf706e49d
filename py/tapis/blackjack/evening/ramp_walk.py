"""The money of a player who follows a ramp, or bets all the stakes left if they are fewer.

High counts come in runs: one evening has no large bet, and the next has fifty. So evenings are
drawn from simulated counts and sorted by how much they bet. Each kind is a Brownian motion.
"""

from functools import cache
from itertools import accumulate, pairwise
from math import floor, sqrt
from operator import mul
from statistics import NormalDist, fmean
from typing import NamedTuple

from tapis.blackjack.cards import DECK
from tapis.blackjack.evening.motion import Motion
from tapis.blackjack.evening.ramp import MOST_STEPS, Ramp
from tapis.blackjack.evening.spread import Spread, moment
from tapis.blackjack.evening.walk import Walk
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.chances import dot
from tapis.blackjack.shoe import behind_cut_card
from tapis.chance import Chance

_ROUNDS, _EVENINGS, _CARDS_A_ROUND = 12_000, 400, 5.4
_CUTS = (0, 0.15, 0.3, 0.45, 0.6, 0.72, 0.82, 0.9, 0.96, 1)
"""Between the kinds of evening, from the calmest. The wild ones differ most."""
_SHORT_HANDS = 3
"""As in `walk`, but with a bet of the usual size among those that break a player."""
_LUMPS = 0.2
"""A motion goes broke a little sooner than whole bets do: by this share of one, in simulations."""
_GROWTH = 0.25
"""A small pocket that lasts grows as this power of the hands played, in simulations."""

_counts: dict[int, bytes] = {}


def counts_in_turn(decks: int) -> Work[bytes]:
    """The true count of round after round, as a ramp reads it: from 1 to `MOST_STEPS`."""
    if decks not in _counts:
        chance, counts, normal = Chance(f"counts {decks}"), list[int](), _normal()
        depths, left = [], float(decks * len(DECK))  # The decks left, then what the round does.
        while left >= behind_cut_card(decks):
            kept = 1 - _CARDS_A_ROUND / left
            swing = sqrt(_CARDS_A_ROUND * kept * 40 / len(DECK))  # 40 cards in 52 count.
            depths.append((left / len(DECK), kept, swing))
            left *= kept
        while len(counts) < _ROUNDS:
            yield
            running = 0.0
            for left, kept, swing in depths:
                true = round(running) / left
                counts.append(1 if true < 2 else min(int(true), MOST_STEPS))
                running = running * kept + swing * chance.pick(normal)
        _counts[decks] = bytes(counts)
    return _counts[decks]


@cache
def _normal() -> list[float]:
    return [NormalDist().inv_cdf((place + 0.5) / 200) for place in range(200)]


class _Kind(NamedTuple):
    share: float
    motion: Motion
    bet: float  # The size of the bets that make most of its spread.


class RampWalk:
    """Amounts are in the ramp's smallest bet. `flat` is the same evening with no other bet."""

    def __init__(self, spread: Spread, ramp: Ramp, flat: Walk, counts: bytes) -> None:
        self.hands, self.step, self._flat = flat.hands, flat.step, flat
        self._short_loss = spread.mean - moment(spread.short, 1)
        self._bets = bets = [stakes / min(ramp) for stakes in ramp]
        means, squares = [0.0] * len(ramp), [0.0] * len(ramp)  # Each level's part in a round's.
        for count, worth in spread.by_count.items():
            place = min(max(count, 1), len(ramp)) - 1
            means[place] += worth.share * worth.mean
            squares[place] += worth.share * worth.square
        self._means, self._squares = means, squares
        mean = dot(means, bets)
        weights = [square * bet**2 for square, bet in zip(squares, bets, strict=True)]
        self.mean, self.sd = mean * self.hands, sqrt((sum(weights) - mean**2) * self.hands)

        evenings = sorted(
            _evenings(counts, len(ramp), self.hands), key=lambda each: dot(each, weights)
        )
        self._often = []  # Each kind's share, and how often it is at each level.
        for low, high in pairwise(_CUTS):
            alike = evenings[round(low * _EVENINGS) : round(high * _EVENINGS)]
            often = [fmean(level) * self.hands for level in zip(*alike, strict=True)]
            self._often.append((high - low, often))
        self._kinds_by_bet: dict[float, list[_Kind]] = {}

    def ruin(self, pocket: float) -> float:
        return max(0, 1 - self.above(pocket, -pocket - 1))

    def expected(self, pocket: float) -> float:
        result = 0.0
        for kind in self._kinds(pocket):
            limit = self._limit(kind, pocket)
            lost = self._shortfall(kind, pocket) * kind.motion.fall(limit)
            result += kind.share * (kind.motion.expected(limit) - lost)
        return result

    def above(self, pocket: float, gain: float) -> float:
        beyond, chance = (floor(gain / self.step + 1e-9) + 0.5) * self.step, 0.0
        for kind in self._kinds(pocket):
            if kind.bet == 1:
                chance += kind.share * self._flat.above(pocket, gain)
            else:
                limit = self._limit(kind, pocket) + _LUMPS * (min(kind.bet, pocket) - 1)
                chance += kind.share * kind.motion.above(
                    limit, beyond if gain > -pocket else -limit
                )
        return chance

    def _kinds(self, pocket: float) -> list[_Kind]:
        """Nobody bets more than they hold, so a small pocket makes a calmer evening."""
        most = min(max(self._bets), max(1, floor(pocket + 1e-9)) * self.hands**_GROWTH)
        if most not in self._kinds_by_bet:
            bets, kinds = [min(bet, most) for bet in self._bets], []
            for share, often in self._often:
                staked = [*map(mul, often, bets)]
                variances = [*map(mul, map(mul, staked, bets), self._squares)]
                motion = Motion(dot(staked, self._means), sqrt(sum(variances)))
                bet = sum(map(mul, variances, bets)) / sum(variances)
                kinds.append(_Kind(share, motion, bet))
            self._kinds_by_bet[most] = kinds
        return self._kinds_by_bet[most]

    def _shortfall(self, kind: _Kind, pocket: float) -> float:
        return _SHORT_HANDS * self._short_loss * min(kind.bet, pocket)

    def _limit(self, kind: _Kind, pocket: float) -> float:
        held = floor(pocket / self.step + 1e-9) * self.step
        return held - (1 - self.step) / 2 - self._shortfall(kind, pocket)


def _evenings(counts: bytes, levels: int, hands: int) -> list[tuple[float, ...]]:
    """How often each evening is at each level of the ramp, where the usual is 1."""
    starts, columns = range(0, _EVENINGS * (_ROUNDS // _EVENINGS), _ROUNDS // _EVENINGS), []
    for level in range(1, levels + 1):
        is_there = bytes(min(count, levels) == level for count in range(256))
        so_far = [*accumulate(counts.translate(is_there), initial=0)]
        times = []
        for start in starts:
            laps, end = divmod(start + hands, len(counts))
            times.append(laps * so_far[-1] + so_far[end] - so_far[start])
        usual = fmean(times)
        columns.append([each / usual if usual else 1 for each in times])
    return [*zip(*columns, strict=True)]

"""How one round played by the chart can end, at a given true count.

The first three cards come out of the table's own shoe. The later ones are put back, and a pair is
split into three hands at most. That moves the mean a little, but hardly how it follows the count.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from tapis.blackjack.cards import ACE, DECK, TEN, VALUES, count_values
from tapis.blackjack.casino import HALF, bank_draws, may_double, may_surrender, points
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.chances import dot
from tapis.blackjack.odds.chart import first_hands
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.rules import PAYS, Rules
from tapis.blackjack.shoe import tag

Endings = dict[int, float]
"""The chance of each result, in tenths of the bet."""

_BUST, _BLACKJACK = 0, 22
_TOTALS = (_BUST, 16, 17, 18, 19, 20, 21)  # Any lower total does as well as 16.
_FINALS = [(total, stake) for stake in (STAKE, 2 * STAKE) for total in _TOTALS]
_Finals = Sequence[float]
"""A hand's chance of each of `_FINALS`."""


def endings_at(rules: Rules, true_count: float, is_short: bool = False) -> Work[Endings]:
    """A player who `is_short` can pay for neither a double nor a split."""
    shoe = {
        value: rules.decks * count * (1 - tag(value) * true_count / 40)
        for value, count in zip(VALUES, count_values(DECK), strict=True)
    }
    endings: Endings = defaultdict(float)
    for up in VALUES:
        yield
        for net, chance in _Against(rules, up, shoe, is_short).endings().items():
            endings[net] += chance * shoe[up] / sum(shoe.values())
    return dict(endings)


class _Against:
    """The rounds against one up card."""

    def __init__(self, rules: Rules, up: int, shoe: dict[int, float], is_short: bool) -> None:
        self._rules, self._up, self._is_short = rules, up, is_short
        self._shoe = shoe | {up: shoe[up] - 1}
        self._left = sum(self._shoe.values())
        self._draws = [count / self._left for count in self._shoe.values()]
        self._after, self._drawn = cache(self._play), cache(self._play_on)

    def endings(self) -> Endings:
        rules, endings, bank = self._rules, defaultdict[int, float](float), self._bank()
        peeked = bank.pop(_BLACKJACK) if rules.peek else 0
        chances, finals = [], []
        for hand in first_hands(rules):
            chance = self._chance_of(*hand)
            if hand == (ACE, TEN):
                tied = peeked or bank.get(_BLACKJACK, 0)
                endings[0] += chance * tied
                endings[PAYS[rules.pays]] += chance * (1 - tied)
                continue
            endings[-STAKE] += chance * peeked
            move = _move(
                rules, hand if hand[0] == hand[1] else _alike(*hand), self._up, self._is_short
            )
            if move is Move.SURRENDER:
                endings[-HALF] += chance * (1 - peeked)
            elif move is Move.SPLIT:
                self._split(hand[0], chance, bank, endings)
            else:
                chances.append(chance)
                finals.append(self._after(move, sum(hand), ACE in hand))
        together = _mixed(chances, finals)
        for total, chance in bank.items():
            for net, share in _settled(together, total).items():
                endings[net] += chance * share
        return endings

    def _chance_of(self, first: int, second: int) -> float:
        others = self._shoe[second] - 1 if first == second else 2 * self._shoe[second]
        return self._shoe[first] * others / self._left / (self._left - 1)

    def _bank(self) -> dict[int, float]:
        ends = dict.fromkeys((_BUST, *_TOTALS[2:], _BLACKJACK), 0.0)
        hands = defaultdict(float, {(self._up, self._up == ACE): 1.0})
        while hands:
            chance = hands.pop(lowest := min(hands))
            steps = _bank_steps(self._rules.h17, *lowest, is_first=lowest[0] == self._up)
            for step, share in zip(steps, self._draws, strict=True):
                if isinstance(step, int):
                    ends[step] += chance * share
                else:
                    hands[step] += chance * share
        return ends

    def _play(self, move: Move, hard: int, has_ace: bool) -> _Finals:
        if move is Move.STAND:
            return _final(hard, has_ace)
        then = self._drawn if move is Move.HIT else _doubled
        return _mixed(
            self._draws, [then(hard + value, has_ace or value == ACE) for value in VALUES]
        )

    def _play_on(self, hard: int, has_ace: bool) -> _Finals:
        if points(hard, has_ace) >= 21:
            return _final(hard, has_ace)
        cards = (ACE, hard - ACE, 0) if has_ace else (hard, 0, 0)
        return self._after(_move(self._rules, cards, self._up), hard, has_ace)

    def _split(self, pair: int, chance: float, bank: dict[int, float], endings: Endings) -> None:
        finals = []
        for value in VALUES:
            hand = _alike(pair, value)
            move = Move.STAND if pair == ACE else _move(self._rules, hand, self._up, is_split=True)
            finals.append(self._after(move, sum(hand), ACE in hand))
        again = self._draws[pair - 1] if pair != ACE or self._rules.rsa else 0
        draws = [*self._draws]
        draws[pair - 1] -= again
        each, two = _mixed([share / (1 - again) for share in draws], finals), (1 - again) ** 2
        for total, share in bank.items():
            one = _settled(each, total)
            others = _added({net: (1 - two) * part for net, part in one.items()}, one)
            for net, part in one.items():
                others[net] += two * part
            for net, part in _added(one, others).items():
                endings[net] += chance * share * part


def _alike(first: int, second: int) -> tuple[int, int]:
    """Unless it splits, the chart reads only a hand's sum, and whether it has an ace."""
    return (ACE, first + second - ACE) if ACE in (first, second) else (first + second, 0)


@cache
def _bank_steps(
    h17: bool, hard: int, has_ace: bool, is_first: bool
) -> list[int | tuple[int, bool]]:
    """For each card, the total on which the bank then ends, or the hand from which it draws."""
    steps: list[int | tuple[int, bool]] = []
    for value in VALUES:
        total = points(*(hand := (hard + value, has_ace or value == ACE)))
        if bank_draws(Rules(h17=h17), total, soft=total != hand[0]):
            steps.append(hand)
        else:
            steps.append(_BUST if total > 21 else _BLACKJACK if total == 21 and is_first else total)
    return steps


@lru_cache(maxsize=4096)
def _move(
    rules: Rules, hand: tuple[int, ...], up: int, is_short: bool = False, is_split: bool = False
) -> Move:
    total, is_first = points(sum(hand), ACE in hand), len(hand) == 2
    allowed = {
        Move.STAND: True,
        Move.HIT: True,
        Move.DOUBLE: is_first
        and not is_short
        and may_double(rules, total)
        and rules.das >= is_split,
        Move.SPLIT: is_first and not (is_short or is_split) and hand[0] == hand[1],
        Move.SURRENDER: is_first and not is_split and may_surrender(rules, up),
    }
    return chart_for(rules).move(rules, hand, up, [move for move in allowed if allowed[move]])


@cache
def _final(hard: int, has_ace: bool, stake: int = STAKE) -> _Finals:
    total = points(hard, has_ace)
    return [float(each == (_BUST if total > 21 else max(total, 16), stake)) for each in _FINALS]


_doubled = partial(_final, stake=2 * STAKE)


def _mixed(chances: Sequence[float], finals: Sequence[_Finals]) -> _Finals:
    return [dot(chances, column) for column in zip(*finals, strict=True)]


@cache
def _nets(bank: int) -> list[int]:
    return [
        stake * (((total > bank) - (total < bank)) if total else -1) for total, stake in _FINALS
    ]


def _settled(finals: _Finals, bank: int) -> Endings:
    endings: Endings = defaultdict(float)
    for net, chance in zip(_nets(bank), finals, strict=True):
        if chance:
            endings[net] += chance
    return endings


def _added(first: Endings, second: Endings) -> Endings:
    endings: Endings = defaultdict(float)
    others = [*second.items()]
    for net, chance in first.items():
        for other, share in others:
            endings[net + other] += chance * share
    return endings

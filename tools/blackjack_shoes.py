"""Rounds played by the chart through the real rules, for the tools that simulate."""

from argparse import ArgumentParser
from collections.abc import Iterator

from tapis.blackjack.cards import DECK, value
from tapis.blackjack.casino import AMPLE, deal_round
from tapis.blackjack.odds.chart import Chart
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.request import read_request
from tapis.blackjack.rounds import Round
from tapis.blackjack.rules import Rules, decks
from tapis.blackjack.shoe import behind_cut_card, tag
from tapis.chance import Chance
from tapis.links import Link

_VALUES, _TAGS = [0, *map(value, DECK)], [0, *map(tag, DECK)]


def casino_table(name: str, parser: ArgumentParser) -> Rules:
    link = Link(f"rules={name}")
    rules = read_request(link).rules
    if rules is None or link.ignored:
        parser.error(f"not a casino table: {name}")
    return rules


def dealing(shoe: list[int], chance: Chance) -> Iterator[int]:
    """A Fisher-Yates shuffle that goes only as far as cards are taken."""
    for last in reversed(range(len(shoe))):
        other = chance.below(last + 1)
        shoe[last], shoe[other] = shoe[other], shoe[last]
        yield shoe[last]


def play_by_chart(
    rules: Rules | None, chart: Chart, cards: Iterator[int], funds: int = AMPLE
) -> Round:
    game = deal_round(rules, cards, funds)
    while game.net is None:
        hand = [_VALUES[card] for card in game.hand.cards]
        game.play(chart.move(rules, hand, _VALUES[game.bank[0]], game.legal_moves))
    return game


class Shoe:
    """It is shuffled at the cut card, or in the classic game after each round."""

    def __init__(self, rules: Rules | None, chance: Chance) -> None:
        self._rules, self._chance, self._all = rules, chance, [*DECK] * decks(rules)
        self._fewest = behind_cut_card(rules.decks) if rules else len(DECK)
        self._shuffle()

    @property
    def true_count(self) -> float:
        return self._running * len(DECK) / self.left

    def play(self, funds: int = AMPLE) -> int:
        """One round's result, in tenths of its bet."""
        game = play_by_chart(self._rules, chart_for(self._rules), self._cards, funds)
        self.left -= len(game.dealt)
        self._running += sum(_TAGS[card] for card in game.dealt)
        if self.left < self._fewest or not self._rules:
            self._shuffle()
        return game.net or 0

    def _shuffle(self) -> None:
        self._cards, self.left, self._running = dealing(self._all, self._chance), len(self._all), 0

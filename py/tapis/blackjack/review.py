"""Statistics: judge each decision in a table's journal, and tell luck from play."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from tapis import saves
from tapis.blackjack.cards import ACE, DECK, count_values
from tapis.blackjack.casino import AMPLE, deal_round, points
from tapis.blackjack.journal import Journal
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import Position, advise, decisions_in, remove
from tapis.blackjack.odds.chart import INSURANCE as INSURANCE
from tapis.blackjack.odds.chart import row_of
from tapis.blackjack.odds.verdict import charted_move
from tapis.blackjack.rounds import STAKE, Round, plain
from tapis.blackjack.rules import Rules, decks
from tapis.blackjack.shoe import behind_cut_card
from tapis.blackjack.table import read_cards, replay


class Situation(NamedTuple):
    """A hand against an up card, named as the chart names its rows, or the offer of insurance."""

    row: str  # With its true total: "hard 20" is one, although the chart stops at 19.
    up: int
    cards: int = 0  # How many a casino hand holds, once it has more than two.
    split: bool = False  # It comes from a split.


def situation_of(position: Position) -> Situation:
    if Move.INSURE in position.moves:
        return Situation(INSURANCE, position.up)
    rules, hand, up = position.rules, position.hand, position.up
    row = row_of(rules, hand, Move.SPLIT in position.moves)
    if rules is None:
        return Situation(row, up)
    if not row.startswith("pair"):
        row = f"{row.split()[0]} {points(sum(hand), ACE in hand)}"
    return Situation(row, up, len(hand) if len(hand) > 2 else 0, position.hands > 1)


class Replay(NamedTuple):
    """A round as it stood when a decision was made."""

    cards: list[int]
    moves: list[Move]
    funds: int

    def round(self, rules: Rules | None) -> Round:
        game = deal_round(rules, self.cards, self.funds)
        game.play(*self.moves)
        return game


def before_move(round: Round, place: int) -> Replay:
    game = Replay(round.dealt, round.moves[:place], round.funds).round(round.rules)
    return Replay(game.dealt, game.moves, round.funds)


class Played:
    """A round of the journal, played again through the rules, or refused as `Damaged`."""

    def __init__(self, rules: Rules | None, entry: object) -> None:
        self.entry = data = saves.record(entry)
        self.bet = saves.integer(data.get("bet"), 1)
        unseen = tuple(saves.integer(count) for count in saves.items(data.get("unseen")))
        cards = read_cards(data.get("cards"))
        whole = count_values([*DECK] * decks(rules))
        saves.require(len(unseen) == len(whole), "a count for each value")
        saves.require(min(map(sub, whole, unseen)) >= 0, "cards of this shoe")
        saves.require(sum(unseen) >= behind_cut_card(decks(rules)), "enough cards")
        saves.require(min(remove(unseen, cards)) >= 0, "cards that were left")

        # Spare cards follow, so that a round cut short is refused like any other wrong one.
        funds = saves.integer(data.get("funds"), STAKE, AMPLE)
        self.round = deal_round(rules, [*cards, *DECK], funds)
        replay(self.round, data.get("moves"))
        saves.require(self.round.net is not None and self.round.dealt == cards, "a whole round")
        self.won = plain(self.bet * (self.round.net or 0) / STAKE)
        self.decisions = decisions_in(self.round, unseen)
        self.costs = [saves.number(cost, 0, 20) for cost in saves.items(data.get("costs", []))]
        saves.require(len(self.costs) <= len(self.decisions), "at most one cost for each move")

    @property
    def mistakes(self) -> dict[int, float]:
        """The cost of each wrong move judged so far, by its place. The chart's is never wrong."""
        judged = enumerate(zip(self.decisions, self.costs, strict=False))
        return {
            place: cost
            for place, ((position, move), cost) in judged
            if cost and move is not charted_move(position)
        }


class Curves(NamedTuple):
    """Chips won since the journal's first round, after each round."""

    actual: list[float]
    deserved: list[float]  # What the player's decisions earn on average. The rest is luck.
    best: list[float]  # What the best decisions earn on average.


class Review:
    def __init__(self, rules: Rules | None) -> None:
        self.rules = rules
        self.rounds: list[Played] = []
        self._judged: dict[str, saves.Data] = {}

    def read(self, journal: Journal, report: Callable[[float], object]) -> Work[None]:
        yield from self.replay(journal)
        yield from self.judge(report)

    def replay(self, journal: Journal) -> Work[None]:
        """A damaged round is left out. From here on, the figures can be read as they stand."""
        for entry in journal:
            yield
            with suppress(saves.Damaged):
                self.rounds.append(Played(self.rules, entry))

    def judge(self, report: Callable[[float], object]) -> Work[None]:
        """Judge every decision that has not been yet."""
        waiting = [played for played in self.rounds if len(played.costs) < len(played.decisions)]
        for done, played in enumerate(waiting):
            report(done / len(waiting))
            for position, move in played.decisions[len(played.costs) :]:
                advice = yield from advise(position)
                played.costs.append(float(f"{advice.cost(move):.4g}"))
            self._judged[repr(played.entry)] = played.entry | {"costs": played.costs}

    def annotate(self, journal: Journal) -> Journal:
        """The journal as it is now, with the new judgements, so that they are made only once."""
        if not self._judged:
            return journal
        return [self._judged.get(repr(entry), entry) for entry in journal]

    @property
    def decisions(self) -> int:
        return sum(len(played.costs) for played in self.rounds)

    @property
    def mistakes(self) -> Counter[Situation]:
        return Counter(situation for situation, _, _ in self._each_mistake())

    @property
    def replays(self) -> dict[Situation, Replay]:
        """The latest of each mistake."""
        return {each: before_move(played.round, n) for each, played, n in self._each_mistake()}

    def _each_mistake(self) -> Iterator[tuple[Situation, Played, int]]:
        for played in self.rounds:
            for place in played.mistakes:
                yield situation_of(played.decisions[place][0]), played, place

    def curves(self, edge: float) -> Curves:
        steps = (
            [played.won for played in self.rounds],
            [played.bet * (edge - sum(played.mistakes.values())) for played in self.rounds],
            [played.bet * edge for played in self.rounds],
        )
        return Curves(*([*accumulate(each, initial=0.0)] for each in steps))

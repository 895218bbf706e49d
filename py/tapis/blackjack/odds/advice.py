"""The coach's answer: what each legal move is worth, from what the player can see."""

from collections.abc import Callable
from typing import NamedTuple

from tapis.blackjack.cards import ACE, TEN, Counts, count_values, value
from tapis.blackjack.casino import HALF, MOST_HANDS, deal_round, most_hands_of
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.bank import BLACKJACK, BUST, ONE, bank_for
from tapis.blackjack.odds.search import Search, Spot
from tapis.blackjack.odds.splits import Split
from tapis.blackjack.rounds import STAKE, Round
from tapis.blackjack.rules import PAYS, Rules

NOISE = 1e-12
"""Two results closer than this are equal."""
REMEMBERED = 400


class Position(NamedTuple):
    """All that the coach is told: values, never the hole card or the order of the shoe."""

    rules: Rules | None
    hand: tuple[int, ...]
    up: int
    unseen: Counts  # The hole card is among them.
    moves: tuple[Move, ...]
    hands: int = 1
    spare: int = 2 * MOST_HANDS  # How many more stakes the player can pay.


Decision = tuple[Position, Move]


class Advice(NamedTuple):
    results: dict[Move, float]  # In first stakes: of the hand in play, or of the insurance alone.
    bust: float  # The chance that one more card goes over 21.
    bank: dict[int, float]  # The chance of each total if the player stands, BLACKJACK and BUST too.
    estimated: bool  # The split counts on doubles that the player might not be able to pay.

    @property
    def best(self) -> Move:
        return next(move for move in self.results if not self.cost(move))

    def cost(self, move: Move) -> float:
        """What this move gives up, on average, against the best one."""
        gap = max(self.results.values()) - self.results[move]
        return gap if gap > NOISE else 0


def remove(unseen: Counts, cards: list[int]) -> Counts:
    return tuple(a - b for a, b in zip(unseen, count_values(cards), strict=True))


def position_in(round: Round, unseen_at_deal: Counts) -> Position:
    return Position(
        round.rules,
        tuple(sorted(value(card) for card in round.hand.cards)),
        value(round.bank[0]),
        remove(unseen_at_deal, round.face_up),
        round.legal_moves,
        len(round.hands),
        (round.funds - round.staked) // STAKE,
    )


def decisions_in(round: Round, unseen_at_deal: Counts) -> list[Decision]:
    """Each move of a round, with the position in which it was made."""
    game = deal_round(round.rules, round.dealt, round.funds)
    decisions = []
    for move in round.moves:
        decisions.append((position_in(game, unseen_at_deal), move))
        game.play(move)
    return decisions


_answers: dict[Position, Advice] = {}


def advise(position: Position, early: Callable[[Move], object] | None = None) -> Work[Advice]:
    """The latest answers are kept, since a decision is judged again after it is made."""
    if position not in _answers:
        _answers[position] = yield from work_out(position, early)
        if len(_answers) > REMEMBERED:
            del _answers[next(iter(_answers))]
    return _answers[position]


def work_out(position: Position, early: Callable[[Move], object] | None = None) -> Work[Advice]:
    """With a pair, `early` is told an obvious best move before the split's exact figure is in."""
    rules, hand, up, unseen, moves, hands, spare = position
    search = Search(rules, (yield from bank_for(rules, up)))
    spot = search.start(hand, unseen)
    if Move.INSURE in moves:  # Nobody has peeked yet.
        insure = (3 * search.blackjack(spot) - 1) * HALF / STAKE
        results = {Move.DECLINE: 0, Move.INSURE: insure}
        return Advice(results, 0, _bank_totals(search, spot, peeked=False), estimated=False)

    results = {}
    most_hands = 1 + min(most_hands_of(rules, hand[0]) - hands, spare) if rules else 1
    for move in moves:
        if move is not Move.SPLIT:
            results[move] = yield from expected(search, spot, move, unsplit=hands == 1)
    if rules and Move.SPLIT in moves:
        split, at_risk = Split(search, hand[0], unseen), search.at_risk(spot)
        other = max(results, key=results.__getitem__)
        lead = (yield from split.estimate(rules)) / at_risk - results[other]
        if early and abs(lead) > _doubt(sum(unseen)):
            early(Move.SPLIT if lead > 0 else other)
        once = (yield from split.result(rules, 2)) / at_risk
        if early and once > results[other] + NOISE:  # Resplitting is only ever chosen if it adds.
            early(Move.SPLIT)
        results[Move.SPLIT] = max(once, (yield from split.result(rules, most_hands)) / at_risk)
        results = {move: results[move] for move in moves}
    doubles = most_hands if rules and rules.das and hand[0] != ACE else 0
    peeked = bool(rules and rules.peek)
    return Advice(
        results,
        _bust(search, spot, peeked),
        _bank_totals(search, spot, peeked),
        estimated=Move.SPLIT in moves and spare < most_hands - 1 + doubles,
    )


def _doubt(unseen: int) -> float:
    """By how many stakes a split's estimate must lead or trail for the best move to be obvious.

    Over 2,500 random shoes and pairs, it was on the wrong side by at most 2.5 / unseen.
    """
    return 0.03 + 10 / unseen


def expected(search: Search, spot: Spot, move: Move, unsplit: bool = True) -> Work[float]:
    """The expected result of any move but a split, once the bank has peeked if it does."""
    if move is Move.SURRENDER:
        return -HALF / STAKE
    if search.rules and unsplit and move is Move.STAND and spot.cards == ONE[ACE] + ONE[TEN]:
        result = PAYS[search.rules.pays] / STAKE * (1 - search.blackjack(spot))
    else:
        result = yield from search.result(spot, move)
    return result / search.at_risk(spot)


def _bust(search: Search, spot: Spot, peeked: bool) -> float:
    """After a peek the hole card is known not to make a blackjack, which shifts the next card."""
    left = sum(spot.unseen)
    ruled_out = {ACE: TEN, TEN: ACE}.get(search.bank.up) if peeked else None
    holes = left - spot.unseen[ruled_out - 1] if ruled_out else left
    chance = 0.0
    for card, count in enumerate(spot.unseen, start=ACE):
        if spot.hard + card > 21:
            in_hole = 0 if card == ruled_out else count / holes
            chance += (count - in_hole) / (left - 1)
    return chance


def _bank_totals(search: Search, spot: Spot, peeked: bool) -> dict[int, float]:
    bank, player = search.bank, search.total(spot)
    if not search.rules and bank.up >= player:
        return {bank.up: 1, BUST: 0}
    ends = range(17, 22) if search.rules else range(player, min(22, player + TEN))
    totals = {total: bank.ending_on(total, spot.chances, player) for total in ends}
    possible = 1 - search.blackjack(spot) if peeked else 1
    if not peeked and search.blackjack(spot):
        totals[BLACKJACK] = search.blackjack(spot)
    totals[BUST] = max(0, possible - sum(totals.values()))
    return {total: chance / possible for total, chance in totals.items()}

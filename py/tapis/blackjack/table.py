"""A table: round after round under one set of rules, and its save.

A save holds the shuffled cards, the moves of the last round, and the tally from before that round.
Loading plays those moves again, so a saved table is always one that the rules can reach.
"""

from collections.abc import Sequence
from typing import Self

from tapis import saves
from tapis.blackjack.cards import DECK, Counts, count_values
from tapis.blackjack.moves import Move, Outcome
from tapis.blackjack.rounds import ClassicRound, Illegal, Round
from tapis.blackjack.rules import Rules, decks
from tapis.chance import Chance

MOST_MOVES = 100


class Table:
    """The classic table: one deck, shuffled for each round. `CasinoTable` adds a shoe and chips.

    >>> table = Table()
    >>> table.deal_practice([10, 23], Chance("example"))
    >>> table.play(Move.STAND)
    >>> table.round.outcome
    <Outcome.TIE: 'tie'>
    """

    rules: Rules | None = None
    bet = 1
    refilled = False  # The player has taken a fresh stack since the last round.

    def __init__(self) -> None:
        self.cards: list[int] = []
        self.start = 0  # Where the round's first card is in `cards`.
        self.round: Round | None = None
        self.earlier = dict.fromkeys(Outcome, 0)  # How the rounds before this one ended.

    @property
    def all_cards(self) -> list[int]:
        return [*DECK] * decks(self.rules)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.round.legal_moves if self.round else ()

    @property
    def is_broke(self) -> bool:
        return False

    @property
    def legal_bets(self) -> Sequence[int]:
        return [] if self.legal_moves else [self.bet]

    @property
    def tally(self) -> dict[Outcome, int]:
        last = self.round.outcome if self.round else None
        return {outcome: count + (outcome is last) for outcome, count in self.earlier.items()}

    @property
    def unseen_at_deal(self) -> Counts:
        """What the player could know of the cards left when the round began."""
        return count_values(self.cards[self.start :] or self.all_cards)

    def deal(self, chance: Chance, bet: int = 1) -> None:
        """Start the next round. The one in progress cannot be left."""
        if bet not in self.legal_bets:
            raise Illegal(f"bet {bet}")
        self.earlier = self.tally
        self._prepare(chance, bet)
        self.round = self._new_round()

    def deal_practice(self, top: Sequence[int], chance: Chance) -> None:
        """Deal these cards first, then the rest of a full deck or shoe, shuffled."""
        rest = self.all_cards
        for card in top:
            rest.remove(card)
        self.cards, self.start = [*top, *chance.shuffled(rest)], 0
        self.round = self._new_round()

    def play(self, *moves: Move) -> None:
        if self.round is None:
            raise Illegal("no round")
        self.round.play(*moves)

    def write(self) -> saves.Data:
        moves = self.round.moves if self.round else []
        return {"cards": self.cards, "moves": moves, "tally": self.earlier}

    def read(self, data: saves.Data) -> Self:
        """Take up a save on a new table, or raise `Damaged`."""
        self.cards = read_cards(data.get("cards"))
        saves.require(sorted(self.cards) == sorted(self.all_cards), "whole decks")
        tally = saves.record(data.get("tally"))
        self.earlier = {outcome: saves.integer(tally.get(outcome)) for outcome in Outcome}
        self.round = self._new_round()
        replay(self.round, data.get("moves"))
        return self

    def _prepare(self, chance: Chance, bet: int) -> None:
        self.cards = chance.shuffled(DECK)

    def _new_round(self) -> Round:
        return ClassicRound(self.cards)


def read_cards(data: object) -> list[int]:
    return [saves.integer(card, DECK[0], DECK[-1]) for card in saves.items(data, 1000)]


def replay(round: Round, moves: object) -> None:
    """Play stored moves."""
    try:
        round.play(*[saves.one_of(move, [*Move]) for move in saves.items(moves, MOST_MOVES)])
    except Illegal as error:
        raise saves.Damaged("expected legal moves") from error

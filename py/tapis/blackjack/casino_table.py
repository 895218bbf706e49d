"""The casino table: a shoe that lasts several rounds, and a stack of play chips.

Every bet is a multiple of five chips and every result a whole number of tenths of the bet, so
chips are counted in halves, which floats hold exactly. Nothing is ever rounded.
"""

from typing import Self

from tapis import saves
from tapis.blackjack.casino import AMPLE, CasinoRound
from tapis.blackjack.rounds import STAKE, Round, plain
from tapis.blackjack.rules import Rules
from tapis.blackjack.shoe import behind_cut_card
from tapis.blackjack.table import Table
from tapis.chance import Chance

CHIPS = (5, 10, 50, 100, 500)
LEAST_BET, BET_STEP = 10, 5
FRESH_STACK = 1000


class CasinoTable(Table):
    rules: Rules

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.bet = LEAST_BET
        self.stack: float = FRESH_STACK  # The chips before this round's bet.
        self.cut_card = len(self.all_cards) - behind_cut_card(rules.decks)

    def in_chips(self, tenths: int) -> float:
        return tenths * self.bet / STAKE

    @property
    def chips(self) -> float:
        """The chips that the player holds: those on the table are not among them."""
        if self.round is None:
            return self.stack
        net = self.round.net
        won = self.in_chips(-self.round.staked if net is None else net)
        return plain(self.stack + won + FRESH_STACK * self.refilled)

    @property
    def is_broke(self) -> bool:
        return not self.legal_moves and self.chips < LEAST_BET

    @property
    def next_stack(self) -> float:
        """What the next round starts with: a fresh stack joins what is too little to bet."""
        return self.chips + FRESH_STACK * self.is_broke

    @property
    def legal_bets(self) -> range:
        return range(LEAST_BET, 0 if self.legal_moves else int(self.next_stack) + 1, BET_STEP)

    @property
    def used(self) -> int:
        """How many cards have left the shoe."""
        return self.start + (len(self.round.dealt) if self.round else 0)

    @property
    def must_shuffle(self) -> bool:
        return not self.cards or self.used > self.cut_card

    def write(self) -> saves.Data:
        chips: saves.Data = {"start": self.start, "stack": self.stack, "bet": self.bet}
        return super().write() | chips | ({"refilled": True} if self.refilled else {})

    def read(self, data: saves.Data) -> Self:
        self.start = saves.integer(data.get("start"), 0, self.cut_card)
        self.bet = saves.integer(data.get("bet"), LEAST_BET)
        self.stack = plain(saves.number(data.get("stack"), self.bet))
        saves.require(not (self.bet % BET_STEP or self.stack % 0.5), "amounts that chips can make")
        super().read(data)
        self.refilled = saves.flag(data.get("refilled", False)) and self.is_broke
        return self

    def _prepare(self, chance: Chance, bet: int) -> None:
        self.stack, self.bet, self.refilled = self.next_stack, bet, False
        if self.must_shuffle:
            self.cards, self.start = chance.shuffled(self.all_cards), 0
        else:
            self.start = self.used

    def _new_round(self) -> Round:
        funds = min(AMPLE, int(self.stack * STAKE // self.bet))
        return CasinoRound(self.rules, self.cards[self.start :], funds)

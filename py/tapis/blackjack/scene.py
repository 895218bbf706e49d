"""What the player can see. The bank's turn is decided at once, and only shown card by card."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.moves import Move
from tapis.blackjack.rounds import STAKE, Hand, Round, plain
from tapis.blackjack.table import Table


class Phase(StrEnum):
    EMPTY = "empty"  # A casino table, before the deal.
    INSURANCE = "insurance"
    PLAYER = "player"
    BANK = "bank"
    OVER = "over"


class Scene(NamedTuple):
    table: Table
    round: Round | None
    phase: Phase
    hands: list[Hand]
    bank: list[int]  # The cards that it has shown.
    player: list[int]  # The cards of all the hands.
    practice: bool

    @property
    def has_hole_card(self) -> bool:
        return bool(self.table.rules and self.table.rules.peek) and len(self.bank) == 1

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.round.legal_moves if self.round else ()

    @property
    def is_betting(self) -> bool:
        return self.phase in (Phase.EMPTY, Phase.OVER) and not self.practice

    @property
    def seen(self) -> list[int]:
        """The cards that have been shown since the shuffle."""
        dealt = self.table.round.dealt if self.table.round else []
        shown = self.player + self.bank if self.round else dealt
        return self.table.cards[: self.table.start] + shown

    @property
    def counted(self) -> list[int]:
        """The cards of the Hi-Lo count. A shoe's last round counts for as long as it is shown."""
        return [] if self.round is None and self.is_before_shuffle else self.seen

    @property
    def is_before_shuffle(self) -> bool:
        return self.is_betting and isinstance(self.table, CasinoTable) and self.table.must_shuffle

    def total(self, cards: list[int]) -> int:
        return self.round.total(cards) if self.round else 0

    def amount(self, tenths: int) -> float:
        """In chips, or in stakes for a practice round, which has no chips."""
        return plain(tenths * (1 if self.practice else self.table.bet) / STAKE)

    def news_since(self, before: "Scene | None") -> tuple[list[int], list[int]]:
        """The cards that have appeared: the player's, then the bank's."""
        if before is None or before.round is not self.round:
            return self.player, self.bank
        drawn = Counter(self.player) - Counter(before.player)
        return [*drawn.elements()], self.bank[len(before.bank) :]


def scene_of(table: Table, unshown: int = 0, practice: bool = False, empty: bool = False) -> Scene:
    """The table with the bank's last `unshown` cards held back, or with its round swept away."""
    round = table.round
    if round is None or empty:
        return Scene(table, None, Phase.EMPTY, [], [], [], practice)
    if round.legal_moves:
        phase = Phase.INSURANCE if Move.INSURE in round.legal_moves else Phase.PLAYER
    else:
        phase = Phase.BANK if unshown else Phase.OVER
    bank = round.bank[: len(round.bank) - unshown]
    player = [card for hand in round.hands for card in hand.cards]
    return Scene(table, round, phase, round.hands, bank, player, practice)

"""What a casino table adds to the page: chips, bets, the shoe and the count."""

from collections.abc import Callable
from functools import partial

from tapis.blackjack.casino_table import BETS, FRESH_STACK, CasinoTable
from tapis.blackjack.rules import Rules
from tapis.blackjack.scene import Phase, Scene
from tapis.blackjack.shoe import hi_lo
from tapis.blackjack.table import Table
from tapis.texts import Text, figure
from tapis.web.blackjack import casino_narration
from tapis.web.blackjack.board import signed
from tapis.web.blackjack.controls import button
from tapis.web.events import on_action
from tapis.web.view import view

MOTTO = Text("Le blackjack paie {pays} · {bank}", "Blackjack pays {pays} · {bank}")
STANDS = Text("La banque reste à 17", "Bank stands on 17")
HITS_SOFT = Text("La banque tire à 17 souple", "Bank hits soft 17")
SHOE = Text("Sabot", "Shoe")
CUT_CARD_OUT = Text("À mélanger", "Shuffle next")
TRUE_COUNT = Text("Hi-Lo (réel {count:+z.1f})", "Hi-Lo (true {count:+z.1f})")
FRESH = Text("Reprendre {n:jeton|jetons}", "Take {n:new chip|new chips}")


class Casino:
    line = staticmethod(casino_narration.line)

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._chosen: int | None = None
        for bet in BETS:
            on_action(f"bet-{bet}", partial(self._choose, bet))

    def tables(self, rules: Rules) -> Callable[[], CasinoTable]:
        self._chosen = None
        return partial(CasinoTable, rules)

    def bet_at(self, table: Table) -> int:
        """The chip that was chosen, or the highest one below it that can be paid."""
        wanted = self._chosen or table.bet
        return max((bet for bet in table.legal_bets if bet <= wanted), default=table.bet)

    def draw(self, scene: Scene, with_count: bool) -> None:
        table = scene.table
        assert isinstance(table, CasinoTable)
        rules, round = table.rules, scene.round
        view("#motto").write(MOTTO(pays=rules.pays, bank=HITS_SOFT if rules.h17 else STANDS))
        settled = scene.phase in (Phase.EMPTY, Phase.OVER)
        chips = table.stack - table.in_chips(round.staked) if round and not settled else table.chips
        view("#chips").write(figure(chips, ","))
        self._draw_shoe(scene, table, with_count)
        if settled and not scene.practice:
            for bet in BETS:
                chip = button(f"bet-{bet}")
                chip.mark("aria-pressed", "true" if bet == self.bet_at(table) else "false")
                chip.mark("aria-disabled", None if bet in table.legal_bets else "true")
            if table.is_broke:
                button("again" if round else "deal").write(FRESH(n=FRESH_STACK))

    def _draw_shoe(self, scene: Scene, table: CasinoTable, count: bool) -> None:
        size = len(table.all_cards)
        seen = table.cards[: table.start] + scene.player + scene.bank
        if scene.round is None:
            seen = table.cards[: table.used]
        left = size - len(seen) - scene.has_hole_card
        shoe = view("#shoe")
        shoe.mark("style", f"--left: {left / size:.3f}; --cut: {1 - table.cut_card / size:.3f}")
        view("main").mark("data-shuffled", bool(scene.round) and not table.start)
        shoe.part("dt").write(CUT_CARD_OUT() if size - left > table.cut_card else SHOE())
        shoe.part("dd").write(left)

        plate = view("#count")
        plate.mark("hidden", not count)
        if count:
            running, true = hi_lo(seen, table.rules.decks)
            plate.part("dt").write(TRUE_COUNT(count=true))
            plate.part("dd").write(signed(running))

    def _choose(self, bet: int) -> None:
        self._chosen = bet
        self._redraw()

"""What a casino table adds to the page: chips, bets, the shoe and the count."""

from tapis.blackjack.casino_table import CHIPS, CasinoTable
from tapis.blackjack.rounds import plain
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.shoe import hi_lo
from tapis.texts import Text, figure
from tapis.web.blackjack.views import board, chips
from tapis.web.view import view

MOTTO = Text("Le blackjack paie {pays} · {bank}", "Blackjack pays {pays} · {bank}")
STANDS = Text("La banque reste à 17", "Bank stands on 17")
HITS_SOFT = Text("La banque tire à 17 souple", "Bank hits soft 17")
SHOE = Text("Sabot", "Shoe")
CUT_CARD_OUT = Text("À mélanger", "Shuffle next")
TRUE_COUNT = Text("Hi-Lo (réel\xa0{count:+z.1f})", "Hi-Lo (true\xa0{count:+z.1f})")
LAST_COUNT = Text("Hi-Lo (puis\xa00)", "Hi-Lo (then\xa00)")


def draw(session: BlackjackSession) -> None:
    scene, table = session.scene, session.table
    assert isinstance(table, CasinoTable)
    rules, round = table.rules, scene.round
    board.write_motto(MOTTO(pays=rules.pays, bank=HITS_SOFT if rules.h17 else STANDS))
    unsettled = round and scene.phase is not Phase.OVER
    held = table.stack - table.in_chips(round.staked) if round and unsettled else table.chips
    view("#chips").write(figure(plain(held), ","))
    bet = table.bet if round else session.bet
    view("main").mark("data-chip", max((chip for chip in CHIPS if chip <= bet), default=None))

    size, shoe = len(table.all_cards), view("#shoe")
    left = size - len(scene.seen) - scene.has_hole_card
    shoe.mark("style", f"--left: {left / size:.3f}; --cut: {1 - table.cut_card / size:.3f}")
    view("main").mark("data-shuffled", bool(round) and not table.start)
    shoe.part("dt").write(CUT_CARD_OUT() if size - left > table.cut_card else SHOE())
    shoe.part("dd").write(left)

    view("#count").mark("hidden", not session.options.hi_lo)
    if session.options.hi_lo:
        running, true = hi_lo(scene.counted, rules.decks)
        is_last = scene.round and scene.is_before_shuffle
        view("#count dt").write(LAST_COUNT() if is_last else TRUE_COUNT(count=true))
        view("#count dd").write(chips.signed(running))

"""Plays a shoe of the day, with no browser."""

from tapis.blackjack.daily.attempts import ROUNDS
from tapis.blackjack.daily.session import ShoeSession
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.advice import position_in
from tapis.blackjack.odds.verdict import charted_move
from tapis.blackjack.scene import Phase
from tapis.links import Link

SHOE = "?shoe=abc&rules=vegas"


def opened(browser, address=SHOE, reloading=None, player=None):
    return ShoeSession(browser.visit(reloading, player), Link(address))


def position(tab):
    return position_in(tab.scene.round, tab.table.unseen_at_deal)


def by_the_chart(tab):
    return charted_move(position(tab))


def timidly(tab):
    return tab.scene.legal_moves[0]


def play_shoe(tab, choose, rounds=ROUNDS):
    """Gives each round's first cards."""
    deals = []
    for _ in range(rounds):
        deals.append(tab.table.cards[:10])
        while tab.scene.legal_moves:
            tab.play(choose(tab))
        while tab.scene.phase is Phase.BANK:
            tab.visit.timer.ring()
        finish(tab.judge())
        tab.again()
    return deals

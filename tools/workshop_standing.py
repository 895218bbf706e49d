"""Rewrites what standing is worth on every classic hand: `python run.py tool workshop_standing`."""

import struct

from tapis.blackjack.cards import VALUES
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.bank import bank_for
from tapis.blackjack.odds.search import Search, without
from tapis.workshop.checking.blackjack_player import IN_DECK, STANDING_RESULTS, hands
from tools.browser import ROOT


def standing_against(bank: int) -> list[float]:
    """The expected result of standing on each hand, or 0 for one that cannot be held."""
    search = Search(None, finish(bank_for(None, bank)))
    spots = {0: search.start([], without(IN_DECK, bank))}
    results = [0.0] * len(hands())
    for place, hand in enumerate(hands()):
        if spot := spots.pop(place, None):
            results[place] = search.stand(spot) - 1 if place else 0
            for value, _, grown in hand.draws:
                if spot.unseen[value - 1] and grown not in spots:
                    spots[grown] = search.draw(spot, value)
    return results


if __name__ == "__main__":
    results = [result for bank in VALUES for result in standing_against(bank)]
    (ROOT / STANDING_RESULTS).write_bytes(struct.pack(f"<{len(results)}d", *results))

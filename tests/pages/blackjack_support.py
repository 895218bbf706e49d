"""What the Blackjack page tests share."""

import json

from tapis.blackjack.cards import DECK
from tests.pages.support import press

QUICK_BANK = "{ const set = setTimeout; setTimeout = (f, ms) => set(f, ms === 600 ? 0 : ms); }"
HELD_BANK = """{
  const set = setTimeout;
  setTimeout = (f, ms) => (ms === 600 ? ((window.nextBankCard = f), 0) : set(f, ms));
}"""
LOST_ROUND = [49, 50, 46, 51]  # Ten and seven against two tens, in spades, with or without a peek.


def saved_table(name, top, stack, decks=6, start=0):
    """A script that leaves a casino table with `stack` chips and these cards to come."""
    rest = [*DECK] * decks
    for card in LOST_ROUND + top:
        rest.remove(card)
    table = {
        "version": 1,
        "cards": rest[:start] + LOST_ROUND + top + rest[start:],
        "moves": ["stand"],
        "tally": {"win": 0, "tie": 0, "loss": 0},
        "start": start,
        "stack": stack + 10,
        "bet": 10,
    }
    return f"localStorage['tapis-vert.blackjack.table.{name}'] ??= '{json.dumps(table)}';"


def cards(page, seat):
    names = page.eval_on_selector_all(f"#{seat} img", "all => all.map(i => i.getAttribute('src'))")
    stems = [name.removeprefix("images/").removesuffix(".png") for name in names]
    return [int(stem) if stem.isdigit() else stem for stem in stems]


def legal(page):
    buttons = "#controls button:not([aria-disabled=true], .icon):visible"
    return page.eval_on_selector_all(buttons, "all => all.map(button => button.dataset.action)")


def focused(page):
    return page.evaluate("document.activeElement.dataset.action")


def play(page, actions):
    for action in actions.split():
        press(page, action)


def ending(page):
    message = page.wait_for_selector("#message[data-outcome]")
    return message.get_attribute("data-outcome"), message.get_attribute("data-net")


def finish_round(page):
    while "hit" in legal(page):
        low = int(page.get_attribute("#player", "data-total")) < 15
        press(page, "hit" if low else "stand")
    return ending(page)[0]

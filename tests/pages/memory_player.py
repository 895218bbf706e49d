"""Plays Memory through the page."""

from playwright.sync_api import expect

from tests.pages.support import stored


def card(page, number):
    return page.locator("table#tapis td > img").nth(number)


def turn(page, *numbers):
    for number in numbers:
        card(page, number).click(force=True)


def states(page):
    return page.eval_on_selector_all("#tapis img", "cards => cards.map(c => +c.dataset.etat)")


def saved_game(page):
    tab = page.evaluate("history.state")
    return next(game for game in stored(page, "memory.games")["games"] if game["tab"] == tab)


def pairs(page):
    """Each pair's two cards, read from the save."""
    cards = saved_game(page)["cards"]
    return [[n for n, m in enumerate(cards) if m == motif] for motif in sorted(set(cards))]


def expect_outcome(page, outcome="win"):
    expect(page.locator("#message")).to_have_attribute("data-outcome", outcome)


def play_from_memory(page, turn_card):
    """Finish a game knowing only the faces that the page has shown. Returns the moves played."""
    unseen, known, moves = list(range(len(states(page)))), {}, 0

    def look(number):
        turn_card(number)
        return card(page, number).get_attribute("src")

    while unseen:
        first = unseen.pop(0)
        face, moves = look(first), moves + 1
        if face in known:
            look(known.pop(face))
            continue
        second = unseen.pop(0)
        other = look(second)
        if other != face:
            known[face] = first
            if other in known:
                look(known.pop(other))
                look(second)
                moves += 1
            else:
                known[other] = second
    return moves

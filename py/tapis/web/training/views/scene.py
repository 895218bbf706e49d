"""What lies on the table during an exercise: cards, the tray, and a count that is given."""

from collections.abc import Sequence

from tapis.blackjack.training.counting import signed, tray_parts
from tapis.blackjack.training.steps import FACE_DOWN, Step
from tapis.card_names import card_name
from tapis.texts import Text, listed
from tapis.web import pictures
from tapis.web.view import View, view

_HIDDEN = Text("carte face cachée", "face-down card")
_TRAY = Text("Bac : {played:g} sur {decks:jeu|jeux}.", "Tray: {played:g} of {decks:deck|decks}.")
_BANK = Text("Banque : {cards}.", "Bank: {cards}.")
_YOU = Text("Vous : {cards}.", "You: {cards}.")
_SEAT, _AT_SEAT = Text("Place {n}", "Seat {n}"), Text("Place {n} : {cards}.", "Seat {n}: {cards}.")


def picture(card: int) -> str:
    return f"images/{card or 'fondcarte'}.png"


def draw(step: Step) -> None:
    key = step if step.round is None else step.round  # A round in play keeps its cards.
    is_dealt = step.round is not None and bool(step.hands)
    view("#scene").mark("data-shoe", is_dealt)
    view("#bank").mark("hidden", not (step.bank or is_dealt))
    view("#bank").mark("style", f"--cards: {max(2 * is_dealt, len(step.bank))}")
    _draw_cards(view("#bank .cards"), step.bank, key)
    view("#others").mark("hidden", not step.others)
    for number, seat in enumerate(view("#others").fill("seat", len(step.others))):
        seat.mark("aria-label", _SEAT(n=number + 1))
        _draw_hands(seat, step.others[number], key, least=2)
    view("#player").mark("hidden", not step.hands)
    _draw_hands(view("#player"), step.hands, key, 2 * is_dealt, step.active)
    view("#plate").mark("hidden", step.plate is None)
    if step.plate:
        view("#plate dt").write(step.plate[0]())
        view("#plate dd").write(signed(step.plate[1]))
    view("#tray").mark("hidden", step.tray is None)
    if step.tray:
        played, decks = step.tray
        view("#tray").mark("style", f"--played: {played / decks:.3f}")
        view("#tray").mark("aria-label", _tray(played, decks))
        view("#tray .ticks").fill("mark", decks)


def _draw_hands(
    seat: View, hands: Sequence[Sequence[int]], key: object, least: int, active: int | None = None
) -> None:
    """Room is kept for the `least` number of cards, so that the first does not change size."""
    seat.mark("style", f"--hands: {len(hands)}; --cards: {max(least, sum(map(len, hands)))}")
    for number, hand in enumerate(seat.fill("hand", len(hands))):
        hand.mark("aria-current", "true" if number == active else None)
        _draw_cards(hand, hands[number], key)


def _draw_cards(hand: View, cards: Sequence[int], key: object) -> None:
    for image, card in zip(hand.fill("card", len(cards), key=key), cards, strict=True):
        image.mark("src", picture(card))
        image.mark("srcset", pictures.in_language(picture(card)))
        image.mark("alt", _named([card]))


def _named(cards: Sequence[int]) -> str:
    return listed((_HIDDEN if c == FACE_DOWN else card_name(c) for c in cards), is_closed=False)()


def _tray(played: float, decks: int) -> str:
    return _TRAY(played=round(played * tray_parts(decks)) / tray_parts(decks), decks=decks)


def spoken(step: Step) -> str:
    """Cards that come by themselves leave time for their name alone."""
    if step.fresh:
        return f"{_named(step.fresh)}."
    parts = [
        _AT_SEAT(n=number, cards=_named([card for hand in hands for card in hand]))
        for number, hands in enumerate(step.others, start=1)
    ]
    for hand in [hand for hand in step.hands if hand != [FACE_DOWN]]:
        parts.append(_YOU(cards=_named(hand)) if step.others else f"{_named(hand)}.")
    parts += [_BANK(cards=_named(step.bank))] * bool(step.bank)
    if step.plate:
        parts.append(f"{step.plate[0]()} {signed(step.plate[1])}.")
    if step.tray:
        parts.append(_tray(*step.tray))
    return " ".join([*parts, step.prompt()] if step.choices else parts)

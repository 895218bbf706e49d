"""The cards on the table, each hand's total, and the tally. It draws a scene and knows no rules."""

from tapis.blackjack import classic
from tapis.blackjack.rounds import outcome_of
from tapis.blackjack.scene import Phase, Scene
from tapis.card_names import card_name
from tapis.texts import Text, figure
from tapis.web.dom import Element, fill, find, mark, write

BACK = "images/fondcarte.png"

FACE_DOWN = Text("Carte face cachée", "Face-down card")
BANK = Text("Banque", "Bank")
YOU = Text("Vous", "You")
HAND = Text("Main {n} sur {hands}", "Hand {n} of {hands}")
MOTTO = Text("Approchez-vous de 21 sans le dépasser", "Get close to 21 without going over")


def picture(card: int | None) -> str:
    return f"images/{card}.png" if card else BACK


def signed(amount: float) -> str:
    return figure(amount, "+,") if amount else "0"


class Board:
    def __init__(self) -> None:
        self._bank, self._player = find("#bank"), find("#player")
        self._round: object = "the backs that the page comes with"

    def draw(self, scene: Scene) -> None:
        if scene.round is not self._round:  # New elements, so that the cards are seen being dealt.
            self._round = scene.round
            self._bank.replaceChildren()
            self._player.replaceChildren()
        self._draw_bank(scene)
        self._draw_player(scene)
        tally = scene.table.earlier if scene.phase is Phase.BANK else scene.table.tally
        for outcome, count in tally.items():
            write(find(f"#tally-{outcome}"), figure(count, ","))
        if not scene.table.rules:
            write(find("#motto"), MOTTO())

    def _draw_bank(self, scene: Scene) -> None:
        cards: list[int | None] = [*scene.bank, *[None] * scene.has_hole_card]
        [element] = _lay(self._bank, [cards], scene.total(scene.bank))
        _tag(element, BANK(), scene.total(scene.bank) if cards else None)

    def _draw_player(self, scene: Scene) -> None:
        round, hands = scene.round, scene.hands
        in_play = scene.total(round.hand.cards) if round else 0
        elements = _lay(self._player, [[*hand.cards] for hand in hands] or [[]], in_play)
        if round is None:
            _tag(elements[0], YOU(), None)
            return
        for number, (element, hand) in enumerate(zip(elements, hands, strict=True), start=1):
            total, hard = scene.total(hand.cards), classic.total(hand.cards)
            playing = hand is round.hand and bool(round.legal_moves)
            name = HAND(n=number, hands=len(hands)) if len(hands) > 1 else YOU()
            _tag(element, name, total, hard if playing and hard != total else None)
            mark(element, "aria-current", "true" if playing and len(hands) > 1 else None)
            net = hand.net if scene.phase is Phase.OVER else None
            mark(element, "data-result", None if net is None else outcome_of(net))
            if round.rules:
                staked = figure(scene.amount(hand.stake), ",")
                write(find(".stake", element), staked if net is None else signed(scene.amount(net)))


def _lay(seat: Element, hands: list[list[int | None]], total: int) -> list[Element]:
    """The style sheet sizes the cards from how many there are."""
    mark(seat, "data-total", total)
    mark(seat, "data-split", len(hands) > 1)
    mark(seat, "style", f"--hands: {len(hands)}; --cards: {max(1, sum(map(len, hands)))}")
    elements = fill(seat, "hand", len(hands))
    for element, cards in zip(elements, hands, strict=True):
        images = fill(element.firstElementChild, "card", len(cards))
        for image, card in zip(images, cards, strict=True):
            if card and image.getAttribute("src") == BACK:
                mark(image, "data-turned", True)
            mark(image, "src", picture(card))
            mark(image, "alt", card_name(card)() if card else FACE_DOWN())
    return elements


def _tag(element: Element, name: str, total: int | None, hard: int | None = None) -> None:
    """A hand whose ace may still count 1 or 11 shows both totals."""
    mark(element, "aria-label", name)
    mark(element, "data-bust", bool(total and total > 21))
    write(find(".who", element), name)
    write(find(".total", element), f"{hard}/{total}" if hard else total or "")

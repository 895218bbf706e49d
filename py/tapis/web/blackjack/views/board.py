"""The cards on the table, each hand's total, and the tally. It draws a scene and knows no rules."""

from tapis.blackjack import classic
from tapis.blackjack.casino import is_blackjack
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.scene import Phase, Scene
from tapis.card_names import card_name
from tapis.texts import Text, figure
from tapis.web import pictures
from tapis.web.blackjack.views import chips
from tapis.web.view import View, view

BACK = "images/fondcarte.png"

FACE_DOWN = Text("Carte face cachée", "Face-down card")
BANK = Text("Banque", "Bank")
YOU = Text("Vous", "You")
HAND = Text("Main {n} sur {hands}", "Hand {n} of {hands}")
MOTTO = Text("Approchez-vous de 21 sans le dépasser", "Get close to 21 without going over")


def picture(card: int | None) -> str:
    return f"images/{card}.png" if card else BACK


def draw_bank(scene: Scene) -> None:
    cards: list[int | None] = [*scene.bank, *[None] * scene.has_hole_card]
    [bank] = _lay(view("#bank"), scene, [cards], scene.total(scene.bank))
    chips.draw(bank, scene, 0)
    insured = scene.round.insurance if scene.round else 0
    bank.mark("data-insured", bool(insured))
    bank.part(".insurance").mark("hidden", not insured)
    if insured:
        won = 2 * insured if is_blackjack(scene.bank) else -insured
        chips.draw(
            bank.part(".insurance"), scene, insured, won if scene.phase is Phase.OVER else None
        )
    _tag(bank, BANK(), scene.total(scene.bank) if cards else None)


def draw_player(scene: Scene, bet: int) -> None:
    """`bet` is what the next round will stake."""
    _draw_hands(scene, bet)
    tally = scene.table.earlier if scene.phase is Phase.BANK else scene.table.tally
    for outcome, count in tally.items():
        view(f"#tally-{outcome}").write(figure(count, ","))
    if not scene.table.rules:
        write_motto(MOTTO())


def write_motto(words: str) -> None:
    for motto in (view("#motto"), view("#motto-line")):
        motto.mark("data-en", None)  # From now on, only Python writes it.
        motto.write(words)


def _draw_hands(scene: Scene, bet: int) -> None:
    round, hands = scene.round, scene.hands
    in_play = scene.total(round.hand.cards) if round else 0
    elements = _lay(view("#player"), scene, [[*hand.cards] for hand in hands] or [[]], in_play)
    if round is None:
        _tag(elements[0], YOU(), None)
        chips.draw(elements[0], scene, STAKE, amount=bet)
        return
    for number, (element, hand) in enumerate(zip(elements, hands, strict=True), start=1):
        total, hard = scene.total(hand.cards), classic.total(hand.cards)
        playing = hand is round.hand and bool(round.legal_moves)
        name = HAND(n=number, hands=len(hands)) if len(hands) > 1 else YOU()
        _tag(element, name, total, hard if playing and hard != total else None)
        element.mark("aria-current", "true" if playing and len(hands) > 1 else None)
        net = hand.net if scene.phase is Phase.OVER else None
        chips.draw(element, scene, hand.stake if round.rules else 0, net)


def _lay(seat: View, scene: Scene, hands: list[list[int | None]], total: int) -> list[View]:
    """The style sheet sizes the cards from how many there are."""
    seat.mark("data-total", total)
    seat.mark("data-split", len(hands) > 1)
    count, longest = max(1, sum(map(len, hands))), max(map(len, hands))
    seat.mark("style", f"--hands: {len(hands)}; --cards: {count}; --longest: {longest}")
    seat.mark("data-many", len(hands) > 2)
    # A round's cards are new elements, so that they are seen being dealt.
    elements = seat.fill("hand", len(hands), key=scene.round or scene.table)
    for element, cards in zip(elements, hands, strict=True):
        lay_cards(element.part(".cards"), cards)
    return elements


def lay_cards(holder: View, cards: list[int | None], key: object = None) -> None:
    holder.mark("style", f"--held: {len(cards)}")
    for image, card in zip(holder.fill("card", len(cards), key), cards, strict=True):
        if card and image.marks.get("src") == BACK:
            image.mark("data-turned", True)
        image.mark("src", picture(card))
        image.mark("srcset", pictures.in_language(picture(card)))
        image.mark("alt", card_name(card)() if card else FACE_DOWN())


def _tag(element: View, name: str, total: int | None, hard: int | None = None) -> None:
    """A hand whose ace may still count 1 or 11 shows both totals."""
    element.mark("aria-label", name)
    element.mark("data-bust", bool(total and total > 21))
    element.part(".who").write(name)
    element.part(".total").write(f"{hard}/{total}" if hard else total or "")

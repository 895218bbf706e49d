"""The sentence for each moment of a round. It follows from the scene, so it survives a reload."""

from tapis.blackjack.scene import Phase, Scene
from tapis.card_names import card_name
from tapis.texts import Text, listed

YOU_GET = Text("Pour vous : {cards}.", "You get: {cards}.")
BANK_GETS = Text("Pour la banque : {cards}, soit {total}.", "The bank gets: {cards}, for {total}.")

YOUR_TURN = Text("Vous avez {player}. Une carte ?", "You have {player}. Another card?")
BANK_TURN = Text("Vous avez {player}. La banque joue…", "You have {player}. The bank plays…")
BUST = Text(
    "Perdu : {player} contre {bank}, vous dépassez 21.", "You bust and lose: {player} to {bank}."
)
BANK_BUST = Text(
    "Gagné ! {player} contre {bank} : la banque saute.",
    "You win! {player} to {bank}: the bank busts.",
)
WIN = Text("Gagné ! {player} contre {bank}.", "You win! {player} to {bank}.")
LOSS = Text("Perdu : {player} contre {bank}.", "You lose: {player} to {bank}.")
TIE = Text("Égalité : {player} contre {bank}.", "A tie: {player} to {bank}.")


def news(scene: Scene, player: list[int], bank: list[int]) -> str:
    """The cards that have just appeared, for those who cannot see them."""
    return " ".join(
        text(cards=listed(map(card_name, cards), is_closed=False), total=scene.total(scene.bank))
        for text, cards in ((YOU_GET, player), (BANK_GETS, bank))
        if cards
    )


def line(scene: Scene) -> str:
    """For a round with one hand, which the totals decide."""
    player, bank = scene.total(scene.player), scene.total(scene.bank)
    if scene.phase is not Phase.OVER:
        text = BANK_TURN if scene.phase is Phase.BANK else YOUR_TURN
    elif max(player, bank) > 21:
        text = BUST if player > 21 else BANK_BUST
    else:
        text = WIN if player > bank else LOSS if player < bank else TIE
    return text(player=player, bank=bank)

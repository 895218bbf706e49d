"""What is said at a casino table, where more can happen than in `narration`."""

from tapis.blackjack.casino import HALF, CasinoRound, is_blackjack
from tapis.blackjack.moves import Move
from tapis.blackjack.scene import Phase, Scene
from tapis.texts import Text, listed
from tapis.web.blackjack.views import narration

PLACE_BET = Text("Choisissez votre mise.", "Choose your bet.")
SHUFFLED = Text("Sabot mélangé.", "Shoe shuffled.")
OFFER = Text("Un as ! Une assurance, pour {amount} ?", "An ace! Insurance, for {amount}?")
YOUR_TURN = Text("Vous avez {player}. À vous de jouer.", "You have {player}. Your move.")
SPLIT_TURN = Text(
    "Main {n} sur {hands} : vous avez {player}.", "Hand {n} of {hands}: you have {player}."
)
NO_BLACKJACK = Text("Pas de blackjack.", "No blackjack.")
BANK_TURN = Text("La banque joue…", "The bank plays…")

BLACKJACK = Text("Blackjack !", "Blackjack!")
BANK_BLACKJACK = Text("Blackjack de la banque.", "The bank has blackjack.")
TWO_BLACKJACKS = Text("Deux blackjacks : égalité.", "Two blackjacks: a tie.")
SURRENDERED = Text("Vous abandonnez.", "You surrender.")
SPLIT_END = Text("Vous : {totals}. Banque : {bank}.", "You: {totals}. Bank: {bank}.")
SPLIT_BUST = Text("Vous dépassez 21 : {totals}.", "You bust: {totals}.")
SPLIT_BANK_BUST = Text(
    "Vous : {totals}. La banque saute à {bank}.", "You: {totals}. The bank busts with {bank}."
)
INSURANCE_PAID = Text("Assurance payée.", "Insurance pays.")
INSURANCE_LOST = Text("Assurance perdue.", "Insurance lost.")
NET = Text("Bilan : {amount}.", "Net: {amount}.")
# Translators: say won or lost in words if some numbers are written without digits.
WON = {
    False: Text("Bilan : +{n:jeton|jetons}.", "Net: +{n:chip|chips}."),
    True: Text("Bilan : +{n:mise|mises}.", "Net: +{n:stake|stakes}."),
}
LOST = {
    False: Text("Bilan : −{n:jeton|jetons}.", "Net: −{n:chip|chips}."),
    True: Text("Bilan : −{n:mise|mises}.", "Net: −{n:stake|stakes}."),
}
CHIPS = Text("{n:jeton|jetons}", "{n:chip|chips}")
STAKES = Text("{n:mise|mises}", "{n:stake|stakes}")


def line(scene: Scene) -> str:
    round = scene.round
    if not isinstance(round, CasinoRound):
        return PLACE_BET()
    if scene.phase is Phase.BANK:
        return BANK_TURN()
    if scene.phase is Phase.OVER:
        return " ".join([_result(scene, round), *_insurance(round), _net(scene, round.net or 0)])
    player, hands = scene.total(round.hand.cards), len(round.hands)
    if scene.phase is Phase.INSURANCE:
        turn = OFFER(amount=_amount(scene, HALF))
    elif hands > 1:
        turn = SPLIT_TURN(n=round.active + 1, hands=hands, player=player)
    else:
        turn = YOUR_TURN(player=player)
    if not (round.moves or scene.table.start or scene.practice):
        return f"{SHUFFLED()} {turn}"
    if round.rules.peek and round.moves in ([Move.INSURE], [Move.DECLINE]):
        return f"{NO_BLACKJACK()} {turn}"
    return turn


def _result(scene: Scene, round: CasinoRound) -> str:
    if Move.SURRENDER in round.moves:
        return SURRENDERED()
    if is_blackjack(round.bank):
        return TWO_BLACKJACKS() if round.has_blackjack else BANK_BLACKJACK()
    if round.has_blackjack:
        return BLACKJACK()
    if len(round.hands) == 1:
        return narration.line(scene)
    totals, bank = [scene.total(hand.cards) for hand in round.hands], scene.total(round.bank)
    text = SPLIT_BUST if min(totals) > 21 else SPLIT_BANK_BUST if bank > 21 else SPLIT_END
    return text(totals=listed(totals, is_closed=False), bank=bank)


def _insurance(round: CasinoRound) -> list[str]:
    if not round.insurance:
        return []
    return [INSURANCE_PAID() if is_blackjack(round.bank) else INSURANCE_LOST()]


def _net(scene: Scene, net: int) -> str:
    if not net:
        return NET(amount=_amount(scene, 0))
    return (WON if net > 0 else LOST)[scene.practice](n=scene.amount(abs(net)))


def _amount(scene: Scene, tenths: int) -> str:
    return (STAKES if scene.practice else CHIPS)(n=scene.amount(tenths))

"""Cards as they land, chips as they move, and a short tune for a win."""

from tapis.blackjack.moves import Outcome
from tapis.blackjack.scene import Phase, Scene
from tapis.blackjack.session import BlackjackSession
from tapis.web import sounds

BETWEEN_CARDS_S = 0.13
_PAID = {Outcome.WIN: 6, Outcome.LOSS: 2}  # How many chips are heard.


def mount(session: BlackjackSession) -> None:
    heard = session.scene, _staked(session.scene), session.bet

    def follow() -> None:
        nonlocal heard
        scene, (before, staked, bet) = session.scene, heard
        heard = scene, _staked(scene), session.bet
        if not session.options.sounds:
            return
        if scene is before:
            if session.bet != bet:
                sounds.chips(1)
            return
        if _staked(scene) > (staked if scene.round is before.round else 0):
            sounds.chips()
        cards = sum(map(len, session.news))
        for number in range(cards):
            sounds.card(number * BETWEEN_CARDS_S)
        if scene.round and scene.phase is Phase.OVER and (outcome := scene.round.outcome):
            after = (cards + 1) * BETWEEN_CARDS_S
            sounds.chips(_PAID.get(outcome, 0) if scene.round.rules else 0, after)
            nets = (
                [hand.net or 0 for hand in scene.hands] if session.seats else [scene.round.net or 0]
            )
            sounds.play(sounds.FANFARE if max(nets) > 0 else (), after)

    session.watchers.append(follow)


def _staked(scene: Scene) -> int:
    return scene.round.staked if scene.round and scene.round.rules else 0

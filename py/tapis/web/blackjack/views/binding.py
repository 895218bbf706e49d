"""Ties the table to the session: presses go in, and each change is drawn."""

from functools import partial

from pyscript import document

from tapis.blackjack.cards import DECK
from tapis.blackjack.casino_table import CHIPS
from tapis.blackjack.moves import Move
from tapis.blackjack.request import write_request
from tapis.blackjack.rounds import STAKE
from tapis.blackjack.scene import Phase
from tapis.blackjack.session import BlackjackSession
from tapis.web import addresses, messages, pictures, shell
from tapis.web.blackjack.views import board, casino, casino_narration, controls, narration
from tapis.web.events import Timer, on_action
from tapis.web.view import view


async def bind(session: BlackjackSession) -> None:
    for move in Move:
        on_action(move, partial(session.play, move))
    for chip in CHIPS:
        on_action(f"bet-{chip}", partial(session.add_chip, chip))
    on_action("bet-clear", session.clear_bet)
    on_action("deal", session.deal)
    on_action("replay", session.replay)
    on_action("sound", lambda: session.choose(sounds=not session.options.sounds))
    on_action("leave", session.leave)
    on_action("share", partial(_share, session))
    controls.bind(session)
    session.watchers.append(partial(_draw, session))
    session.refresh()
    await pictures.load([board.picture(card) for card in session.scene.player + session.scene.bank])
    Timer().start(0, lambda: pictures.preload([board.picture(card) for card in DECK]))


def _draw(session: BlackjackSession) -> None:
    scene, felt, rules = session.scene, view("main"), session.table.rules
    controls.draw(session)  # First: moving the focus lays out whatever has changed so far.
    focused = document.activeElement
    felt.mark("data-rules", "casino" if rules else "classic")
    felt.mark("data-phase", scene.phase)
    felt.mark("data-practice", session.practice_kind)
    felt.mark("data-hands", len(scene.hands) > 1 and not session.seats and len(scene.hands))
    view("[data-action=sound]").mark("aria-pressed", str(session.options.sounds).lower())
    board.draw_bank(scene)
    view("#player").mark("data-seat", not session.seats and 1)
    if session.seats:  # The match draws its own seats, and speaks for them.
        return
    felt.mark("data-turn", bool(scene.legal_moves) and 1)
    board.draw_player(scene, session.bet)
    if rules:
        casino.draw(session)

    ended = scene.round if scene.phase is Phase.OVER else None
    view("#player").mark("data-outcome", ended and ended.outcome)
    line = (casino_narration if rules else narration).line(scene)
    messages.say(line, narration.news(scene, *session.news), ended.outcome if ended else None)
    view("#message").mark("data-net", f"{(ended.net or 0) / STAKE:g}" if ended and rules else None)
    controls.keep_focus(focused, scene)


async def _share(session: BlackjackSession) -> None:
    scene = session.scene
    if scene.round and scene.phase is Phase.OVER:
        await shell.share(addresses.address(write_request(scene.table.rules, scene.round.dealt)))

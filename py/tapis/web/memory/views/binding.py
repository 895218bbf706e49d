"""Ties the table to the session: presses go in, and each change is drawn."""

from collections.abc import Awaitable, Callable

from pyscript import document, window

from tapis import duel_words
from tapis.memory.rules import FACE_DOWN, FACE_UP, Result
from tapis.memory.session import MemorySession
from tapis.web import messages, pictures
from tapis.web.cards import faces
from tapis.web.cards.board import Board, Card
from tapis.web.cards.narration import is_long_text
from tapis.web.dom import find
from tapis.web.events import Event, is_second_tap, listen, on_action
from tapis.web.memory.views import ending, narration, scoreboard
from tapis.web.memory.views.duel import opening, result, rivalry
from tapis.web.view import view

VIBRATION_MS = 30


def bind(session: MemorySession) -> None:
    board = Board(lambda card: session.play.press(card))

    async def deal(how: Callable[[], Awaitable[None]]) -> None:
        by_keyboard = document.activeElement.matches(":focus-visible")
        await how()
        if by_keyboard:
            board.focus()

    async def undo() -> None:
        await session.undo()
        board.focus()

    def press_felt(event: Event) -> None:
        on_felt = not event.target.closest("#tapis img, button, a")
        if on_felt and event.detail < 2 and not is_second_tap(event, destroys=False):
            session.play.press(None)

    on_action("again", lambda: deal(session.again), destroys=True)
    on_action("next-level", lambda: deal(session.next_level), destroys=True)
    on_action("sound", lambda: session.choose(sounds=not session.setup.options.sounds))
    on_action("undo", undo, destroys=True)
    listen(find("main"), "click", press_felt)
    if session.setup.for_child:  # Beside the other picture.
        find("#ending .next").prepend(find("[data-action=again]"))
    early = board.take_early_press()
    session.watchers.append(lambda: _draw(session, board))
    session.set_visible(not document.hidden)
    if early is not None:
        session.play.press_early(early)


def _draw(session: MemorySession, board: Board) -> None:
    game, rules, options = session.game, session.game.rules, session.setup.options
    motifs, shape = faces.loaded[game]
    pictures.forget_all_but([motif.picture for motif in motifs.values()])
    cards = []
    for motif, state in zip(rules.motifs_cartes, rules.etats_cartes, strict=True):
        face, shown = motifs[motif], FACE_UP if session.play.previewing else state
        cards.append(Card() if shown == FACE_DOWN else Card(shown, face.picture, face.name()))
    board.draw(cards, shape)
    view("#tapis").mark("data-keep-pairs", options.keep_pairs)
    view("#tapis").mark("data-pair", rules.shows_a_pair())
    view("[data-action=undo]").mark("hidden", not session.given_up)
    view("[data-action=sound]").mark("aria-pressed", str(options.sounds).lower())
    if session.play.news is Result.PAIR and options.vibrates and not game.computer_to_play:
        _vibrate()
    scoreboard.draw(session)
    ending.draw(session)
    _speak(session, board, [cards[card].name for card in rules.cartes_retournees])


def _vibrate() -> None:
    activation = getattr(window.navigator, "userActivation", None)  # Chromium asks for a real tap.
    if hasattr(window.navigator, "vibrate") and (not activation or activation.hasBeenActive):
        window.navigator.vibrate(VIBRATION_MS)


def _speak(session: MemorySession, board: Board, names: list[str]) -> None:
    game = session.game
    long = bool(names) and is_long_text(game, game.turned[-1], names[-1])
    view("#said").mark("data-long", long)
    duel = rivalry(session)
    if game.rules.is_over() and duel and duel.rival:
        verdict = f"{duel_words.verdict(duel)} {result(duel)} {duel_words.who_saw(duel)}".strip()
        messages.say(duel_words.score(duel.standing), verdict, duel_words.OUTCOMES[duel.point])
    elif game.rules.is_over():
        messages.say(narration.ending(session), outcome=game.outcome)
    elif session.play.previewing:
        messages.say(narration.PREVIEW())
    elif duel and not game.turned:
        messages.say(opening(duel))
    else:
        line = narration.situation(session, names)
        if session.was_waiting and not session.play.is_touched:
            line = f"{narration.RESUMED()} {line}"
        last = f"{board.describe(game.turned[-1])}." if names else ""
        messages.say(*((names[-1], f"{last} {line}") if long else (line, last)))

"""The buttons under the cards: which ones show, their shortcuts, and where the focus goes."""

from pyscript import document

from tapis.blackjack.casino_table import CHIPS, FRESH_STACK
from tapis.blackjack.moves import Move
from tapis.blackjack.scene import Phase, Scene
from tapis.blackjack.session import CHIP, BlackjackSession
from tapis.texts import Text, figure
from tapis.visit import DOUBLE_TAP_MS
from tapis.web import shell
from tapis.web.dom import Element, find
from tapis.web.events import Event, key_of, listen, tap_of
from tapis.web.view import View, view

DEAL = Text("Distribuer", "Deal")
AGAIN = Text("Rejouer", "Play again")
AGAIN_IN_PRACTICE = {
    "link": Text("À la vraie table", "To the real table"),
    "shoe": Text("Suite", "Next"),
    "mistake": Text("Retour au résultat", "Back to the result"),
}
FRESH = Text("Reprendre {n:jeton|jetons}", "Take {n:new chip|new chips}")
FIRST_BUTTON = {
    Phase.EMPTY: "deal",
    Phase.INSURANCE: "decline",
    Phase.PLAYER: "hit",
    Phase.BANK: "stand",
    Phase.OVER: "again",
}


def button(action: str) -> View:
    return view(f"#controls [data-action={action}]")


def bind(session: BlackjackSession) -> None:
    """A double click or a held key would press whatever button has taken the first one's place."""
    last_click, last_action = 0.0, ""

    def click(event: Event) -> None:
        nonlocal last_click, last_action
        tap, pressed = tap_of(event), event.target.closest("button")
        if pressed and not tap and not session.accepts_key(event.timeStamp):
            event.stopPropagation()
        if not (tap and pressed):
            return
        action = pressed.dataset.action
        adds = action == last_action and action.startswith(CHIP)  # A chip twice is two chips.
        doubled = event.detail > 1 and tap.time - last_click < DOUBLE_TAP_MS and not adds
        by_finger = getattr(event, "pointerType", "") == "touch"
        if doubled or not session.accepts(tap, action, by_finger):
            event.stopPropagation()
        else:
            last_click, last_action = tap.time, action

    def key(event: Event) -> None:
        if event.repeat and event.key == "Enter":
            event.preventDefault()

    listen(find("#controls"), "click", click)
    listen(find("#controls"), "keydown", key)
    listen(
        document, "keydown", lambda event: _shortcut(event) if session.options.shortcuts else None
    )


def draw(session: BlackjackSession) -> None:
    scene, table = session.scene, session.table
    phase, rules, legal = scene.phase, scene.table.rules, scene.legal_moves
    playing, broke = phase in (Phase.PLAYER, Phase.BANK), table.is_broke and not scene.practice
    focused = document.activeElement
    shown = {
        **dict.fromkeys((Move.HIT, Move.STAND), playing),
        **dict.fromkeys((Move.DOUBLE, Move.SPLIT), playing and bool(rules)),
        Move.SURRENDER: playing and bool(rules and rules.surrender),
        **dict.fromkeys((Move.INSURE, Move.DECLINE), phase is Phase.INSURANCE),
    }
    for move, visible in shown.items():  # An illegal move is not `disabled`: it keeps the focus.
        button(move).mark("hidden", not visible)
        button(move).mark("aria-disabled", None if move in legal else "true")
    view("#bets").mark("hidden", not (scene.is_betting and rules) or broke)
    if scene.is_betting and rules:
        for chip in CHIPS:
            button(f"bet-{chip}").mark("aria-disabled", not session.can_add(chip) and "true")
        view("#bet-amount").write(figure(session.bet, ","))
        button("bet-clear").mark("aria-disabled", not session.has_new_bet and "true")
    button("deal").mark("hidden", phase is not Phase.EMPTY)
    button("again").mark("hidden", phase is not Phase.OVER)
    button("share").mark(
        "hidden", phase is not Phase.OVER or session.practice_kind in ("shoe", "match")
    )
    button("deal").write(DEAL())
    from_link = session.can_replay
    button("replay").mark("hidden", not (from_link and phase is Phase.OVER))
    button("again").mark("class", None if from_link else "primary")
    again = AGAIN_IN_PRACTICE.get(session.practice_kind or "", AGAIN)
    button("again").write(FRESH(n=FRESH_STACK) if broke else again())
    if focused and focused.closest("#controls [hidden]"):
        focus_next(scene)


def focus_next(scene: Scene) -> None:
    can_replay = button("replay").marks.get("hidden") is None
    button("replay" if can_replay else FIRST_BUTTON[scene.phase]).element.focus()


def keep_focus(had_it: Element, scene: Scene) -> None:
    """If something else on the table had the focus and is gone, give it to the next button."""
    elsewhere = had_it and had_it.matches("main :not(#controls *)")
    if elsewhere and not had_it.getClientRects().length:
        focus_next(scene)


def _shortcut(event: Event) -> None:
    code = getattr(event, "code", "")  # On a French keyboard, digits would need Shift.
    key = code[-1] if code.startswith("Digit") else key_of(event).upper()
    if not (len(key) == 1 and key.isalnum() and shell.is_shortcut(event)):
        return
    usable = f':not([hidden], [hidden] *, [aria-disabled=true])[aria-keyshortcuts~="{key}"]'
    if (target := find("#controls").querySelector(usable)) and target.getClientRects().length:
        event.preventDefault()
        target.click()

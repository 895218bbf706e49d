"""The coach's panel, and each move's expected result on its button."""

from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import (
    Advice,
    Decision,
    Position,
    advise,
    decisions_in,
    position_in,
)
from tapis.blackjack.odds.bank import BLACKJACK, BUST
from tapis.blackjack.session import Session
from tapis.texts import Text, figure
from tapis.web.blackjack.features.sliced_work import SlicedWork
from tapis.web.blackjack.table.controls import button
from tapis.web.dom import find
from tapis.web.events import on_action, run
from tapis.web.features import fetch_part
from tapis.web.view import view

VERBS = {
    Move.HIT: Text("tirer", "hit"),
    Move.STAND: Text("rester", "stand"),
    Move.DOUBLE: Text("doubler", "double"),
    Move.SPLIT: Text("séparer", "split"),
    Move.SURRENDER: Text("abandonner", "surrender"),
    Move.INSURE: Text("s'assurer", "insure"),
    Move.DECLINE: Text("refuser", "decline"),
}
WINS_MOST = Text("Ici, {move} est ce qui gagne le plus.", "Best to {move}: it wins the most.")
LOSES_LEAST = Text("Ici, {move} est ce qui perd le moins.", "Best to {move}: it loses the least.")
ON_INSURANCE = {
    Move.INSURE: Text("Assurez-vous : il reste assez de 10.", "Insure: enough tens are left."),
    Move.DECLINE: Text("Refusez : il ne reste pas assez de 10.", "Decline: too few tens are left."),
}
THINKING = Text("Je calcule…", "Working it out…")
ASKING = Text("Exercice : que feriez-vous ?", "A drill: what would you do?")
WAITING = Text("Je vous conseille à la prochaine main.", "I will advise you on the next hand.")
NEXT_DRILL = Text("Rejouez pour l'exercice suivant.", "Play again for the next drill.")
RIGHT = Text("Bien joué : il fallait {move}.", "Well played: it was right to {move}.")
WRONG = Text(
    "Il fallait {move}. Coût : {cost:.1%} de la mise.",
    "Better to {move}. Cost: {cost:.1%} of the bet.",
)
BARELY_WRONG = Text(
    "Il fallait {move}. Coût : moins de 0,1 %.", "Better to {move}. Cost: under 0.1%."
)
ESTIMATE = Text("≈ {result:+.2f} estimé", "≈ {result:+.2f} estimate")
ENDS = {BLACKJACK: Text("BJ", "BJ"), BUST: Text("saute", "bust")}


def own_decisions(session: Session) -> list[Decision]:
    """The player's decisions in the round on the table, without those the drill made."""
    round = session.scene.round
    decisions = decisions_in(round, session.table.unseen_at_deal) if round else []
    return decisions[session.practice.given if session.practice else 0 :]


async def mount(session: Session) -> None:
    await fetch_part("blackjack-coach")
    find("#controls").before(find("#coach"))
    on_action("coach", lambda: session.choose(coach=not session.options.coach))
    session.watchers.append(Coach(session).follow)
    session.refresh()


class Coach:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._worker = SlicedWork()
        self._moment: object = None  # What the two answers below are about.
        self._verdict: tuple[Move, Advice] | None = None
        self._advice: Advice | None = None
        self._idle = WAITING

    def follow(self) -> None:
        session, round = self._session, self._session.scene.round
        on = session.options.coach or session.is_drilling
        view("[data-action=coach]").mark("aria-pressed", "true" if on else "false")
        view("#coach").mark("hidden", not on)
        view("main").mark("data-coach", on)
        moment = (round, len(round.moves)) if on and round else None
        if moment != self._moment:
            self._moment, self._verdict, self._advice, self._idle = moment, None, None, WAITING
            self._worker.drop()
            if moment and round:
                decisions = own_decisions(session)
                position = None
                if session.is_drilling and not decisions:  # The drill asks before it tells.
                    self._idle = ASKING
                elif round.legal_moves:
                    self._idle, position = (
                        THINKING,
                        position_in(round, session.table.unseen_at_deal),
                    )
                elif session.is_drilling:
                    self._idle = NEXT_DRILL
                run(lambda: self._worker.do(self._think(decisions[-1:], position)))
        self._draw()

    def _think(self, last: list[Decision], position: Position | None) -> Work[None]:
        for before, move in last:
            self._verdict = move, (yield from advise(before))
            self._draw_verdict()
        if position:
            self._advice = yield from advise(position)
            yield
            self._draw()

    def _draw(self) -> None:
        self._draw_verdict()
        advice = self._advice
        for move in Move:
            result = advice.results.get(move) if advice else None
            button(move).mark("data-ev", result)
            button(move).mark("data-best", bool(advice and advice.best is move))
            button(move).part("small").write(_written(advice, move) if advice else "")
        panel = view("#coach")
        panel.mark("data-idle", self._idle is not THINKING)
        panel.mark("data-answered", advice is not None)
        thinking = self._idle is THINKING and advice is None
        panel.part(".words").mark("aria-busy", "true" if thinking else None)
        if advice is None:
            view("#advice").write(self._idle())
            return
        sentence = WINS_MOST if advice.results[advice.best] > 0 else LOSES_LEAST
        view("#advice").write(ON_INSURANCE.get(advice.best, sentence)(move=VERBS[advice.best]))
        view("#bust").mark("hidden", Move.HIT not in advice.results)
        view("#bust b").write(figure(advice.bust, ".0%"))
        bars = view("#ends").fill("fact", len(advice.bank))
        for bar, (total, chance) in zip(bars, advice.bank.items(), strict=True):
            bar.mark("style", f"--height: {chance / max(advice.bank.values()):.3f}")
            bar.mark("data-bust", total == BUST)
            bar.part("dt").write(ENDS[total]() if total in ENDS else total)
            bar.part("dd").write(figure(100 * chance, ".0f"))

    def _draw_verdict(self) -> None:
        line, recap = view("#verdict"), view("#recap")
        recap.mark("hidden", self._verdict is None)
        if self._verdict is None:
            line.write("")
            return
        made, advice = self._verdict
        cost = advice.cost(made)
        sentence = WRONG if cost >= 0.001 else BARELY_WRONG if cost else RIGHT
        line.write(sentence(move=VERBS[advice.best if cost else made], cost=cost))
        line.mark("data-right", not cost)
        tiles = recap.part("dl").fill("fact", len(advice.results))
        for tile, move in zip(tiles, advice.results, strict=True):
            tile.mark("data-made", move is made)
            tile.part("dt").write(VERBS[move]())
            tile.part("dd").write(_written(advice, move))


def _written(advice: Advice, move: Move) -> str:
    if move not in advice.results:
        return ""
    if move is Move.SPLIT and advice.estimated:
        return ESTIMATE(result=advice.results[move])
    return figure(advice.results[move], "+z.3f")

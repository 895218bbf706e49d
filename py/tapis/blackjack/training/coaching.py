"""The coach at the table: what it works out, when it speaks, and what it says."""

from collections.abc import Callable
from typing import NamedTuple

from tapis.blackjack.cards import VALUES
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import NOISE, Advice, Decision, advise, decisions_in, position_in
from tapis.blackjack.odds.verdict import Verdict, judge
from tapis.blackjack.rounds import Round
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.training.wording import VERBS, correction
from tapis.texts import Text

_WINS_MOST = Text("Ici, {move} est ce qui gagne le plus.", "Best to {move}: it wins the most.")
_LOSES_LEAST = Text("Ici, {move} est ce qui perd le moins.", "Best to {move}: it loses the least.")
_FORCED_TIE = Text(
    "Restez : la banque ne tirera pas, ce qui force l'égalité.",
    "Stand: the bank will not draw, which forces a tie.",
)
_MISSED_TIE = Text(
    "Il fallait rester, pour forcer l'égalité. Coût : {cost:.1%} de la mise.",
    "Better to stand, and force a tie. Cost: {cost:.1%} of the bet.",
)
_TOOK_THE_TIE = Text("Bien joué : rester force l'égalité.", "Well played: standing forces a tie.")
_BREAKS_EVEN = Text("Ici, {move} ne gagne ni ne perd.", "Best to {move}: it breaks even.")
_ALIKE = Text("Ici, {move} ou {other} se valent.", "Here, {move} or {other}: it is the same.")
_OBVIOUS = Text("Ici, il faut {move}.", "Best to {move}.")
_ON_INSURANCE = {
    Move.INSURE: Text("Assurez-vous : il reste assez de 10.", "Insure: enough tens are left."),
    Move.DECLINE: Text(
        "Refusez : il ne reste pas assez de 10.", "Decline: not enough tens are left."
    ),
}
_THINKING = Text("Je calcule…", "Working it out…")
_ASKING = Text("Exercice : que feriez-vous ?", "A drill: what would you do?")
_SILENT = Text("À vous : je parle après.", "Your move: I speak afterwards.")
_WAITING = Text("Je vous conseille à la prochaine main.", "I will advise you on the next hand.")
_WATCHING = Text("J'attends la prochaine main.", "I am waiting for the next hand.")
_NEXT_DRILL = Text("Rejouez pour l'exercice suivant.", "Play again for the next drill.")
_RIGHT = Text("Bien joué : il fallait {move}.", "Well played: it was right to {move}.")
_BY_THE_CHART = Text(
    "Juste, selon le tableau. Avec les cartes vues, {move} faisait mieux.",
    "Right, by the chart. With the cards seen, to {move} did better.",
)
_BEATS_THE_CHART = Text(
    "Bien vu : avec les cartes vues, {move} bat le tableau.",
    "Well spotted: with the cards seen, to {move} beats the chart.",
)
_QUESTIONS = ("drill", "mistake")  # Practice rounds in which the coach waits for an answer.


def own_decisions(session: BlackjackSession) -> dict[int, Decision]:
    """The player's decisions in the round on the table, by place, without those the drill made."""
    round, given = session.scene.round, session.practice.given if session.practice else 0
    decisions = decisions_in(round, session.table.unseen_at_deal) if round else []
    return dict([*enumerate(decisions)][given:])


class _Moment(NamedTuple):
    round: Round
    moves: int
    silent: bool


class Coach:
    def __init__(self, session: BlackjackSession) -> None:
        self._session = session
        self._moment: _Moment | None = None  # What the three answers below are about.
        self.verdict: Verdict | None = None
        self.best: Move | None = None  # When it is obvious, it comes before the advice.
        self.advice: Advice | None = None

    @property
    def is_on(self) -> bool:
        kind = self._session.practice_kind
        return kind in _QUESTIONS or (self._session.options.coach and kind not in ("shoe", "match"))

    @property
    def is_advising(self) -> bool:
        moment = self._moment
        return bool(moment and moment.round.legal_moves and not moment.silent)

    def follow(self, report: Callable[[], None]) -> Work[None] | None:
        """The work to do if the table has changed. It calls `report` whenever it has an answer."""
        session, round, moment = self._session, self._session.scene.round, None
        if self.is_on and round:
            first = session.practice and len(round.moves) == session.practice.given
            asking = bool(first) and session.practice_kind in _QUESTIONS
            silent = session.options.silent_coach or asking
            moment = _Moment(round, len(round.moves), silent)
        if moment == self._moment:
            return None
        self._moment, self.verdict, self.best, self.advice = moment, None, None, None
        return self._think(report)

    def _think(self, report: Callable[[], None]) -> Work[None]:
        def tell(best: Move) -> None:
            if self.is_advising:
                self.best = best
                report()

        if self._moment is None:
            return
        round, unseen = self._moment.round, self._session.table.unseen_at_deal
        for position, move in [*own_decisions(self._session).values()][-1:]:
            self.verdict = yield from judge(position, move)
            report()
        if round.legal_moves:  # A silent coach works too, so that its verdict comes at once.
            advice = yield from advise(position_in(round, unseen), tell)
            yield
            self.advice = advice if self.is_advising else None
            tell(advice.best)

    def says(self) -> Text:
        session, round = self._session, self._session.scene.round
        if self.advice:
            return _advising(self.advice)
        if self.best:
            return _OBVIOUS.filled(move=VERBS[self.best])
        if self.is_advising:
            return _THINKING
        if round and round.legal_moves:
            is_question = session.practice_kind in _QUESTIONS and not own_decisions(session)
            return _ASKING if is_question else _SILENT
        if session.is_drilling:
            return _NEXT_DRILL
        if round and own_decisions(session):  # The verdict says it all.
            return Text("", "")
        return _WATCHING if session.options.silent_coach else _WAITING


def verdict_sentence(verdict: Verdict) -> Text:
    made, charted, advice = verdict
    if _is_a_forced_tie(advice) and (verdict.cost or made is Move.STAND):
        return _MISSED_TIE.filled(cost=verdict.cost) if verdict.cost else _TOOK_THE_TIE
    if verdict.cost:
        return correction(advice.best, verdict.cost)
    if advice.cost(made):
        return _BY_THE_CHART.filled(move=VERBS[advice.best])
    return (_BEATS_THE_CHART if advice.cost(charted) else _RIGHT).filled(move=VERBS[made])


def _is_a_forced_tie(advice: Advice) -> bool:
    """Whether that is the best move. Only the classic bank stays on its first card."""
    stays = any(advice.bank.get(up) == 1 for up in VALUES)
    return stays and advice.best is Move.STAND and abs(advice.results[Move.STAND]) < NOISE


def _advising(advice: Advice) -> Text:
    best, *equal = (move for move in advice.results if not advice.cost(move))
    result = advice.results[best]
    if equal:
        return _ALIKE.filled(move=VERBS[best], other=VERBS[equal[0]])
    if best in _ON_INSURANCE:
        return _ON_INSURANCE[best]
    if _is_a_forced_tie(advice):
        return _FORCED_TIE
    sentence = _BREAKS_EVEN if abs(result) < NOISE else _WINS_MOST if result > 0 else _LOSES_LEAST
    return sentence.filled(move=VERBS[best])

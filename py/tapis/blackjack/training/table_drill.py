"""The table's « Exercices »: the training's questions, played out as practice rounds."""

from tapis.blackjack.drill import set_out
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.advice import Decision
from tapis.blackjack.odds.verdict import judge
from tapis.blackjack.review import Situation, before_move, situation_of
from tapis.blackjack.rounds import Round
from tapis.blackjack.session import BlackjackSession
from tapis.blackjack.stored import Stored
from tapis.blackjack.training.coaching import own_decisions
from tapis.blackjack.training.mastery import local_day, mastery_slot
from tapis.blackjack.training.schedule import RETURNS_AFTER, Question, Schedule
from tapis.chance import Chance


class TableDrill:
    """Only a round's first decision is marked: after it, the coach advises."""

    def __init__(self, session: BlackjackSession) -> None:
        self._session = session
        self._asked: list[Situation] = []
        self._unanswered: Round | None = None
        self._schedule: tuple[Stored, Schedule] | None = None

    def deal(self) -> Work[None]:
        session, stored = self._session, self._session.stored
        if not session.is_drilling:
            self._schedule = None  # There may be new mistakes.
        schedule = yield from self._schedule_of(stored)
        if session.stored is stored:  # The player has not gone to another table meanwhile.
            chance, table = Chance(session.visit.new_seed()), stored.new_table()
            question = schedule.pick(chance, self._asked, mistakes_first=True)
            self._asked = [*self._asked, question.situation][-RETURNS_AFTER:]
            set_out(table, schedule.deal(question, chance), chance)
            session.practise(table, asked=None)

    def follow(self) -> Work[None] | None:
        """Call it after every change. It gives the work of marking, once for each answer."""
        session = self._session
        round, was_waiting = session.scene.round, self._unanswered
        if not (round and session.practice and session.is_drilling):
            return None
        given = session.practice.given
        self._unanswered = round if len(round.moves) == given else None
        if round is not was_waiting or self._unanswered:
            return None
        return self._mark(session.stored, round, given, own_decisions(session)[given])

    def _mark(self, stored: Stored, round: Round, place: int, decision: Decision) -> Work[None]:
        schedule, verdict = (yield from self._schedule_of(stored)), (yield from judge(*decision))
        situation = situation_of(decision[0])
        real = schedule.replays.get(situation) == before_move(round, place)
        schedule.mark(Question(situation, real), decision[0], not verdict.cost)

    def _schedule_of(self, stored: Stored) -> Work[Schedule]:
        if self._schedule is None or self._schedule[0] is not stored:
            rules, visit = stored.rules, self._session.visit
            slot, today = mastery_slot(rules, visit.storage), local_day(visit.clock())
            schedule = Schedule(rules, "", slot, today)
            yield from schedule.read(visit.storage)
            self._schedule = stored, schedule
        return self._schedule[1]

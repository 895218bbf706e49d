"""« Réviser »: a few minutes of the words that are due, across all of a player's lessons."""

from collections import defaultdict
from typing import NamedTuple

from tapis.chance import Chance
from tapis.lessons.drill import Drill
from tapis.lessons.entries import lessons_of
from tapis.lessons.kept import Kept
from tapis.lessons.recalls import Recall
from tapis.lessons.scheduling import reviewed
from tapis.lessons.session import LessonSession
from tapis.lessons.writing import Question, questions_of
from tapis.sessions import BaseSession
from tapis.visit import Visit

MOST_WORDS = 20


class _Word(NamedTuple):
    kept: Kept
    tag: int
    question: Question
    recall: Recall  # As it was when the revision began.


def schedule(session: LessonSession) -> None:
    """Once a lesson has ended, its words join those to revise."""
    if session.awaits_scheduling:
        known, now, missed = session.kept.recalls, session.now, set(session.to_review)
        words = session.kept.words
        recalls = {
            tag: reviewed(known.get(words.tag_now(tag) if words else tag), tag not in missed, now)
            for tag in session.questions
        }
        session.kept.remember(recalls)
        session.note_scheduled()
        session.refresh()


class Revision(BaseSession):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self.start()

    def start(self) -> None:
        """Only the lessons that are needed are read, those that have waited longest first."""
        self._now = now = self._visit.clock()
        alike = defaultdict[tuple[int, int], list[_Word]](list)  # Several lessons may share a word.
        for entry in sorted(lessons_of(self._visit.storage), key=lambda entry: entry.due):
            is_unchecked = entry.due > now and not entry.reviewed  # An earlier release wrote it.
            if (is_unchecked or entry.is_due(now)) and len(alike) < MOST_WORDS:
                kept = Kept(self._visit, entry.key)
                recalls, words = kept.recalls, kept.words
                asked = questions_of(words.to_revise) if words else {}
                due = [tag for tag in asked if tag in recalls and recalls[tag].is_due(now)]
                if not due:
                    kept.remember({})  # A backup has left its entry behind the times.
                for tag in due:
                    alike[tag, asked[tag].side].append(_Word(kept, tag, asked[tag], recalls[tag]))
        owed_first = sorted(alike.values(), key=lambda words: not words[0].recall.is_owed)
        self._words = Chance(self._visit.new_seed()).shuffled(owed_first[:MOST_WORDS])
        self.questions = {n: words[0].question for n, words in enumerate(self._words)}
        self.drill = Drill([*self.questions])
        self.refresh()

    @property
    def next_due(self) -> float | None:
        """When the next word is due, or None if the player has finished no lesson."""
        now, entries = self._visit.clock(), lessons_of(self._visit.storage)
        return min((now if e.is_due(now) else e.due for e in entries if e.due), default=None)

    def answer(self, typed: str) -> None:
        if self.drill.waiting:
            number = self.drill.waiting[0]
            self.drill.answer(typed, self.questions[number])
            self._remember(number)

    def claim(self) -> None:
        if self.drill.may_claim:
            number = self.drill.waiting[0]
            self.drill.claim()
            self._remember(number)

    def _remember(self, number: int) -> None:
        """A missed word is owed until it is written right, so a reload still asks for it."""
        for kept, tag, _, before in self._words[number]:
            recall = before
            if before._replace(is_owed=False).is_due(self._now):
                recall = reviewed(before, self.drill.first_tries[number], self._now)
            kept.remember({tag: recall._replace(is_owed=number in self.drill.waiting)})
        self.refresh()

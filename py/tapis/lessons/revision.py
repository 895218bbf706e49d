"""« Réviser »: a few minutes of the words that are due, across all of a player's lessons."""

from collections import defaultdict
from typing import NamedTuple

from tapis.chance import Chance
from tapis.lessons.entries import lessons_of
from tapis.lessons.kept import Kept
from tapis.lessons.scheduling import reviewed
from tapis.lessons.session import LessonSession
from tapis.lessons.writing import Drill, Question, questions_of
from tapis.sessions import BaseSession
from tapis.visit import Visit

MOST_WORDS = 20


class _Word(NamedTuple):
    kept: Kept
    tag: int
    question: Question


def schedule(session: LessonSession) -> None:
    """Once a lesson has ended, its words join those to revise."""
    if session.awaits_scheduling:
        known, now, missed = session.kept.recalls, session.now, set(session.to_review)
        recalls = {
            tag: reviewed(known.get(tag), tag not in missed, now) for tag in session.questions
        }
        session.kept.remember(recalls)
        session.note_scheduled()


class Revision(BaseSession):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self.start()

    def start(self) -> None:
        """Only the lessons that are needed are read, those that have waited longest first."""
        storage, now = self._visit.storage, self._visit.clock()
        alike = defaultdict[tuple[int, int], list[_Word]](list)  # Several lessons may share a word.
        for entry in sorted(lessons_of(storage), key=lambda entry: entry.due):
            if 0 < entry.due <= now and len(alike) < MOST_WORDS:
                kept = Kept(storage, entry.key)
                recalls, lesson = kept.recalls, kept.lesson.load()
                if not (lesson and any(recall.due <= now for recall in recalls.values())):
                    kept.remember({})  # A backup has left its entry behind the times.
                for tag, question in questions_of(lesson).items() if lesson else ():
                    if tag in recalls and recalls[tag].due <= now:
                        alike[tag, question.side].append(_Word(kept, tag, question))
        self._words = Chance(self._visit.new_seed()).shuffled([*alike.values()][:MOST_WORDS])
        self.questions = {n: words[0].question for n, words in enumerate(self._words)}
        self.drill = Drill([*self.questions])
        self.refresh()

    @property
    def next_due(self) -> int | None:
        """When the next word is due, or None if the player has finished no lesson."""
        return min(
            (entry.due for entry in lessons_of(self._visit.storage) if entry.due), default=None
        )

    def answer(self, typed: str) -> None:
        if not self.drill.waiting:
            return
        number = self.drill.waiting[0]
        is_first = number not in self.drill.first_tries
        self.drill.answer(typed, self.questions[number])
        for kept, tag, _ in self._words[number] if is_first else ():
            right, now = self.drill.first_tries[number], self._visit.clock()
            kept.remember({tag: reviewed(kept.recalls.get(tag), right, now)})
        self.refresh()

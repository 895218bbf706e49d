"""The writing step: which pairs can be asked, and the line in which they wait until right."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tapis import saves
from tapis.decks.deck import Face, Pair
from tapis.lessons.assignment import Assignment
from tapis.lessons.spelling import Verdict, mark, spellings
from tapis.lessons.words import tag_of
from tapis.saves import Data

LONGEST_ANSWER = 200
MOST_KEYS = 24


class Question(NamedTuple):
    lesson: Assignment
    pair: Pair
    side: int  # The one that is shown or heard.

    @property
    def asked(self) -> Face:
        return self.pair[self.side]

    @property
    def answer(self) -> Face:
        return self.pair[1 - self.side]

    @property
    def is_dictation(self) -> bool:
        """To show its text would give the answer."""
        return self.asked.is_written and self.asked.text == self.answer.text

    @property
    def accepted(self) -> list[str]:
        """Whatever the list answers to the same question, this pair's own answer first."""
        same = (p for p in self.lesson.deck.pairs if p[self.side].look == self.asked.look)
        answers = dict.fromkeys([self.answer, *(pair[1 - self.side] for pair in same)])
        return [each for face in answers if face.is_word for each in spellings(face.text)]


def questions_of(lesson: Assignment) -> dict[int, Question]:
    """By tag. A picture or a sound is never the answer, so its pair is asked the other way."""
    found = {}
    for pair in lesson.deck.pairs:
        question = Question(
            lesson, pair, lesson.ask if pair[1 - lesson.ask].is_word else 1 - lesson.ask
        )
        can_be_heard = lesson.deck.languages[question.side]
        if question.answer.is_word and (can_be_heard or not question.is_dictation):
            found[tag_of(pair)] = question
    return found


def special_letters(questions: list[Question]) -> list[str]:
    """The answers' letters that a keyboard may lack. Another alphabet has its own keyboard."""
    texts = (q.answer.text if q.lesson.strict else q.answer.text.lower() for q in questions)
    letters = {c for text in texts for c in text if not c.isascii() and c.isalnum()}
    latin = {letter for letter in letters if letter < "\u0250" or "\u1e00" <= letter < "\u2100"}
    return sorted(letters if len(letters) <= MOST_KEYS // 3 else latin)[:MOST_KEYS]


@dataclass
class Drill:
    waiting: list[int]
    first_tries: dict[int, bool] = field(default_factory=dict)
    verdict: Verdict | None = None  # Of the last answer.
    typed: str = ""
    mistakes: int = 0

    @property
    def is_correcting(self) -> bool:
        """The word that was missed is still on screen, with its answer."""
        return (
            self.verdict in (Verdict.ALMOST, Verdict.WRONG) and self.waiting[0] in self.waiting[1:]
        )

    @property
    def missed(self) -> list[int]:
        return [tag for tag, right in self.first_tries.items() if not right]

    @property
    def score(self) -> tuple[int, int]:
        return sum(self.first_tries.values()), len(self.first_tries)

    def answer(self, typed: str, question: Question) -> None:
        """A missed word goes to the back of the line. Copying its correction does not clear it."""
        typed, tag = typed[:LONGEST_ANSWER], self.waiting[0]
        was_correcting = self.is_correcting
        if was_correcting and not typed.strip():
            del self.waiting[0]
            return
        self.typed, self.verdict = typed, mark(typed, question.accepted, question.lesson.strict)
        self.first_tries.setdefault(tag, self.verdict is Verdict.RIGHT)
        if self.verdict is Verdict.RIGHT:
            del self.waiting[0]
        elif not was_correcting:
            self.waiting.append(tag)
            self.mistakes += 1


def write_drill(drill: Drill) -> Data:
    return vars(drill) | {"first_tries": [*drill.first_tries.items()]}


def read_drill(value: object) -> Drill:
    data = saves.record(value)
    tries = [saves.items(entry, 2) for entry in saves.items(data.get("first_tries"))]
    saves.require(all(len(entry) == 2 for entry in tries), "a pair and its first try")
    drill = Drill(
        [*map(saves.integer, saves.items(data.get("waiting")))],
        {saves.integer(tag): saves.flag(right) for tag, right in tries},
        saves.one_of(data.get("verdict"), [None, *Verdict]),
        saves.text(data.get("typed"), LONGEST_ANSWER),
        saves.integer(data.get("mistakes")),
    )
    saves.require(drill.waiting or drill.verdict is Verdict.RIGHT, "a right answer to end with")
    return drill

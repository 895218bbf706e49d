"""The writing step: which pairs can be asked, what answers them, and the keys that it takes."""

import re
from functools import lru_cache
from typing import NamedTuple

from tapis.chance import Chance
from tapis.decks.deck import MOST_PAIRS, Face, Pair
from tapis.lessons import spelling
from tapis.lessons.assignment import Assignment
from tapis.lessons.readings import SEPARATORS, pieces_of, readings
from tapis.lessons.separators import guess_choices
from tapis.lessons.small_words import articles_in
from tapis.lessons.spelling import EMOJI, Reason, Verdict, to_type
from tapis.lessons.words import tag_of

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
    def readings(self) -> list[str]:
        """The answer as it is written, then the teacher's own readings of it, or else ours."""
        own, text = dict(self.lesson.accepted).get(tag_of(self.pair)), self.answer.text
        if own is not None:
            return [*dict.fromkeys([text, *own])]
        return readings(text, "" if self.is_dictation else choices_of(self.lesson))

    @property
    def accepted(self) -> list[str]:
        """Whatever the list answers to the same question, this pair's own answer first."""
        look = self.asked.look
        same = [self.pair, *(p for p in self.lesson.deck.pairs if p[self.side].look == look)]
        questions = (self._replace(pair=pair) for pair in dict.fromkeys(same))
        return [each for q in questions if q.answer.is_word for each in q.readings]

    def mark(self, typed: str) -> Verdict:
        return spelling.mark(typed, self.accepted, self.lesson.strict, self._articles)

    def reason(self, typed: str) -> Reason | None:
        return spelling.reason(typed, self.accepted, self._articles)

    @property
    def _articles(self) -> frozenset[str]:
        deck, side = self.lesson.deck, 1 - self.side
        return articles_in(deck.languages[side], (pair[side].text for pair in deck.pairs))


class Decision(NamedTuple):
    separator: str
    is_choice: bool  # Any one of the pieces is enough. Otherwise they are all due.
    example: str  # One of the list's answers.


def questions_of(lesson: Assignment) -> dict[int, Question]:
    """By tag. A picture or a sound is never the answer, so its pair is asked the other way."""
    found = {}
    for pair in lesson.deck.pairs:
        turns = _ease(pair[lesson.ask]) > _ease(pair[1 - lesson.ask])
        question = Question(lesson, pair, 1 - lesson.ask if turns else lesson.ask)
        can_be_heard = lesson.deck.languages[question.side]
        if question.answer.is_word and (can_be_heard or not question.is_dictation):
            found[tag_of(pair)] = question
    return found


def _ease(face: Face) -> int:
    """Of typing it. An emoji is as good as a picture."""
    is_emoji = not face.text.isascii() and re.fullmatch(rf"(?:{EMOJI}|[\u200d ])+", face.text)
    return face.is_word * (1 if is_emoji else 2)


@lru_cache(maxsize=8)
def choices_of(lesson: Assignment) -> str:
    """The separators that mean "or" in this list: as its author has decided, or else a guess."""
    if lesson.choices is not None:
        return lesson.choices
    return guess_choices([question.answer.text for question in questions_of(lesson).values()])


def decisions(lesson: Assignment) -> list[Decision]:
    """One for each separator that the list's answers use."""
    answers = [question.answer.text for question in questions_of(lesson).values()]
    found = []
    for separator in SEPARATORS:
        cut = [answer for answer in answers if len(pieces_of(answer, separator)) > 1]
        if cut:
            example = min(cut, key=lambda answer: sum(each in answer for each in SEPARATORS))
            found.append(Decision(separator, separator in choices_of(lesson), example))
    return found


def special_letters(questions: list[Question], missed: Question | None = None) -> list[str]:
    """What the answers need and a keyboard may lack.

    Another alphabet has its own keyboard, and keys for one word would give it away. So they come
    only for a word that has been `missed`, amid others.
    """
    letters = {letter for question in questions for letter in _needed(question)}
    latin = {letter for letter in letters if letter < "\u0250" or "\u1e00" <= letter < "\u2300"}
    usual = sorted(letters if len(letters) <= MOST_KEYS // 3 else latin)[:MOST_KEYS]
    if missed is None or (own := _needed(missed)) <= {*usual}:
        return usual
    others = Chance(missed.answer.text).shuffled(sorted(letters - own))
    return sorted([*own, *others[: max(0, MOST_KEYS // 2 - len(own))]])


def _needed(question: Question) -> set[str]:
    return _letters_of(question.answer.text, question.lesson.strict)


@lru_cache(maxsize=MOST_PAIRS)
def _letters_of(text: str, strict: bool) -> set[str]:
    if text.isascii():
        return set()
    handy = {"œ", "æ"} & {*text.lower()}
    return handy | {letter for letter in to_type(text, strict) if not letter.isascii()}

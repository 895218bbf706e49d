"""The line in which words wait until they are written right."""

from dataclasses import dataclass, field

from tapis import saves
from tapis.lessons.assignment import LONGEST_ANSWER
from tapis.lessons.spelling import Verdict
from tapis.lessons.words import pack_tags, unpack_tags
from tapis.lessons.writing import Question
from tapis.saves import Data


@dataclass
class Drill:
    waiting: list[int]
    first_tries: dict[int, bool] = field(default_factory=dict)
    verdict: Verdict | None = None  # Of the last answer.
    typed: str = ""
    mistakes: int = 0
    first_typed: dict[int, str] = field(default_factory=dict)  # For the words that were missed.
    again: set[int] = field(default_factory=set)  # Missed more than once.

    @property
    def is_correcting(self) -> bool:
        """The word that was missed is still on screen, with its answer."""
        return (
            self.verdict in (Verdict.ALMOST, Verdict.WRONG) and self.waiting[0] in self.waiting[1:]
        )

    @property
    def may_skip(self) -> bool:
        """So that no word can keep a pupil from the end. It stays missed."""
        return bool(self.waiting) and self.waiting[0] in self.again and not self.is_correcting

    @property
    def missed(self) -> list[int]:
        return [tag for tag, right in self.first_tries.items() if not right]

    @property
    def score(self) -> tuple[int, int]:
        return sum(self.first_tries.values()), len(self.first_tries)

    def answer(self, typed: str, question: Question) -> None:
        """A missed word goes to the back of the line. Copying its correction does not clear it."""
        typed, tag = typed[:LONGEST_ANSWER].strip(), self.waiting[0]
        was_correcting = self.is_correcting
        if not typed and (was_correcting or self.may_skip):
            del self.waiting[0]
            self.verdict = self.verdict if was_correcting else None
            return
        self.typed, self.verdict = typed, question.mark(typed)
        is_first = tag not in self.first_tries
        self.first_tries.setdefault(tag, self.verdict is Verdict.RIGHT)
        if self.verdict is Verdict.RIGHT:
            del self.waiting[0]
            self.again &= {*self.waiting}
        elif not was_correcting:
            self.waiting.append(tag)
            self.mistakes += 1
            if is_first:
                self.first_typed[tag] = typed
            else:
                self.again.add(tag)

    @property
    def may_claim(self) -> bool:
        return self.is_correcting and bool(self.typed)

    def claim(self) -> None:
        """« J'avais raison »: the answer that is being corrected was right after all."""
        if self.may_claim:
            tag = self.waiting[0]
            self.verdict, self.mistakes = Verdict.RIGHT, self.mistakes - 1
            self.waiting = [other for other in self.waiting if other != tag]
            if self.first_typed.get(tag) == self.typed:
                self.first_tries[tag] = True
                del self.first_typed[tag]


def write_drill(drill: Drill) -> Data:
    return {
        "waiting": drill.waiting,
        "right": pack_tags(tag for tag, right in drill.first_tries.items() if right),
        "missed": [[tag, drill.first_typed.get(tag, "")] for tag in drill.missed],
        "again": sorted(drill.again),
        "verdict": drill.verdict,
        "typed": drill.typed if drill.waiting else "",
        "mistakes": drill.mistakes,
    }


def read_drill(value: object) -> Drill:
    data = saves.record(value)
    if "first_tries" in data:  # Before version 3.
        tries, typed = {tag: saves.flag(right) for tag, right in _by_tag(data["first_tries"])}, {}
    else:
        typed = {tag: saves.text(t, LONGEST_ANSWER) for tag, t in _by_tag(data.get("missed"))}
        tries = dict.fromkeys(unpack_tags(data.get("right")), True) | dict.fromkeys(typed, False)
    drill = Drill(
        [*map(_tag, saves.items(data.get("waiting")))],
        tries,
        saves.one_of(data.get("verdict"), [None, *Verdict]),
        saves.text(data.get("typed"), LONGEST_ANSWER),
        saves.integer(data.get("mistakes")),
        typed,
        {*map(_tag, saves.items(data.get("again", [])))},
    )
    saves.require(drill.waiting or drill.verdict in (Verdict.RIGHT, None), "no miss to end with")
    return drill


def _tag(value: object) -> int:
    return saves.integer(value, 0, 2**32 - 1)


def _by_tag(value: object) -> list[tuple[int, object]]:
    entries = [saves.items(entry, 2) for entry in saves.items(value)]
    saves.require(all(len(entry) == 2 for entry in entries), "a pair and its first try")
    return [(_tag(tag), other) for tag, other in entries]

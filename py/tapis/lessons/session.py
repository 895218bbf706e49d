"""A lesson's flow: what a press means, when the next board comes, and what is saved."""

from functools import partial

from tapis.chance import Chance
from tapis.decks.deck import Deck
from tapis.lessons.assignment import STEPS, Assignment, Step
from tapis.lessons.codes import MOST_MISSED, Activity, Result, result_of
from tapis.lessons.corrections import Corrected
from tapis.lessons.drill import Drill
from tapis.lessons.entries import entry_slot
from tapis.lessons.kept import Kept
from tapis.lessons.progress import VERSION, Progress, read_progress, write_progress
from tapis.lessons.signed import signed_slot
from tapis.lessons.words import Words
from tapis.lessons.writing import questions_of
from tapis.memory.game import Game
from tapis.memory.rules import FACE_DOWN, REMOVED
from tapis.sessions import BaseSession
from tapis.slots import Slot, Storage
from tapis.visit import Visit

PAIR_PAUSE_MS = 900
MISS_PAUSE_MS = 1800  # Time to read two cards.


class LessonSession(BaseSession):
    def __init__(self, visit: Visit, deck: Deck, lesson: Assignment | None = None) -> None:
        super().__init__()
        lesson = lesson or Assignment(deck)
        self._visit, self.kept, self._opened = visit, Kept(visit, lesson.key), int(visit.clock())
        known = (self.kept.words or Corrected(lesson, {})).followed_by(lesson)
        lesson = self.lesson = known.lesson
        self.words, self.questions, deck = Words(lesson.deck), questions_of(lesson), lesson.deck
        steps = (step for step in lesson.steps if self.questions or step is not Step.WRITE)
        self.steps = tuple(steps) or STEPS[:3]

        def tag_now(tag: int) -> int:
            return tag if tag in self.words.pairs else known.tag_now(tag)

        read = partial(read_progress, self.words, lesson._replace(steps=self.steps), tag_now)
        self._slot = Slot(
            f"memory.lesson.{lesson.key}", VERSION, read, write_progress, visit.storage
        )
        self.progress = (stored := self._slot.load()) or self._fresh()
        self.heard = deck.heard  # The page sets it to None on a device with no voice for that side.
        self.chosen: int | None = None  # Face up, the first card of a move, which may be put back.
        self.touched: int | None = None  # While the watchers run, the card just chosen or turned.
        self._reading = False
        if stored or lesson.id:
            self.keep()
        self._plan()

    @property
    def screen(self) -> Step:
        return Step.WRITE if self.drill else Step.LIST if self._reading else self.progress.step

    @property
    def given_up(self) -> Progress | None:
        return self.progress.given_up

    @property
    def drill(self) -> Drill | None:
        """The words that are being written."""
        drills = (self.progress.practice, self.progress.written)
        return next((drill for drill in drills if drill and drill.waiting), None)

    @property
    def to_review(self) -> list[int]:
        """The tags of the pairs that were miswritten, then confused, the worst first."""
        miswritten = self.progress.written.missed if self.progress.written else []
        return [
            *dict.fromkeys([*miswritten, *(tag for tag, _ in self.progress.mistakes.most_common())])
        ]

    @property
    def to_practise(self) -> list[int]:
        """With nothing to review, a pupil who has written nothing yet may write it all."""
        tags = self.to_review or ([] if self.progress.written else self.questions)
        return [tag for tag in tags if tag in self.questions]

    @property
    def result(self) -> Result:
        pairs, progress = len(self.words.pairs), self.progress
        result = result_of(self.words, Activity.LESSON, pairs, progress.mistakes, progress.seed)
        mistakes = progress.wrong_moves
        if written := progress.written:
            (right, asked), missed = written.score, tuple(written.missed[:MOST_MISSED])
            typed = tuple(written.first_typed.get(tag, "") for tag in missed)
            result = result._replace(right=right, asked=asked, missed=missed, typed=typed)
            mistakes += written.mistakes
        elif self.steps == (Step.LIST,):  # Reading earns no mark.
            result = result._replace(right=0, asked=0)
        result = result._replace(assignment=self.lesson.id, revision=self.lesson.revision)
        return result._replace(mistakes=min(mistakes, 0xFFFF))

    @property
    def awaits_scheduling(self) -> bool:
        return self.progress.step is Step.END and not self.progress.scheduled

    @property
    def now(self) -> float:
        return self._visit.clock()

    def note_scheduled(self) -> None:
        self.progress.scheduled = True
        self._slot.save(self.progress)

    def show_list(self) -> None:
        self._reading = True
        self.refresh()

    def leave_list(self) -> None:
        self._reading, self.progress.given_up = False, None
        if self.progress.step is Step.LIST:
            self._go_on(self.progress)
        self._changed()

    def start_again(self) -> None:
        if self.progress.step is not Step.LIST and not self.given_up:
            earlier = self.progress
            self._turn_to(self._fresh(), earlier.others)
            self.progress.given_up = earlier
            self._changed()

    def undo(self) -> None:
        if earlier := self.given_up:
            self._turn_to(earlier, self.progress.others)
            self._changed()

    def other_attempt(self) -> None:
        """Each in turn."""
        if others := self.progress.others:
            self._turn_to(others[-1], [self.progress, *others[:-1]])
            self._changed()

    def _turn_to(self, progress: Progress, others: list[Progress]) -> None:
        self.progress.others, progress.others = [], others
        progress.number = self.progress.number + 1
        self._take(progress)

    def practise(self) -> None:
        if self.screen is Step.END and (tags := self.to_practise):
            self.progress.practice = Drill(Chance(self._visit.new_seed()).shuffled(tags))
            self._changed()

    def stop_practising(self) -> None:
        self.progress.practice = None
        self._changed()

    def answer(self, typed: str) -> None:
        if drill := self.drill:
            self.progress.given_up = None
            drill.answer(typed, self.questions[drill.waiting[0]])
            self._answered(drill)

    @property
    def is_alone(self) -> bool:
        """The pupil has the last word on an answer, since no teacher has given it to be marked."""
        return not self.lesson.id or self.drill is self.progress.practice

    def claim(self) -> None:
        if (drill := self.drill) and self.is_alone:
            drill.claim()
            self._answered(drill)

    def _answered(self, drill: Drill) -> None:
        if not drill.waiting and self.progress.step is Step.WRITE:
            self._go_on(self.progress)
        self._changed()

    def press(self, card: int) -> None:
        game = self.progress.game
        if game is None or self._reading or game.rules.etats_cartes[card] == REMOVED:
            return
        if game.rules.nb_paires_trouvees == game.pairs:
            self._end_pause()
            return
        self.progress.given_up = None
        game.rules.end_pause()  # A fast pupil never waits.
        if game.rules.etats_cartes[card] != REMOVED:
            self.touched = card  # A second press on a card says it again.
        if game.rules.etats_cartes[card] == FACE_DOWN:
            if self.progress.step is Step.MEMORY:
                game.turn_card(card)
            else:
                self._choose(game, card)
        self._changed()
        self.touched = None

    @property
    def is_outdated(self) -> bool:
        """A later revision has come, in another tab. The page must be loaded again."""
        return bool((known := self.kept.words) and known.lesson.revision > self.lesson.revision)

    def catch_up(self) -> None:
        """Follow another tab that has the same lesson open."""
        stored = None if self.is_outdated else self._slot.load()
        if stored and stored is not self.progress:
            self._take(stored)
            self._plan()
            self.refresh()

    def _choose(self, game: Game, card: int) -> None:
        first, self.chosen = self.chosen, None
        if first is None or (first != card and _is_change_of_mind(game, first, card)):
            self.chosen = card
        elif first != card and self._is_listening(game, first, card):
            self.chosen = first
        elif first != card:
            game.turn_card(first)
            game.turn_card(card)

    def _is_listening(self, game: Game, first: int, second: int) -> bool:
        """A card that is only heard must be pressed to be known, so a wrong one costs nothing."""
        assert game.matching
        one, other = (game.rules.motifs_cartes[card] for card in (first, second))
        is_heard = (
            game.matching.faces[other - 1].sound or game.matching.sides[other - 1] == self.heard
        )
        return bool(is_heard) and not game.rules.is_pair(one, other)

    def _fresh(self) -> Progress:
        progress = Progress(self._visit.new_seed(), revision=self.lesson.revision)
        if Step.LIST not in self.steps:
            self._go_on(progress)
        return progress

    def _go_on(self, progress: Progress) -> None:
        progress.go_on(self.words, self.lesson._replace(steps=self.steps))

    def note_signed(self) -> None:
        slot = signed_slot(self._visit.storage)
        if not self.lesson.id:
            slot.save({*(slot.load() or ()), self.lesson.key})

    def keep(self) -> None:
        """Among the player's lessons."""
        self.kept.note(self.lesson, self.progress.step is not Step.END, self._opened)

    def _take(self, progress: Progress) -> None:
        self.progress, self.chosen, self._reading = progress, None, False

    def _end_pause(self) -> None:
        if game := self.progress.game:
            game.rules.end_pause()
            if game.rules.is_over():
                self._go_on(self.progress)
        self._changed()

    def _changed(self) -> None:
        self._slot.save(self.progress)
        self.keep()
        self._plan()
        self.refresh()

    def _plan(self) -> None:
        self._visit.timer.cancel()
        if (game := self.progress.game) and (game.rules.is_paused() or game.rules.is_over()):
            wait = PAIR_PAUSE_MS if game.rules.shows_a_pair() else MISS_PAUSE_MS
            self._visit.timer.start(wait, self._end_pause)


def is_started(storage: Storage, lesson: Assignment) -> bool:
    return entry_slot(storage, lesson.key).load() is not None


def _is_change_of_mind(game: Game, first: int, second: int) -> bool:
    """Two cards of one side are no answer, when the first one's mate is on the other side."""
    assert game.matching
    motifs, sides = game.rules.motifs_cartes, game.matching.sides
    mates = [motif for motif in motifs if game.rules.is_pair(motifs[first], motif)]
    side = sides[motifs[first] - 1]
    return sides[motifs[second] - 1] == side and all(sides[mate - 1] != side for mate in mates)

"""How far a pupil is in a lesson, which board comes next, and the save."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from tapis import saves
from tapis.chance import Chance
from tapis.decks.deck import Deck
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.confusions import confusions, wrong_moves
from tapis.lessons.drill import Drill, read_drill, write_drill
from tapis.lessons.spelling import Verdict
from tapis.lessons.words import Words, tag_of
from tapis.lessons.writing import questions_of
from tapis.memory.game import Game, deal, read_game, write_game
from tapis.memory.matching import fit_together
from tapis.memory.settings import Settings
from tapis.saves import Data

VERSION = 3
MOST_OTHERS = 5
BOARD_PAIRS = {Step.MATCH: 6, Step.MEMORY: 4}
FEWEST_ON_A_BOARD = 4  # Or the last pairs would be found by elimination.


@dataclass
class Progress:
    seed: str
    step: Step = Step.LIST
    waiting: list[int] = field(default_factory=list)  # The pairs that this step has yet to see.
    mistakes: Counter[int] = field(default_factory=Counter)  # On the boards that are finished.
    boards: int = 0
    game: Game | None = None
    wrong_moves: int = 0  # On the boards that are finished.
    written: Drill | None = None
    practice: Drill | None = None  # After the end. It changes no score.
    scheduled: bool = False  # Its words have joined those to revise.
    given_up: "Progress | None" = None  # What « Recommencer » has just replaced.
    revision: int = 0  # Of the assignment.
    number: int = 0  # Of two attempts, the one with the higher number is in use.
    others: list["Progress"] = field(default_factory=list)  # A backup or another tab brought them.

    @property
    def confused(self) -> Counter[int]:
        """On the board in play."""
        return confusions(self.game, self.step is Step.MATCH) if self.game else Counter()

    def done(self, words: Words) -> int:
        """How many pairs are through this step, with those just found on the board."""
        if self.step is Step.WRITE and self.written:
            return len(self.written.first_tries.keys() - set(self.written.waiting))
        game, left = self.game, set(self.waiting)
        if game and game.deck and game.matching:
            motifs, dealt = game.rules.motifs_cartes, game.matching.motifs
            moves = zip(game.turned[::2], game.turned[1::2], strict=False)
            played = [{motifs[first], motifs[second]} for first, second in moves]
            for number, pair in enumerate(game.deck.pairs):
                if set(dealt[2 * number : 2 * number + 2]) in played:
                    left.discard(tag_of(pair))
        return len(words.pairs) - len(left | self.confused.keys())

    def go_on(self, words: Words, lesson: Assignment | None = None) -> None:
        """Leave a step or a finished board. What was confused goes to the back of the line."""
        lesson = lesson or Assignment(words.deck)
        if self.game and self.game.deck:
            confused, dealt = self.confused, {tag_of(pair) for pair in self.game.deck.pairs}
            self.mistakes += confused
            self.wrong_moves += len(wrong_moves(self.game, self.step is Step.MATCH))
            self.waiting = [tag for tag in self.waiting if tag not in dealt] + sorted(confused)
        if not self.waiting:
            later = list(Step)[list(Step).index(self.step) + 1 :]
            self.step = next((step for step in later if step in lesson.steps), Step.END)
            if self.step is Step.MATCH:
                self.waiting = list(words.pairs)
            elif self.step is Step.MEMORY:  # In other company than before.
                self.waiting = Chance(self.seed).shuffled(words.pairs)
            elif self.step is Step.WRITE:
                self.written = Drill(Chance(f"{self.seed}/write").shuffled(questions_of(lesson)))
        self.boards += 1
        self.game = self._next_board(words) if self.waiting else None

    def follow(self, words: Words, lesson: Assignment, tag_now: Callable[[int], int]) -> None:
        """The lesson has been corrected. What was missed is marked again, and stays in line."""

        def still_there(tags: list[int]) -> list[int]:
            return [new for new in map(tag_now, tags) if new in words.pairs]

        self.revision, questions = lesson.revision, questions_of(lesson)
        self.mistakes = Counter(still_there([*self.mistakes.elements()]))
        self.waiting, self.practice = still_there(self.waiting), None
        if old := self.written:
            drill = self.written = Drill([], verdict=Verdict.RIGHT, mistakes=old.mistakes)
            for tag, right in old.first_tries.items():
                if question := questions.get(new := tag_now(tag)):
                    typed = old.first_typed.get(tag, "")
                    drill.first_tries[new] = right or question.mark(typed) is Verdict.RIGHT
                    drill.first_typed |= {} if drill.first_tries[new] else {new: typed}
                    drill.mistakes = max(0, drill.mistakes - (drill.first_tries[new] > right))
            if old.waiting:
                line = [*map(tag_now, old.waiting), *(questions.keys() - drill.first_tries.keys())]
                left = (tag for tag in line if tag in questions and not drill.first_tries.get(tag))
                drill.waiting, drill.verdict = [*dict.fromkeys(left)], None
        dealt = self.game.deck.pairs if self.game and self.game.deck else ()
        is_written = self.step is Step.WRITE and self.written and not self.written.waiting
        if is_written or any(tag_of(pair) not in words.pairs for pair in dealt):
            self.game = None
            self.go_on(words, lesson)

    def _next_board(self, words: Words) -> Game:
        seed, waiting = f"{self.seed}/{self.boards}", set(self.waiting)
        others = Chance(seed).shuffled(tag for tag in words.pairs if tag not in waiting)
        count = min(max(len(waiting), FEWEST_ON_A_BOARD), BOARD_PAIRS[self.step])
        pairs = fit_together([words.pairs[tag] for tag in self.waiting + others], count, words.deck)
        pairs *= 2 if len(pairs) == 1 else 1
        return deal(seed, Settings(pairs=len(pairs)), words.deck._replace(pairs=tuple(pairs)))


def write_progress(progress: Progress) -> Data:
    data: Data = {
        "seed": progress.seed,
        "step": progress.step,
        "waiting": progress.waiting,
        "mistakes": list(progress.mistakes.items()),
        "boards": progress.boards,
        "game": write_game(progress.game) if progress.game else None,
        "wrong_moves": progress.wrong_moves,
        "written": write_drill(progress.written) if progress.written else None,
        "practice": write_drill(progress.practice) if progress.practice else None,
        "scheduled": progress.scheduled,
        "given_up": write_progress(progress.given_up) if progress.given_up else None,
        "revision": progress.revision,
        "number": progress.number,
        "others": [*map(write_progress, progress.others)],
    }
    return {name: value for name, value in data.items() if value}


def read_progress(
    words: Words, lesson: Assignment, tag_now: Callable[[int], int], data: Data
) -> Progress:
    """Progress in another revision of the lesson is brought up to this one."""
    revision = saves.integer(data.get("revision", 0))

    def tag(value: object) -> int:
        is_known = saves.integer(value) in words.pairs or revision != lesson.revision
        saves.require(is_known, "a pair of the deck")
        return saves.integer(value)

    def attempt(value: object) -> Progress:
        return read_progress(words, lesson, tag_now, saves.record(value))

    step = saves.one_of(data.get("step"), list(Step))
    waiting = [tag(value) for value in saves.items(data.get("waiting", []))]
    mistakes: Counter[int] = Counter()
    for entry in map(saves.items, saves.items(data.get("mistakes", []))):
        saves.require(len(entry) == 2, "a pair and a count")
        mistakes[tag(entry[0])] = saves.integer(entry[1], 1, 10**5)
    game = read_game(data.get("game")) if step in BOARD_PAIRS else None
    saves.require(bool(waiting) == bool(game), "pairs that wait only while there is a board")
    if game:
        saves.require(
            [tag(tag_of(pair)) for pair in (game.deck or Deck("", ())).pairs], "its pairs"
        )
    written, practice = (
        None if data.get(n) is None else read_drill(data[n]) for n in ("written", "practice")
    )
    for drill in filter(None, (written, practice)):
        for each in (*drill.waiting, *drill.first_tries):
            tag(each)
    saves.require((step is Step.WRITE) == bool(written and written.waiting), "words to write")
    progress = Progress(
        saves.text(data.get("seed"), 64),
        step,
        waiting,
        mistakes,
        saves.integer(data.get("boards", 0)),
        game,
        # Version 1 did not count the moves. No fewer were made than its worst pair was missed.
        saves.integer(data.get("wrong_moves", max(mistakes.values(), default=0))),
        written,
        practice,
        saves.flag(data.get("scheduled", False)),
        None if data.get("given_up") is None else attempt(data["given_up"]),
        revision,
        saves.integer(data.get("number", 0)),
        [*map(attempt, saves.items(data.get("others", []), MOST_OTHERS))],
    )
    if revision != lesson.revision:
        progress.follow(words, lesson, tag_now)
    return progress

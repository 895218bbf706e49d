"""How far a pupil is in a lesson, which board comes next, and the save."""

from collections import Counter
from dataclasses import dataclass, field

from tapis import saves
from tapis.chance import Chance
from tapis.lessons.assignment import Assignment, Step
from tapis.lessons.confusions import confusions, wrong_moves
from tapis.lessons.words import Words, tag_of
from tapis.lessons.writing import Drill, questions_of, read_drill, write_drill
from tapis.memory.game import Game, deal, read_game, write_game
from tapis.memory.matching import fit_together
from tapis.memory.settings import Settings
from tapis.saves import Data

VERSION = 2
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

    def _next_board(self, words: Words) -> Game:
        seed, waiting = f"{self.seed}/{self.boards}", set(self.waiting)
        others = Chance(seed).shuffled(tag for tag in words.pairs if tag not in waiting)
        count = min(max(len(waiting), FEWEST_ON_A_BOARD), BOARD_PAIRS[self.step])
        pairs = fit_together([words.pairs[tag] for tag in self.waiting + others], count, words.deck)
        pairs *= 2 if len(pairs) == 1 else 1
        return deal(seed, Settings(pairs=len(pairs)), words.deck._replace(pairs=tuple(pairs)))


def write_progress(progress: Progress) -> Data:
    return {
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
    }


def read_progress(words: Words, data: Data) -> Progress:
    def tag(value: object) -> int:
        saves.require(saves.integer(value) in words.pairs, "a pair of the deck")
        return saves.integer(value)

    step = saves.one_of(data.get("step"), list(Step))
    waiting = [tag(value) for value in saves.items(data.get("waiting"))]
    mistakes: Counter[int] = Counter()
    for entry in map(saves.items, saves.items(data.get("mistakes"))):
        saves.require(len(entry) == 2, "a pair and a count")
        mistakes[tag(entry[0])] = saves.integer(entry[1], 1)
    game = read_game(data.get("game")) if step in BOARD_PAIRS else None
    saves.require(bool(waiting) == bool(game), "pairs that wait only while there is a board")
    if game:
        dealt = game.deck.pairs if game.deck else ()
        saves.require(dealt and all(tag_of(pair) in words.pairs for pair in dealt), "its pairs")
    seed, boards = saves.text(data.get("seed"), 64), saves.integer(data.get("boards"))
    written, practice = (
        None if data.get(n) is None else read_drill(data[n]) for n in ("written", "practice")
    )
    for drill in filter(None, (written, practice)):
        saves.require({*drill.waiting, *drill.first_tries} <= words.pairs.keys(), "its pairs")
    saves.require((step is Step.WRITE) == bool(written and written.waiting), "words to write")
    # Version 1 did not count the moves. No fewer were made than its worst pair was missed.
    moves = saves.integer(data.get("wrong_moves", max(mistakes.values(), default=0)))
    earlier = data.get("given_up")
    given_up = None if earlier is None else read_progress(words, saves.record(earlier))
    scheduled = saves.flag(data.get("scheduled", False))
    return Progress(
        seed, step, waiting, mistakes, boards, game, moves, written, practice, scheduled, given_up
    )

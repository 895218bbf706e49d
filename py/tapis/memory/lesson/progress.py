"""How far a pupil is in a lesson, which board comes next, and the save."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from tapis import saves
from tapis.chance import Chance
from tapis.memory.game import Game, deal, read_game, write_game
from tapis.memory.lesson.confusions import confusions
from tapis.memory.lesson.words import Words, tag_of
from tapis.memory.matching import fit_together
from tapis.memory.settings import Settings
from tapis.saves import Data

VERSION = 1


class Step(StrEnum):
    LIST = "list"
    MATCH = "match"
    MEMORY = "memory"
    END = "end"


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

    @property
    def confused(self) -> Counter[int]:
        """On the board in play."""
        return confusions(self.game, self.step is Step.MATCH) if self.game else Counter()

    def done(self, words: Words) -> int:
        """How many pairs are through this step, with those just found on the board."""
        game, left = self.game, set(self.waiting)
        if game and game.deck and game.matching:
            motifs, dealt = game.rules.motifs_cartes, game.matching.motifs
            moves = zip(game.turned[::2], game.turned[1::2], strict=False)
            played = [{motifs[first], motifs[second]} for first, second in moves]
            for number, pair in enumerate(game.deck.pairs):
                if set(dealt[2 * number : 2 * number + 2]) in played:
                    left.discard(tag_of(pair))
        return len(words.pairs) - len(left | self.confused.keys())

    def go_on(self, words: Words) -> None:
        """Leave the list or a finished board. What was confused goes to the back of the line."""
        if self.game and self.game.deck:
            confused, dealt = self.confused, {tag_of(pair) for pair in self.game.deck.pairs}
            self.mistakes += confused
            self.waiting = [tag for tag in self.waiting if tag not in dealt] + sorted(confused)
        if not self.waiting:
            self.step = list(Step)[list(Step).index(self.step) + 1]
            if self.step is Step.MATCH:
                self.waiting = list(words.pairs)
            elif self.step is Step.MEMORY:  # In other company than before.
                self.waiting = Chance(self.seed).shuffled(words.pairs)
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
    return Progress(seed, step, waiting, mistakes, boards, game)

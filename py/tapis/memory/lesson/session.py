"""A lesson's flow: what a press means, when the next board comes, and what is saved."""

from functools import partial

from tapis.memory.deck import Deck
from tapis.memory.game import Game
from tapis.memory.lesson.codes import Activity, Result, result_of
from tapis.memory.lesson.progress import VERSION, Progress, Step, read_progress, write_progress
from tapis.memory.lesson.words import Words
from tapis.memory.rules import FACE_DOWN, REMOVED
from tapis.sessions import BaseSession
from tapis.slots import Slot
from tapis.visit import Visit

PAIR_PAUSE_MS = 900
MISS_PAUSE_MS = 1800  # Time to read two cards.


class Session(BaseSession):
    def __init__(self, visit: Visit, deck: Deck) -> None:
        self._visit, self.words = visit, Words(deck)
        name, read = f"memory.lesson.{self.words.tag:08x}", partial(read_progress, self.words)
        self._slot = Slot(name, VERSION, read, write_progress, visit.storage)
        self.progress = self._slot.load() or Progress(visit.new_seed())
        super().__init__()
        self.chosen: int | None = None  # Face up, the first card of a move, which may be put back.
        self.touched: int | None = None  # While the watchers run, the card just chosen or turned.
        self.given_up: Progress | None = None
        self._reading = False
        self._plan()

    @property
    def screen(self) -> Step:
        return Step.LIST if self._reading else self.progress.step

    @property
    def to_review(self) -> list[int]:
        """The tags of the pairs that were confused, the worst first."""
        return [tag for tag, _ in self.progress.mistakes.most_common()]

    @property
    def result(self) -> Result:
        pairs, progress = len(self.words.pairs), self.progress
        return result_of(self.words, Activity.LESSON, pairs, progress.mistakes, progress.seed)

    def show_list(self) -> None:
        self._reading = True
        self.refresh()

    def leave_list(self) -> None:
        self._reading, self.given_up = False, None
        if self.progress.step is Step.LIST:
            self.progress.go_on(self.words)
        self._changed()

    def start_again(self) -> None:
        if self.progress.step is not Step.LIST:
            self.given_up = self.progress
            self._take(Progress(self._visit.new_seed()))
            self._changed()

    def undo(self) -> None:
        if earlier := self.given_up:
            self.given_up = None
            self._take(earlier)
            self._changed()

    def press(self, card: int) -> None:
        game = self.progress.game
        if game is None or self._reading or game.rules.etats_cartes[card] == REMOVED:
            return
        if game.rules.nb_paires_trouvees == game.pairs:
            self._end_pause()
            return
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

    def catch_up(self) -> None:
        """Follow another tab that has the same lesson open."""
        stored = self._slot.load()
        if stored and stored is not self.progress:
            self._take(stored)
            self._plan()
            self.refresh()

    def _choose(self, game: Game, card: int) -> None:
        first, self.chosen = self.chosen, None
        if first is None or (first != card and _is_change_of_mind(game, first, card)):
            self.chosen = card
        elif first != card:
            game.turn_card(first)
            game.turn_card(card)

    def _take(self, progress: Progress) -> None:
        self.progress, self.chosen, self._reading = progress, None, False

    def _end_pause(self) -> None:
        if game := self.progress.game:
            game.rules.end_pause()
            if game.rules.is_over():
                self.progress.go_on(self.words)
        self._changed()

    def _changed(self) -> None:
        self._slot.save(self.progress)
        self._plan()
        self.refresh()

    def _plan(self) -> None:
        self._visit.timer.cancel()
        if (game := self.progress.game) and (game.rules.is_paused() or game.rules.is_over()):
            wait = PAIR_PAUSE_MS if game.rules.shows_a_pair() else MISS_PAUSE_MS
            self._visit.timer.start(wait, self._end_pause)


def _is_change_of_mind(game: Game, first: int, second: int) -> bool:
    """Two cards of one side are no answer, when the first one's mate is on the other side."""
    assert game.matching
    motifs, sides = game.rules.motifs_cartes, game.matching.sides
    mates = [motif for motif in motifs if game.rules.is_pair(motifs[first], motif)]
    side = sides[motifs[first] - 1]
    return sides[motifs[second] - 1] == side and all(sides[mate - 1] != side for mate in mates)

"""The whole shoe of one table, between visits: the one that is paused or over, or a new one."""

from collections.abc import Callable

from tapis.blackjack.cards import DECK
from tapis.blackjack.evening.habits import Habits, habits_slot
from tapis.blackjack.odds import Work
from tapis.blackjack.odds.indices import Indices
from tapis.blackjack.review import Situation
from tapis.blackjack.rules import Rules
from tapis.blackjack.training import counting
from tapis.blackjack.training.shoe_run import ShoeRun
from tapis.blackjack.training.shoe_saves import Shoe, shoe_slot
from tapis.chance import Chance
from tapis.visit import Visit


class Shoes:
    """What takes time is a `Work`, done at most once: a page does it ahead, in slices."""

    def __init__(self, rules: Rules, visit: Visit, changed: Callable[[], None]) -> None:
        self._rules, self._visit, self._changed = rules, visit, changed
        self._slot = shoe_slot(rules, visit.storage)
        self._run: ShoeRun | None = None

    @property
    def saved(self) -> Shoe | None:
        return self._slot.load()

    @property
    def restored(self) -> ShoeRun | None:
        """None again once another tab has played on, or begun another shoe."""
        return self._run if self._run and self._run.shoe == self.saved else None

    def restore(self) -> Work[ShoeRun | None]:
        while not self.restored and (shoe := self.saved):
            run = ShoeRun(self._rules, shoe, self._visit, self._changed)
            yield from run.restore()
            self._run = run
        return self.restored

    def indices(self) -> Work[dict[Situation, Indices]]:
        taught = {}
        for cell in counting.valuable_cells(self._rules):
            if (indices := (yield from counting.departure(self._rules, cell))).counts:
                taught[cell] = indices
        return taught

    def new(self) -> Work[ShoeRun]:
        visit, indices = self._visit, (yield from self.indices())
        habits = habits_slot(visit.storage).load() or Habits()
        cards = Chance(visit.new_seed()).shuffled([*DECK] * self._rules.decks)
        begun = max(int(visit.clock()), self.saved.begun + 1 if self.saved else 0)
        shoe = Shoe(visit.new_seed(), begun, cards, habits, indices)
        self._run = ShoeRun(self._rules, shoe, visit, self._changed)
        return self._run

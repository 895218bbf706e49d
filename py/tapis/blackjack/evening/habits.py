"""How the player counts a whole shoe: their ramp, and how many others sit at the table."""

from typing import NamedTuple

from tapis import saves
from tapis.blackjack.evening.ramp import MOST_STAKES, MOST_STEPS, USUAL_RAMP, Ramp
from tapis.slots import Slot, Storage

MOST_OTHERS = 4


class Habits(NamedTuple):
    ramp: Ramp = USUAL_RAMP
    others: int = 2


def habits_slot(storage: Storage) -> Slot[Habits]:
    return Slot("blackjack.habits", 1, read_habits, Habits._asdict, storage)


def read_habits(data: saves.Data) -> Habits:
    stakes = saves.items(data.get("ramp"), MOST_STEPS)
    saves.require(stakes, "a ramp")
    ramp = tuple(saves.integer(each, 1, MOST_STAKES) for each in stakes)
    return Habits(ramp, saves.integer(data.get("others"), 0, MOST_OTHERS))

"""How two copies of what a pupil keeps of a lesson are joined."""

from tapis import saves
from tapis.copies import best_of_each, spelled
from tapis.lessons.assignment import Step, read_assignment, write_assignment
from tapis.lessons.entries import read_entry
from tapis.lessons.kept import read_recalls, write_recalls
from tapis.saves import Data


def recalls(one: Data, other: Data) -> Data:
    """Each word as it was last revised, on either device."""
    words = [*read_recalls(one).items(), *read_recalls(other).items()]
    return write_recalls(dict(best_of_each(words, lambda w: w[0], lambda w: (w[1].reviewed, w))))


def entries(one: Data, other: Data) -> Data:
    first, last = sorted(map(read_entry, (one, other)), key=lambda entry: (entry.opened, entry))
    due = min(filter(None, (first.due, last.due)), default=0)
    return last._replace(under_way=first.under_way and last.under_way, due=due)._asdict()


def lessons(one: Data, other: Data) -> Data:
    return max((write_assignment(read_assignment(data)) for data in (one, other)), key=spelled)


def progresses(one: Data, other: Data) -> Data:
    def progress(data: Data) -> tuple[int, int, str]:
        step = [*Step].index(saves.one_of(data.get("step"), [*Step]))
        return step, saves.integer(data.get("boards")), spelled(data)

    return max(one, other, key=progress)

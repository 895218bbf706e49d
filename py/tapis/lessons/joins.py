"""How two copies of what a pupil keeps of a lesson are joined."""

from tapis import saves
from tapis.copies import best_of_each, spelled
from tapis.lessons.assignment import Step, read_assignment, write_assignment
from tapis.lessons.corrections import read_corrected, write_corrected
from tapis.lessons.drill import read_drill
from tapis.lessons.entries import read_entry
from tapis.lessons.progress import MOST_OTHERS
from tapis.lessons.recalls import read_recalls, write_recalls
from tapis.saves import Data


def recalls(one: Data, other: Data) -> Data:
    """Each word from the copy in which it was revised more often, and then later."""
    words = [*read_recalls(one).items(), *read_recalls(other).items()]
    latest = best_of_each(
        words, lambda w: w[0], lambda w: (w[1].reviews, w[1].reviewed, not w[1].is_owed, w)
    )
    return write_recalls(dict(latest))


def entries(one: Data, other: Data) -> Data:
    """It may say too early that words are due. A revision puts that right."""
    both = sorted(map(read_entry, (one, other)), key=lambda entry: (entry.opened, entry.title))
    return (
        both[1]
        ._replace(
            under_way=all(entry.under_way for entry in both),
            due=min((entry.due for entry in both if entry.due), default=0),
            reviewed=max(entry.reviewed for entry in both),
        )
        ._asdict()
    )


def own_words(one: Data, other: Data) -> Data:
    return max((write_assignment(read_assignment(data)) for data in (one, other)), key=spelled)


def words(one: Data, other: Data) -> Data:
    old, new = sorted(
        map(read_corrected, (one, other)),
        key=lambda each: (each.lesson.revision, spelled(write_corrected(each))),
    )
    joined = old.followed_by(new.lesson)
    return write_corrected(joined._replace(successors=joined.successors | new.successors))


def progresses(one: Data, other: Data) -> Data:
    """Each attempt as far as it went. The latest is in use, and the others are kept."""
    copies = [
        saves.record(each)
        for data in (one, other)
        for each in (data, *saves.items(data.get("others", [])))
    ]
    numbers = {str(each.get("seed")): _number(each) for each in sorted(copies, key=_number)}
    attempts = [
        {name: value for name, value in each.items() if name not in ("others", "version")}
        | {"number": numbers[str(each.get("seed"))]}
        for each in copies
    ]
    furthest = best_of_each(attempts, lambda each: saves.text(each.get("seed")), _reach)
    *others, current = sorted(furthest, key=lambda each: (_number(each), _reach(each)))
    return current | {"others": [each for each in others if has_begun(each)][-MOST_OTHERS:]}


def has_begun(attempt: Data) -> bool:
    step, _, tried, _, boards, turned, *_ = _reach(attempt)
    return bool(tried or turned or boards > 1 or step == [*Step].index(Step.END))


def _number(attempt: Data) -> int:
    return saves.integer(attempt.get("number", 0))


def _reach(attempt: Data) -> tuple[int, int, int, int, int, int, int, bool, str]:
    step = [*Step].index(saves.one_of(attempt.get("step"), [*Step]))
    drill = read_drill(attempt["written"]) if attempt.get("written") else None
    right, tried = drill.score if drill else (0, 0)
    left = len(drill.waiting if drill else saves.items(attempt.get("waiting", [])))
    turned = len(saves.items(saves.record(attempt.get("game") or {"turned": []}).get("turned")))
    boards, revision = (saves.integer(attempt.get(name, 0)) for name in ("boards", "revision"))
    scheduled = bool(attempt.get("scheduled"))
    return step, right, tried, -left, boards, turned, revision, scheduled, spelled(attempt)

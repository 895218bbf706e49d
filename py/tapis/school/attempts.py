"""One hand-in, as the pupil sent it. Its mark is not here: `marking` works that out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tapis import saves
from tapis.copies import spelled
from tapis.saves import Data

RESULTS = ("pass", "fail", "error", "stopped")


class Check(NamedTuple):
    """What one step of a pupil's code came to."""

    result: str
    score: float | None = None
    message: str = ""


class Attempt(NamedTuple):
    id: str
    name: str  # As the pupil gave it.
    right: int = 0
    total: int = 0  # 0 when the pupil's page gave no mark.
    missed: tuple[int, ...] = ()  # Tags of pairs.
    mistakes: int | None = None
    maker: str = ""  # Who signed it. Older hand-ins do not say, and unsigned ones have their `id`.
    time: int = 0  # In milliseconds since 1970, by the pupil's clock.
    revision: int = 0  # Of the assignment, as the pupil had it.
    list_tag: int = 0
    typed: tuple[str, ...] = ()  # For the first of the `missed`.
    # Few attempts have the fields below.
    note: str = ""
    source: str = ""  # The file that it came in.
    code: Mapping[str, str] = {}  # By step, like the two that follow.
    hints: Mapping[str, int] = {}
    solutions: tuple[str, ...] = ()
    checks: Mapping[str, Check] = {}  # By `marking.check_key`, so a corrected step has none.
    pupil: str = ""  # Whose it is, as a teacher said in version 1.
    chosen: int = 0  # The teacher wants the highest of a pupil's to count.
    reviewed: int = 0  # 1 once the teacher has read what was typed.

    def joined(self, other: "Attempt") -> "Attempt":
        """One hand-in that came twice. It bears the name that it was last signed with."""
        latest = max(self, other, key=_rank)
        checks = sorted([*self.checks.items(), *other.checks.items()], key=_check_rank)
        decided = {n: max(getattr(self, n), getattr(other, n)) for n in _ADDED_LATER}
        return latest._replace(checks=dict(checks), **decided)


_COMMON = Attempt._fields.index("note")
_ADDED_LATER = ("source", "pupil", "chosen", "reviewed")


def _rank(each: Attempt) -> tuple[object, ...]:
    told = each[: _COMMON + 1], each.code, each.hints, each.solutions
    return bool(each.name) and each.maker != each.id, bool(each.name), each.time, spelled(told)


def _check_rank(item: tuple[str, Check]) -> tuple[object, ...]:
    key, check = item
    return key, check.result == "pass", check.score is not None, spelled(check)


def write_attempt(attempt: Attempt) -> list[object]:
    """A list, since a year has thousands."""
    rare = zip(Attempt._fields[_COMMON:], attempt[_COMMON:], strict=True)
    return [*attempt[:_COMMON], {name: value for name, value in rare if value}]


def read_attempt(value: Any) -> Attempt:
    """Checked in one go: a call for each value would make a full book twice as slow to open."""
    try:
        id, name, right, total, missed, mistakes, maker, time, revision, tag, typed, rare = value
        is_sound = "".join([id, name, maker, *typed]).encode() and 0 <= right <= total < 2**32
        figures = (*missed, right, total, mistakes or 0, time, revision, tag)
        is_sound = is_sound and {*map(type, figures)} == {int}
    except (TypeError, ValueError):
        is_sound = False
    saves.require(is_sound, "an attempt")
    attempt = Attempt(
        id, name, right, total, (*missed,), mistakes, maker, time, revision, tag, (*typed,)
    )
    return _with_rare(attempt, saves.record(rare)) if rare else attempt


def _with_rare(attempt: Attempt, rare: Data) -> Attempt:
    code, hints, checks = (saves.record(rare.get(n, {})) for n in ("code", "hints", "checks"))
    return attempt._replace(
        note=saves.text(rare.get("note", "")),
        source=saves.text(rare.get("source", "")),
        code={id: saves.text(text, 2**20) for id, text in code.items()},
        hints={id: saves.integer(shown) for id, shown in hints.items()},
        solutions=(*map(saves.text, saves.items(rare.get("solutions", []))),),
        checks={key: read_check(check) for key, check in checks.items()},
        pupil=saves.text(rare.get("pupil", "")),
        chosen=saves.integer(rare.get("chosen", 0)),
        reviewed=saves.integer(rare.get("reviewed", 0)),
    )


def read_check(value: Any) -> Check:
    saves.require(type(value) is list and len(value) == 3 and value[0] in RESULTS, "a check")
    result, score, message = value
    return Check(result, None if score is None else saves.number(score), saves.text(message))

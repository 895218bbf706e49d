"""What the joins of several stored kinds have in common. `tapis.players.joins` lists them."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


def spelled(value: object) -> str:
    """Breaks a tie between two copies the same way on every device."""
    return json.dumps(value, sort_keys=True)


def best_of_each(
    items: Iterable[T], identity: Callable[[T], Any], rank: Callable[[T], Any] = spelled
) -> list[T]:
    """One item for each identity, in their order.

    >>> best_of_each(["b1", "a2", "a1"], lambda item: item[0])
    ['a2', 'b1']
    """
    best = {identity(item): item for item in sorted(items, key=rank)}
    return [best[each] for each in sorted(best)]


def latest(
    copies: Iterable[Iterable[tuple[int, T]]], most: int, identity: Callable[[T], Hashable]
) -> list[tuple[int, T]]:
    """Of histories whose items are numbered. What happened twice in one of them counts twice.

    >>> latest([[(1, "a"), (2, "a")], [(1, "a"), (2, "b"), (3, "c")]], 3, str)
    [(2, 'a'), (2, 'b'), (3, 'c')]
    """
    found: dict[Hashable, tuple[int, T]] = {}
    for copy in copies:
        seen = Counter[Hashable]()
        for number, item in copy:
            seen[key := (number, identity(item))] += 1
            known = found.get((key, seen[key]), (number, item))
            found[key, seen[key]] = max(known, (number, item), key=lambda each: len(str(each)))
    return sorted(found.values(), key=lambda each: (each[0], spelled(each[1])))[-most:]

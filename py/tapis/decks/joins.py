"""How two copies of the library are joined. A deck that was edited on both sides becomes two."""

from collections import defaultdict

from tapis.copies import spelled
from tapis.decks.drafts import Draft, write_draft
from tapis.decks.library import read_library, write_library
from tapis.saves import Data


def libraries(one: Data, other: Data) -> Data:
    versions = defaultdict[str, list[Draft]](list)
    for key, draft in (*read_library(one).items(), *read_library(other).items()):
        versions[key.partition("+")[0]].append(draft)
    return write_library(
        {
            f"{key}+{number}" if number else key: draft
            for key in sorted(versions)
            for number, draft in enumerate(_latest(versions[key]))
        }
    )


def _latest(versions: list[Draft]) -> list[Draft]:
    """Those that no other one was made from."""
    if len(different := [*dict.fromkeys(versions)]) == 1:
        return different
    different.sort(
        key=lambda d: (len(d.history), d.history, d.seen is not None, spelled(write_draft(d)))
    )
    latest = [
        draft
        for place, draft in enumerate(different)
        if not any(_replaces(other, draft, n > place) for n, other in enumerate(different))
    ]
    return sorted(latest or different, key=lambda draft: (draft.history, draft.digest))


def _replaces(other: Draft, draft: Draft, wins_a_tie: bool) -> bool:
    editor, changes = draft.history[-1]
    has_it_all = dict(other.history).get(editor, -1) >= changes
    if has_it_all and other.history[-1] != draft.history[-1]:
        return True
    return wins_a_tie and other.digest == draft.digest

"""Follows the illustrated words of a list as it is typed, so that each keeps its picture."""

from tapis.decks.deck import Face, Pair
from tapis.decks.drafts import Draft


class EditedWords:
    def __init__(self) -> None:
        self._erased: dict[int, Pair] = {}  # Their word is gone, and may be typed again otherwise.

    def follow(self, before: Draft, draft: Draft) -> Draft:
        side, shown = draft.illustrated_side, {face.text: face for face in draft.illustrations}
        if not shown:
            return draft
        old, new = self._erased | before.pairs(), draft.pairs()
        words = {pair[side].text for pair in new.values()}
        for was, word in _edits(old, new, side):
            if was in shown and word not in shown:
                shown[word] = (shown[was] if was in words else shown.pop(was))._replace(text=word)
        unused = shown.keys() - words
        self._erased = {-abs(n): pair for n, pair in old.items() if pair[side].text in unused}
        return draft._replace(illustrations=tuple(shown.values()))


def _edits(old: dict[int, Pair], new: dict[int, Pair], side: int) -> list[tuple[str, str]]:
    """Each word that became another: beside the same face, or on its line and much like itself."""
    were, are = {*old.values()}, {*new.values()}
    gone = {line: pair for line, pair in old.items() if pair not in are}
    by_other_face = {pair[1 - side]: pair for pair in gone.values()}
    edits = []
    for line, pair in new.items():
        if pair not in were:
            was = gone.get(line)
            if not (was and (was[1 - side] == pair[1 - side] or _are_alike(was[side], pair[side]))):
                was = by_other_face.get(pair[1 - side])
            edits += [(was[side].text, pair[side].text)] if was else []
    return edits


def _are_alike(one: Face, other: Face) -> bool:
    """One is the other with something added, or at most a letter differs."""
    short, long = sorted((one.text, other.text), key=len)
    letters = iter(long)
    differences = sum(a != b for a, b in zip(short, long, strict=False))
    return len(short) > 1 and (
        all(c in letters for c in short) or (differences == 1 and len(short) == len(long) > 2)
    )

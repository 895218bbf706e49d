"""A lesson's words, stored once for the device, and what has since been corrected in them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tapis import saves
from tapis.decks.deck import Deck, Pair, read_deck, write_deck
from tapis.lessons.assignment import Assignment, read_assignment, write_assignment
from tapis.lessons.small_words import ANY_ARTICLE
from tapis.lessons.spelling import parted, plain
from tapis.lessons.words import Words, shared_start, tag_of
from tapis.saves import Data
from tapis.slots import Slot, Storage

PREFIX = "device.lesson."
FEW = 3  # With more pairs gone, it is another list, and not some slips of the pen.
MISSPELT = 0.8


class Corrected(NamedTuple):
    lesson: Assignment
    successors: dict[int, Pair]  # By the tag of the pair that each has replaced.

    def pair_now(self, tag: int) -> Pair | None:
        """None if that pair was never corrected."""
        seen = {}
        while tag in self.successors and tag not in seen:
            seen[tag] = pair = self.successors[tag]
            tag = tag_of(pair)
        return next(reversed(seen.values()), None)

    def tag_now(self, tag: int) -> int:
        return tag_of(pair) if (pair := self.pair_now(tag)) else tag

    @property
    def to_revise(self) -> Assignment:
        """With the corrections that other lessons have made."""
        deck = self.lesson.deck
        pairs = tuple(self.pair_now(tag_of(pair)) or pair for pair in deck.pairs)
        return self.lesson._replace(deck=deck._replace(pairs=pairs))

    def followed_by(self, later: Assignment) -> "Corrected":
        """The same lesson. An earlier revision never replaces a later one."""
        if later.revision < self.lesson.revision:
            return self
        if later.deck == self.lesson.deck:
            return self._replace(lesson=later)
        found, current = (
            successors(self.lesson.deck, later.deck, 0, later.ask),
            Words(later.deck).pairs,
        )
        kept = {tag: pair for tag, pair in self.successors.items() if tag not in current}
        return Corrected(later, kept | found)


def successors(old: Deck, new: Deck, likeness: float, ask: int = 0) -> dict[int, Pair]:
    """A new pair replaces an old one that shares a face with it, if the other is alike enough.

    The face that is asked counts first, and then one that has only gained or changed an article.
    With none in common, both must be nearly the same.
    """
    before, after = Words(old).pairs, Words(new).pairs
    coming = [pair for tag, pair in after.items() if tag not in before]
    going = {tag: pair for tag, pair in before.items() if tag not in after}
    found: dict[int, Pair] = {}
    for side, read in ((ask, str), (1 - ask, str), (ask, _bare), (1 - ask, _bare), (None, str)):
        if side is None and len(going) - len(found) > FEW:
            break
        faces = defaultdict[str, list[Pair]](list)
        for pair in coming:
            faces["" if side is None else read(pair[side].text)].append(pair)
        for tag, pair in going.items():
            near = faces["" if side is None else read(pair[side].text)]
            if tag not in found and (rated := [(_likeness(pair, each), each) for each in near]):
                best, successor = max(rated)
                if best >= (MISSPELT if side is None else likeness):
                    found[tag] = successor
                    coming.remove(successor)
                    near.remove(successor)
    return found


def _bare(text: str) -> str:
    """
    >>> _bare("the Moon"), _bare("l'eau"), _bare("to run"), _bare("go away")
    ('moon', 'eau', 'run', 'go away')
    """
    return parted(plain(text), ANY_ARTICLE | {"to"})[1] or text


def tags_now(revisions: Iterable[Assignment]) -> dict[int, int]:
    """The latest tag of each pair that these revisions of a lesson have corrected."""
    tags: dict[int, int] = {}
    for one, later in pairwise(revisions):
        found = successors(one.deck, later.deck, 0, later.ask)
        step = {tag: tag_of(pair) for tag, pair in found.items()}
        tags = {first: step.get(tag, tag) for first, tag in tags.items()} | step
    return tags


def _likeness(one: Pair, other: Pair) -> float:
    """The share of their letters that the two least alike faces have in common, at either end."""

    def share(a: str, b: str) -> float:
        same = sum(shared_start(a[::way], b[::way]) for way in (1, -1))
        return same / max(len(a), len(b), 1)

    return min(share(a.text.lower(), b.text.lower()) for a, b in zip(one, other, strict=True))


def corrected_slot(device: Storage, key: str) -> Slot[Corrected]:
    return Slot(PREFIX + key, 1, read_corrected, write_corrected, device)


def keep_words(device: Storage, lesson: Assignment) -> Corrected:
    slot = corrected_slot(device, lesson.key)
    known = slot.load()
    if (latest := known.followed_by(lesson) if known else Corrected(lesson, {})) != known:
        slot.save(latest)
    return latest


def write_corrected(corrected: Corrected) -> Data:
    data, tags = write_assignment(corrected.lesson), sorted(corrected.successors)
    pairs = Deck("", tuple(corrected.successors[tag] for tag in tags))
    return data | {"corrected": tags, "successors": write_deck(pairs)} if tags else data


def read_corrected(data: Data) -> Corrected:
    tags = [*map(saves.integer, saves.items(data.get("corrected", [])))]
    pairs = read_deck(data.get("successors")).pairs if tags else ()
    saves.require(len(tags) == len(pairs), "a successor for each")
    return Corrected(read_assignment(data), dict(zip(tags, pairs, strict=True)))

"""What a player keeps of a lesson besides their progress: its entry, and its revision plan."""

from tapis.lessons import corrections, recalls
from tapis.lessons.assignment import Assignment, read_assignment, write_assignment
from tapis.lessons.corrections import Corrected, corrected_slot, keep_words, successors
from tapis.lessons.entries import PREFIX, REVISE, SLACK_S, Entry, entry_slot, lessons_of
from tapis.lessons.recalls import Recalls, read_recalls, write_recalls
from tapis.lessons.words import Words, tag_of
from tapis.slots import Slot, Storage
from tapis.under_way import Note, UnderWay
from tapis.visit import Visit

A_CORRECTION = 0.6  # How alike two spellings must be, in lists that are not known to be one.


class Kept:
    def __init__(self, visit: Visit, key: str) -> None:
        self._visit, self._storage, self._menu = visit, visit.storage, UnderWay(visit.storage)
        self._key, self._entry = key, entry_slot(visit.storage, key)
        self._words = corrected_slot(visit.device, key)
        # Each player used to have a copy.
        self._own_words = Slot(
            f"memory.lesson-words.{key}", 1, read_assignment, write_assignment, visit.storage
        )
        self._recalls = Slot(
            f"memory.lesson-recalls.{key}",
            recalls.VERSION,
            read_recalls,
            write_recalls,
            visit.storage,
        )

    @property
    def words(self) -> Corrected | None:
        if (own := self._own_words.load()) is None:
            return self._words.load()
        return self._words.load() or Corrected(own, {})

    @property
    def recalls(self) -> Recalls:
        """Under the tags that its words have now."""
        stored, words = self._recalls.load() or {}, self.words
        in_order = sorted(stored.items(), key=lambda word: (word[1].reviews, word[1].reviewed))
        return {words.tag_now(tag) if words else tag: recall for tag, recall in in_order}

    def note(self, lesson: Assignment, under_way: bool, opened: int) -> None:
        self._share_words()
        keep_words(self._visit.device, lesson)
        if self._entry.load() is None:
            self._correct_others(lesson)
        changes = {"title": lesson.name, "under_way": under_way, "opened": opened}
        self._entry.update(Entry(self._key), changes)
        address = Entry(self._key).address
        if under_way:
            self._menu.note(Note("lesson", address, lesson.name))
        elif any(note.address == address for note in self._menu.notes):
            tell_the_menu(self._storage)

    def remember(self, news: Recalls) -> None:
        self._share_words()
        words = self.words
        current = Words(words.to_revise.deck).pairs if words else {}
        known = self.recalls | {words.tag_now(t) if words else t: r for t, r in news.items()}
        if news:
            self._recalls.save(known)
        asked = [recall for tag, recall in known.items() if tag in current]
        due = min((1 if recall.is_owed else recall.due for recall in asked), default=0)
        reviewed = max((recall.reviewed for recall in asked), default=0)
        if self._entry.load():
            self._entry.update(Entry(self._key), {"due": due, "reviewed": reviewed})
        tell_the_menu(self._storage)

    @property
    def slot_names(self) -> list[str]:
        """On the device: the player's own, and the words if no other player has this lesson."""
        kinds = (PREFIX, "memory.lesson.", "memory.lesson-recalls.", "memory.lesson-words.")
        names = [self._visit.player.prefix + kind + self._key for kind in kinds]
        takers = sum(key.endswith(PREFIX + self._key) for key in self._visit.device.stored_keys())
        return names + [corrections.PREFIX + self._key] * (takers < 2)

    def _share_words(self) -> None:
        if own := self._own_words.load():
            if self._words.load() is None:
                keep_words(self._visit.device, own)
            if not self._visit.device.unsaved:
                self._own_words.erase()

    def _correct_others(self, lesson: Assignment) -> None:
        """A corrected list may come as another lesson. The later one spells the words of both."""
        tags = Words(lesson.deck).pairs.keys()
        for entry in lessons_of(self._storage):
            other = Kept(self._visit, entry.key)
            known = (other._recalls.load() or {}).keys()
            is_alike = entry.title == lesson.name or 2 * len(known & tags) >= len(known) > 0
            words = other.words if is_alike else None
            if words and 2 * len((its := Words(words.lesson.deck).pairs).keys() & tags) >= len(its):
                if words.lesson.date > lesson.date > 0:
                    self._correct(words.to_revise)
                else:
                    other._correct(lesson)

    def _correct(self, later: Assignment) -> None:
        if words := self.words:
            found = successors(words.to_revise.deck, later.deck, A_CORRECTION)
            found = {
                tag: pair for tag, pair in found.items() if tag_of(pair) not in words.successors
            }
            if found:
                self._words.save(words._replace(successors=words.successors | found))


def tell_the_menu(storage: Storage) -> None:
    """Which lesson is under way, and when words are due."""
    menu, entries = UnderWay(storage), lessons_of(storage)
    under_way = {entry.address: entry.title for entry in entries if entry.under_way}
    if not any(note.address in under_way for note in menu.notes):
        menu.drop("lesson")
        for address, title in [*under_way.items()][:1]:
            menu.note(Note("lesson", address, title))
    if first := min((entry.due for entry in entries if entry.due), default=0):
        latest = max(entry.reviewed for entry in entries)
        menu.note(Note("revise", REVISE, since=first, until=max(0, latest - SLACK_S)))
    else:
        menu.drop("revise")

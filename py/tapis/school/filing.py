"""Files pupils' result codes in the mark book, under the assignment or the very list they name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from zlib import crc32

from tapis import saves
from tapis.decks.deck import Deck
from tapis.lessons.assignment import Assignment
from tapis.lessons.codes import Activity, Found, Result, find_results
from tapis.lessons.words import Words
from tapis.school.book import checked
from tapis.school.columns import Attempt, Column
from tapis.school.giving import column_of
from tapis.school.session import MarkBookSession
from tapis.slots import Slot
from tapis.texts import Text
from tapis.visit import Visit

GAMES = Text("{name} (parties)", "{name} (games)")
UNNAMED = Text("Liste sans nom", "Unnamed list")
_LIST, _GAME = "list", "game"


class Results(MarkBookSession):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.found: Found | None = None  # In the last text.
        self.filed: dict[str, int] = {}  # How many of those went in each column.
        self.unreadable = 0  # Among the codes that an earlier release stored.
        self._lists: dict[int, Words] = {}

    @property
    def lacks_lists(self) -> bool:
        return any(_list_tag(c.id) is not None and not c.items for c in self.sheet.columns)

    def open_for(self, lesson: Assignment) -> None:
        """The link may come from another device, whose assignment this one then learns."""
        if lesson.id:
            known = self.book.column(lesson.id)
            if not (known and known.items):
                self.book.add_column(column_of(lesson))
        self.learn([lesson.deck])
        self.show(lesson.id or f"{_LIST}{Words(lesson.deck).tag:08x}")

    def learn(self, decks: Iterable[Deck]) -> None:
        """A column takes its list's words once, and keeps them whatever becomes of the deck."""
        self._lists = {words.tag: words for words in map(Words, decks)} | self._lists
        for column in self.book.columns.values():
            if (described := self._described(column)) is not column:
                self.book.put(described)
        self.follow_other_tabs()

    def add(self, text: str) -> None:
        """Keep the results in a text, and turn to the column that most of them are for."""
        self.found, self.filed = None, {}
        found = find_results(text)
        self.filed = self._file(found.results)
        self.found = found if text.strip() else None
        self.catch_up()
        self.show(max(self.filed, key=self.filed.__getitem__, default=self.wanted))

    def take_in_stored(self) -> None:
        """Earlier releases kept the codes themselves. One that cannot be read stays there."""
        slot = Slot(
            "memory.lesson.results", 1, _read_codes, lambda c: {"codes": c}, self._visit.device
        )
        found = [(code, find_results(str(code)).results) for code in slot.load() or []]
        left = [code for code, results in found if not results]
        self.unreadable = len(left)
        if self._file([result for _, results in found for result in results]) and self.book.is_kept:
            slot.save(left)
        self.catch_up()

    def _file(self, results: list[Result]) -> dict[str, int]:
        """All of them or, past a limit, none."""
        by_column = defaultdict(list)
        for result in results:
            kind = _LIST if result.activity is Activity.LESSON else _GAME
            by_column[result.assignment or f"{kind}{result.list_tag:08x}"].append(result)
        columns = []
        for id, received in by_column.items():
            column = self.book.column(id) or Column(id, "", int(self._visit.clock()))
            columns.append(checked(self._described(column).receiving(_attempts(received, column))))
        self.book.require_room(len(by_column.keys() - self.book.ids))
        for column in columns:
            self.book.put(column)
        return {id: len(received) for id, received in by_column.items()}

    def _described(self, column: Column) -> Column:
        words = self._lists.get(_list_tag(column.id) or -1)
        if column.items or not words:
            return column
        name = words.deck.name or UNNAMED()
        title = GAMES(name=name) if column.id.startswith(_GAME) else name
        return column._replace(title=title, items=words.all_written())


def _list_tag(id: str) -> int | None:
    return int(id[4:], 16) if re.fullmatch(f"(?:{_LIST}|{_GAME})[0-9a-f]{{8}}", id) else None


def _attempts(results: list[Result], column: Column) -> Iterable[Attempt]:
    """Sent without and with a name, an attempt is one. Under two names, both are kept."""
    names = {attempt.id: attempt.name for attempt in column.attempts}
    for result in results:
        id = f"{result.attempt:x}-{crc32(ascii((result.mistakes, result.missed)).encode()):x}"
        if result.name and names.get(id) not in (None, "", result.name):
            id += f"-{crc32(result.name.encode()):x}"
        names[id] = result.name or names.get(id, "")
        yield Attempt(
            id, result.name, *_mark(result), result.missed, _note(result), mistakes=result.mistakes
        )


def _mark(result: Result) -> tuple[int, int]:
    if result.version > 1:
        return result.right, result.asked
    is_cut_short = len(result.missed) == 30 < result.pairs
    return (0, 0) if is_cut_short else (max(0, result.pairs - len(result.missed)), result.pairs)


def _note(result: Result) -> str:
    """One of `tapis.school.wording.NOTES`."""
    if result.activity is Activity.HELPED_GAME:
        return "helped"
    return "old" if result.version == 1 and result.mistakes else ""


def _read_codes(data: saves.Data) -> list[object]:
    return saves.items(data.get("codes"))

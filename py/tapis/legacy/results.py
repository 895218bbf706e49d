"""The class's results as they were kept before the mark book."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from tapis import saves, spreadsheets
from tapis.memory.deck import Deck
from tapis.memory.decks.library import labels, library_slot
from tapis.memory.decks.problems import Refused
from tapis.memory.lesson.codes import Activity, Found, Result, find_results, write_code
from tapis.memory.lesson.words import Words
from tapis.saves import Data
from tapis.slots import Slot, Storage
from tapis.texts import Text

VERSION = 1
NO_NAME = Text("(sans nom)", "(no name)")
ACTIVITIES = {
    Activity.LESSON: Text("Leçon", "Lesson"),
    Activity.GAME: Text("Partie", "Game"),
    Activity.HELPED_GAME: Text("Partie, cartes vues", "Game, cards shown"),
}
HEADINGS = Text("Nom|Activité|Paires|Erreurs", "Name|Activity|Pairs|Mistakes")
CLASS = Text("Toute la classe", "Whole class")


class Report(NamedTuple):
    words: Words | None  # None if this browser does not have the list.
    results: list[Result]

    @property
    def by_name(self) -> list[Result]:
        return sorted(self.results, key=lambda r: (not r.name, normalize("NFD", r.name.casefold())))

    @property
    def missed(self) -> list[tuple[int, int]]:
        """The tag of each pair that was missed, and by how many, the most missed first."""
        known = self.words.pairs if self.words else {}
        counts = Counter(tag for result in self.results for tag in set(result.missed))
        return sorted(((tag, counts[tag]) for tag in known if counts[tag]), key=lambda c: -c[1])

    def as_csv(self) -> str:
        """A row for each pupil and a column for each missed pair, then the class's totals."""
        missed = dict(self.missed)
        written = [self.words.written(tag) for tag in missed] if self.words else []
        rows = [[*HEADINGS().split("|"), *written]]
        for result in self.by_name:
            rows.append([*cells(result), *(str(int(tag in result.missed)) for tag in missed)])
        mistakes = sum(result.mistakes for result in self.results)
        rows.append([CLASS(), str(len(self.results)), "", *map(str, [mistakes, *missed.values()])])
        return spreadsheets.as_csv(rows)


def cells(result: Result) -> list[str]:
    name, activity = result.name or NO_NAME(), ACTIVITIES[result.activity]()
    return [name, activity, str(result.pairs), str(result.mistakes)]


class Inbox:
    def __init__(self, storage: Storage, deck: Deck | None) -> None:
        """`deck` is the one that the page was opened for, if any."""
        self._storage, self._given = storage, [Words(deck)] if deck else []
        self._slot = Slot("memory.lesson.results", VERSION, _read, _write, storage)
        self._library: list[Words] | None = None
        self._wanted = self._given[0].tag if deck else None
        self.erased: list[Result] = []

    @property
    def reports(self) -> dict[int, Report]:
        """By the tag of their list, the latest last."""
        received: dict[int, list[Result]] = {}
        for result in self._slot.load() or []:
            received[result.list_tag] = [*received.pop(result.list_tag, []), result]
        reports = {words.tag: Report(words, []) for words in self._given}
        for tag, results in received.items():
            words = self._list_of(tag, results)
            reports.setdefault(words.tag if words else tag, Report(words, [])).results.extend(
                results
            )
        return reports

    def shown(self, reports: dict[int, Report]) -> int | None:
        return self._wanted if self._wanted in reports else next(reversed(reports), None)

    def show(self, list_tag: int) -> None:
        self._wanted = list_tag

    def add(self, text: str) -> Found:
        """Keep the results in a text, and turn to the list that most of them are for."""
        found = find_results(text)
        if found.results:
            self._keep(found.results)
            self.erased, new = [], set(found.results)
            shares = {tag: len(new & set(each.results)) for tag, each in self.reports.items()}
            self._wanted = max(shares, key=shares.__getitem__)
        return found

    def erase(self) -> None:
        """Forget the results that are shown."""
        reports = self.reports
        if (tag := self.shown(reports)) is not None and reports[tag].results:
            self.erased, gone = reports[tag].results, set(reports[tag].results)
            self._slot.save([result for result in self._slot.load() or [] if result not in gone])

    def undo(self) -> None:
        self.add(" ".join(map(write_code, self.erased)))

    def _keep(self, results: list[Result]) -> None:
        self._slot.save(list(dict.fromkeys([*(self._slot.load() or []), *results])))

    def _list_of(self, tag: int, results: list[Result]) -> Words | None:
        """The list itself or, if it has been edited since, one with most of the missed pairs."""
        for words in chain(self._given, self._kept_lists()):
            if words.tag == tag:
                return words
        missed = {pair for result in results for pair in result.missed}
        for words in chain(self._given, self._kept_lists()):
            if 2 * len(missed & words.pairs.keys()) >= len(missed) > 0:
                return words
        return None

    def _kept_lists(self) -> Iterator[Words]:
        if self._library is None:
            library, self._library = library_slot(self._storage).load() or {}, []
            for key, label in labels(library).items():
                with suppress(Refused):
                    self._library.append(Words(library[key].deck()._replace(name=label)))
        yield from self._library


def _write(results: list[Result]) -> Data:
    return {"codes": [write_code(result) for result in results]}


def _read(data: Data) -> list[Result]:
    codes = [saves.text(code) for code in saves.items(data.get("codes"))]
    found = find_results(" ".join(codes))
    saves.require(len(found.results) == len(codes), "codes of results")
    return found.results

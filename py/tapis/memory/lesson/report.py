"""A class's results on one list: who finished, the words missed most, and both as a CSV."""

from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

from tapis import spreadsheets
from tapis.memory.lesson.codes import Activity, Result
from tapis.memory.lesson.words import Words
from tapis.texts import Text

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

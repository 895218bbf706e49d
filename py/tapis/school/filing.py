"""Finds every hand-in in a text or a file, and files it. What cannot be is named, with why."""

import re
from collections.abc import Iterable
from zlib import crc32

from tapis.decks import link as deck_link
from tapis.decks.deck import Deck
from tapis.lessons.assignment import read_assignment
from tapis.lessons.codes import Activity, Result, find_results
from tapis.lessons.words import Words
from tapis.names import tidy_name
from tapis.refusal import Refusal
from tapis.school.attempts import Attempt
from tapis.school.book import Book
from tapis.school.columns import FREE_WORKSHOP, Column, Given, Lesson
from tapis.school.wording import NO_STEP
from tapis.texts import Text
from tapis.workshop.keeping import fragments
from tapis.workshop.keeping.work import Work

LONGEST_TEXT = 2_000_000
MOST_MISSED_IN_VERSION_1 = 30
LIST, GAME = "list", "game"  # With a list's tag, the ids of the columns that are no assignment's.

GAMES = Text("{name} (parties)", "{name} (games)")
UNNAMED = Text("Liste sans nom", "Unnamed list")
LINK = Text("Lien {n}", "Link {n}")
ABOUT = Text("« {name} » : {why}", "“{name}”: {why}")
TOO_LONG = Text(
    "Ce texte dépasse 2 millions de caractères : collez-le en plusieurs fois.",
    "This text is over 2 million characters: paste it in several parts.",
)


class Filing:
    """One batch. Nothing is stored until `finish`."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._learned: list[tuple[Given, bool]] = []  # Each with whether it is a pupil's copy.
        self._results: list[Result] = []
        self._works: list[tuple[Work, str, str]] = []
        self.decks: list[Deck] = []
        self.filed: dict[str, list[str]] = {}  # The ids of the attempts, by column.
        self.updated: list[str] = []  # The columns whose assignment came, new or corrected.
        self.refused: list[Text] = []
        self.damaged = self.newer = self.found = 0

    def read_text(self, text: str, source: str = "") -> None:
        """A link without a name takes the words that come before it on its line."""
        if len(text) > LONGEST_TEXT:
            raise Refusal(TOO_LONG)
        found = find_results(text)
        self._results += found.results
        self.damaged, self.newer = self.damaged + found.damaged, self.newer + found.newer
        self.found += len(found.results) + found.damaged + found.newer
        for rest in text.split(deck_link.PREFIX)[1:]:
            try:
                self.take_lesson(deck_link.read_linked(deck_link.PREFIX + rest, read_assignment))
            except Refusal as refusal:
                self.refuse(source or LINK(n=self.found + 1), refusal.reason)
        for words, fragment in fragments.fragments_in(text):
            try:
                self.take_work(fragments.read_fragment(fragment), words, source)
            except Refusal as refusal:
                self.refuse(words or source or LINK(n=self.found + 1), refusal.reason)

    def refuse(self, name: str, why: Text) -> None:
        self.found += 1
        self.refused.append(ABOUT.filled(name=tidy_name(name, 80), why=why))

    def take_lesson(self, lesson: Lesson) -> None:
        self.found += 1
        self.decks.append(lesson.deck)
        self._learned += [(lesson, False)] * bool(lesson.id)

    def take_work(self, work: Work, label: str, source: str) -> None:
        """`label` names it if it is not signed."""
        is_hand_in = bool(work.id or work.code)
        if not (work.assignment or work.code):
            raise Refusal(NO_STEP)
        self.found += 1
        self._learned += [(work.assignment, is_hand_in)] if work.assignment else []
        self._works += [(work, tidy_name(label), tidy_name(source, 200))] * is_hand_in

    def finish(self) -> None:
        """All of it or, past a limit, none."""
        columns: dict[str, Column] = {}
        attempts: dict[str, dict[str, Attempt]] = {}

        def column(id: str) -> Column:
            if id not in columns:
                columns[id] = self._book.column(id)
                attempts[id] = {attempt.id: attempt for attempt in columns[id].attempts}
            return columns[id]

        def add(id: str, attempt: Attempt) -> None:
            known = attempts[id].get(attempt.id)
            attempts[id][attempt.id] = known.joined(attempt) if known else attempt
            filed.setdefault(id, []).append(attempt.id)

        filed, updated = dict[str, list[str]](), []
        for given, is_borrowed in self._learned:
            before = column(given.id)
            after = columns[given.id] = before.learning(given, is_borrowed)
            updated += [given.id] * (after.given is not before.given and not is_borrowed)
        for result in self._results:
            kind = LIST if result.activity is Activity.LESSON else GAME
            id = column(result.assignment or f"{kind}{result.list_tag:08x}").id
            add(id, _of_result(result, attempts[id]))
        for work, label, source in self._works:
            id = column(work.assignment.id if work.assignment else FREE_WORKSHOP).id
            add(id, _of_work(work, label, attempts[id])._replace(source=source))
        self._book.put(*(c.receiving(attempts[id].values()) for id, c in columns.items()))
        self.filed = {id: [*dict.fromkeys(ids)] for id, ids in filed.items()}
        self.updated = [*dict.fromkeys(updated)]
        name_lists(self._book, self.decks)


def lacks_list(column: Column) -> bool:
    return bool(re.fullmatch(f"(?:{LIST}|{GAME})[0-9a-f]{{8}}", column.id)) and not column.words


def name_lists(book: Book, decks: Iterable[Deck]) -> None:
    """A column takes its list's words once, and keeps them whatever becomes of the deck."""
    lists = {f"{words.tag:08x}": words for words in map(Words, decks)}
    for column in book.columns if lists else ():
        if lacks_list(column) and (words := lists.get(column.id[4:])):
            name = words.deck.name or UNNAMED()
            name = GAMES(name=name) if column.id.startswith(GAME) else name
            book.put(column._replace(list_name=name, words=words.all_written()))


def _of_result(result: Result, known: dict[str, Attempt]) -> Attempt:
    """Sent again, or signed at last, it is the same attempt. Signed by another, it is theirs."""
    id = f"{result.attempt:x}-{_digest(result.mistakes, result.missed)}"
    maker, other = f"{result.player:x}" if result.player else "", known.get(id)
    if maker and result.activity is Activity.LESSON:  # A correction changes its misses.
        own = (
            a
            for a in known.values()
            if a.maker == maker and a.id.startswith(f"{result.attempt:x}-")
        )
        other = next(own, other)
        id = other.id if other else id
    if other and other.name and result.name:
        if maker and other.maker and maker != other.maker:
            id += f"-{maker}"
        elif not (maker and other.maker) and result.name != other.name:
            id += f"-{crc32(result.name.encode()):x}"
    right, asked = result.right, result.asked
    if result.version == 1:
        is_cut_short = len(result.missed) == MOST_MISSED_IN_VERSION_1 < result.pairs
        asked = 0 if is_cut_short else result.pairs
        right = max(0, asked - len(result.missed))
    note = "old" if result.version == 1 and result.mistakes else ""
    return Attempt(
        id,
        result.name,
        right,
        asked,
        result.missed,
        result.mistakes,
        maker,
        result.time,
        result.revision,
        result.list_tag,
        result.typed,
        "helped" if result.activity is Activity.HELPED_GAME else note,
    )


def _of_work(work: Work, label: str, known: dict[str, Attempt]) -> Attempt:
    """The same code from the same player is one attempt, whatever name it then bears."""
    written = ((id, code) for id, code in work.code.items() if id in work.steps)
    code = {id: text.rstrip() + "\n" for id, text in written if work.steps[id].is_attempt(text)}
    maker, name = work.player if work.name else "", work.name or label
    id = _digest(work.id or name, sorted(code.items()))
    if maker and id in known and known[id].maker not in (id, maker):
        id += f"-{maker}"
    elif id not in known:
        same = (each for each in known.values() if each.code == code)
        id = next((a.id for a in same if (a.maker == maker if a.maker else a.name == name)), id)
    return Attempt(
        id,
        name,
        maker=maker or id,
        time=work.time,
        revision=work.assignment.revision if work.assignment else 0,
        code=code,
        hints=work.hints,
        solutions=(*sorted(work.solutions),),
    )


def _digest(*values: object) -> str:
    return f"{crc32(ascii(values).encode()):x}"

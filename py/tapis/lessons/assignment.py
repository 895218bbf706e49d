"""What a lesson asks: its words, its steps and its direction. Shared, it is an assignment."""

from enum import StrEnum
from typing import NamedTuple

from tapis import saves
from tapis.decks.deck import LONGEST_NAME, MOST_PAIRS, Deck, read_deck, tidy, write_deck
from tapis.lessons.words import Words
from tapis.links import Link
from tapis.saves import Data

ID_LENGTH = 10
LONGEST_ANSWER = 200
MOST_READINGS = 100  # Of one answer.


class Step(StrEnum):
    LIST = "list"
    MATCH = "match"
    MEMORY = "memory"
    WRITE = "write"
    END = "end"


STEPS = (Step.LIST, Step.MATCH, Step.MEMORY, Step.WRITE)


class Assignment(NamedTuple):
    deck: Deck
    steps: tuple[Step, ...] = STEPS[:3]
    ask: int = 0  # The side that `WRITE` shows.
    strict: bool = False  # About capitals and accents.
    id: str = ""  # Empty for a lesson that nobody has given.
    title: str = ""
    date: int = 0  # In seconds since 1970.
    revision: int = 0  # A correction keeps the id, and raises this.
    choices: str | None = None  # Those of ";,/" that mean "or" in its answers. None is a guess.
    accepted: tuple[tuple[int, tuple[str, ...]], ...] = ()  # By tag, in place of our readings.

    @property
    def name(self) -> str:
        return self.title or self.deck.name

    @property
    def key(self) -> str:
        """What a player's saves name it by."""
        if self.id:
            return f"a{self.id}"
        way = "".join(str(STEPS.index(step)) for step in self.steps) + "ab"[self.ask]
        return f"{Words(self.deck).tag:08x}" + ("" if way == "012a" else f"-{way}")

    def as_asked(self, link: Link) -> "Assignment":
        """With the link's `steps` and `ask`. Only its teacher changes an assignment."""
        if self.id:
            for name in sorted({"steps", "ask"} & link.values.keys()):
                link.ignore(name)
            return self
        steps = link.read("steps", lambda names: in_order(names.lower().split(",")))
        return self._replace(steps=steps or self.steps, ask=(link.integer("ask", 1, 2) or 1) - 1)


def in_order(names: list[str]) -> tuple[Step, ...]:
    """
    >>> [step.value for step in in_order(["write", " list"])]
    ['list', 'write']
    """
    wanted = {name.strip() for name in names}
    saves.require(wanted and wanted <= set(STEPS), "steps")
    return tuple(step for step in STEPS if step in wanted)


def write_assignment(assignment: Assignment) -> Data:
    rest = {name: value for name, value in assignment._asdict().items() if name != "deck"}
    rest["accepted"] = [[tag, *answers] for tag, answers in assignment.accepted] or None
    given = {name: value for name, value in rest.items() if value is not None}
    return write_deck(assignment.deck) | {"assignment": given | {"steps": [*assignment.steps]}}


def read_assignment(value: object) -> Assignment:
    """A deck alone is the usual lesson."""
    deck = read_deck(value)
    if (given := saves.record(value).get("assignment")) is None:
        return Assignment(deck)
    data = saves.record(given)
    id = saves.text(data.get("id"), ID_LENGTH)
    saves.require(not id or (id.isascii() and id.isalnum()), "an id")
    return Assignment(
        deck,
        in_order([*map(saves.text, saves.items(data.get("steps")))]),
        saves.integer(data.get("ask"), 0, 1),
        saves.flag(data.get("strict")),
        id,
        tidy(saves.text(data.get("title"), LONGEST_NAME)),
        saves.integer(data.get("date"), 0, 2**35),
        saves.integer(data.get("revision", 0), 0, 2**35),
        None if data.get("choices") is None else _read_choices(data["choices"]),
        tuple(map(_read_accepted, saves.items(data.get("accepted", []), MOST_PAIRS))),
    )


def _read_choices(value: object) -> str:
    saves.require(set(choices := saves.text(value, 3)) <= set(";,/"), "separators")
    return choices


def _read_accepted(value: object) -> tuple[int, tuple[str, ...]]:
    tag, *answers = saves.items(value, MOST_READINGS + 1) or [None]
    return saves.integer(tag), tuple(saves.text(answer, LONGEST_ANSWER) for answer in answers)

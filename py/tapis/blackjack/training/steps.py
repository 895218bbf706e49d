"""What an exercise is made of. It is a generator: it yields steps, and is sent what was chosen."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from tapis.blackjack.odds import Work
from tapis.texts import Text

NEXT = "next"
FACE_DOWN = 0
"""In place of a card's number."""


class Marking(NamedTuple):
    right: bool
    answer: str
    lines: Sequence[Text] = ()  # For a wrong answer: the right one, then why.
    part: str = ""  # Of a report that grades several things apart.


class Step(NamedTuple):
    prompt: Text
    choices: Sequence[str]  # Moves, numbers, or NEXT.
    mark: Callable[[str], Marking] | None = None  # A step that has none is not scored.
    hands: Sequence[Sequence[int]] = ()
    bank: Sequence[int] = ()
    active: int | None = None  # Which of several hands is in play.
    plate: tuple[Text, int] | None = None  # A count that is given, and its name.
    tray: tuple[float, int] | None = None  # How many decks have been played, and of how many.
    lasts: int = 0  # The milliseconds after which it goes on by itself, if it does.
    prepare: Callable[[], Work[object]] | None = None  # What can be worked out while it is shown.
    # Only a whole shoe has these.
    others: Sequence[Sequence[Sequence[int]]] = ()  # The hands of each other seat.
    fresh: Sequence[int] = ()  # The cards that have just come.
    round: int | None = None
    bet: int = 0
    is_bet: bool = False  # The choices are bets, not counts.


Steps = Generator[Step, str, None]

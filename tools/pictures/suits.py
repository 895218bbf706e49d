"""The four suit signs, in the deck's order."""

from typing import NamedTuple

from tools.pictures.palette import INK, RED


class Suit(NamedTuple):
    name: str
    colour: str
    outline: str  # an SVG path around the origin, 100 high

    def sign(self, x: float, y: float, height: float, turn: float = 0, colour: str = "") -> str:
        """The sign as an SVG element centred on (x, y), turned by so many degrees."""
        place = f"translate({x} {y}) rotate({turn}) scale({height / 100})"
        return f'<path d="{self.outline}" fill="{colour or self.colour}" transform="{place}"/>'


CLUBS = Suit(
    "clubs",
    INK,
    "M-3 16A23 23 0 1 1-13-9A22.6 22.6 0 1 1 13-9A23 23 0 1 1 3 16Q4 40 17 50H-17Q-4 40-3 16Z",
)
DIAMONDS = Suit("diamonds", RED, "M0-52Q17-23 41 0Q17 23 0 52Q-17 23-41 0Q-17-23 0-52Z")
HEARTS = Suit(
    "hearts",
    RED,
    "M0 49C-12 26-46 4-46-22C-46-38-35-47-23-47C-12-47-3-40 0-28"
    "C3-40 12-47 23-47C35-47 46-38 46-22C46 4 12 26 0 49Z",
)
SPADES = Suit(
    "spades",
    INK,
    "M0-50C12-28 44-12 44 11C44 25 34 32 24 32C15 32 7 28 3 20Q5 41 17 50H-17Q-5 41-3 20"
    "C-7 28-15 32-24 32C-34 32-44 25-44 11C-44-12-12-28 0-50Z",
)
SUITS = (CLUBS, DIAMONDS, HEARTS, SPADES)

"""The menu's ways into Memory. Each keeps its own game and its own set-up."""

from enum import StrEnum

from tapis.memory.settings import Options, Settings


class Door(StrEnum):
    MAIN = "memory"  # A game from any other link is kept here too.
    TWO = "two"
    CHILD = "child"
    DAILY = "daily"


ADDRESSES = {Door.MAIN: "", Door.TWO: "?players=2", Door.CHILD: "?child=1"}
FIRST_SETTINGS = {
    Door.MAIN: Settings(),
    Door.TWO: Settings(players=2),
    Door.CHILD: Settings(pairs=4, theme="animals"),
}
FIRST_CHILD_OPTIONS = Options(pause=2000, hide_clock=True, sounds=True)

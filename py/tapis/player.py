"""One player, and their part of the storage: all that a session is told of who plays."""

from collections.abc import Iterable
from typing import NamedTuple

from tapis.slots import Storage
from tapis.texts import Text

LONGEST_NAME = 30
ANIMALS = 32  # The pictures of Memory's `animals` theme.
# Keys that are nobody's own. A new one starts with `device.`.
OF_THE_DEVICE = ("device.", "memory.library", "memory.lesson.results", "players", "warmed")
_OF_THE_OTHERS = "player."

UNNAMED = Text("Joueur 1", "Player 1")


class Player(NamedTuple):
    id: str = ""  # Someone alone has none until they need one.
    name: str = ""
    animal: int = 1
    is_first: bool = True  # The browser's first player has the keys with no prefix.

    @property
    def picture(self) -> str:
        return f"images/animals/{self.animal}.png"

    @property
    def label(self) -> str:
        return self.name or UNNAMED()

    @property
    def prefix(self) -> str:
        """What their keys start with on the device."""
        return "" if self.is_first else f"{_OF_THE_OTHERS}{self.id}."


def name_of(key: str) -> str:
    """The name of the slot that a key of the device belongs to.

    >>> name_of("player.4f.memory.games~1"), name_of("players")
    ('memory.games', 'players')
    """
    return (key.split(".", 2)[-1] if key.startswith(_OF_THE_OTHERS) else key).partition("~")[0]


def is_timed(key: str) -> bool:
    """Whether a browser notes when it changes. Lessons have many keys, and no preference."""
    return not name_of(key).startswith(("memory.lesson", "device.lesson."))


class PlayerStorage(Storage):
    """One player's keys, as if there were no others."""

    def __init__(self, device: Storage, player: Player) -> None:
        super().__init__()
        self.device, self.player = device, player
        self.is_removed = False  # By another tab: nothing more is kept for them.

    def get(self, key: str) -> str | None:
        return self.device.get(self.player.prefix + key)

    def put(self, key: str, value: str | None) -> bool:
        return not self.is_removed and self.device.put(self.player.prefix + key, value)

    def stored_keys(self) -> list[str]:
        return self._own(self.device.stored_keys())

    @property
    def unsaved(self) -> list[str]:
        return self._own(self.device.unsaved)

    def _own(self, of_the_device: Iterable[str]) -> list[str]:
        prefix = self.player.prefix
        keys = (key.removeprefix(prefix) for key in of_the_device if key.startswith(prefix))
        return [key for key in keys if not key.startswith((*OF_THE_DEVICE, _OF_THE_OTHERS))]

    def warn(self, warning: Text) -> None:
        self.device.warn(warning)

    def changed_at(self, key: str) -> int:
        return self.device.changed_at(self.player.prefix + key)

    def note_change(self, key: str, at: int | None = None) -> None:
        self.device.note_change(self.player.prefix + key, at)

"""What a player has chosen behind one door. Only a child has options of their own."""

from typing import Any

from tapis.memory.doors import FIRST_CHILD_OPTIONS, FIRST_SETTINGS, Door
from tapis.memory.settings import Options, Settings, read_options, read_settings
from tapis.slots import Slot, Storage


class Setup:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.enter(Door.MAIN)

    def enter(self, door: Door) -> None:
        self.door, self.for_child, storage = door, door is Door.CHILD, self._storage
        name = "memory.settings" + ("" if door is Door.MAIN else f".{door}")
        self._settings = Slot(name, 1, read_settings, Settings._asdict, storage)
        name = "memory.options" + ".child" * self.for_child
        self._options = Slot(name, 2, read_options, Options._asdict, storage)
        self._first_options = FIRST_CHILD_OPTIONS if self.for_child else Options()
        self.options = self._options.load() or self._first_options
        self.settings = self._settings.load() or FIRST_SETTINGS[door]

    def keep(self, settings: Settings) -> None:
        self.settings = settings
        self._settings.save(settings)

    def choose(self, changes: dict[str, Any]) -> None:
        """Change some options, here and in storage, where other tabs may have changed others."""
        self.options = self.options._replace(**changes)
        self._options.update(self._first_options, changes)

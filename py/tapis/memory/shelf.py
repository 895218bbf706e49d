"""The released name of `saved_games`."""

from tapis.legacy import kept
from tapis.memory.saved_games import CAPACITY, LONGEST_LINK, Entry  # noqa: F401

__getattr__ = kept("memory", "Shelf", "shelve", "to_resume", "read_shelf", "write_shelf")
